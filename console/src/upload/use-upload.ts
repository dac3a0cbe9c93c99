import { useState } from 'react'
import { RunwireError } from 'runwire/client'
import { useAction } from '../data/use-action.js'
import { toast } from '../ui/toast.js'
import { droppedFrom, type LeftOut, type Picked, pickedFrom } from './read-files.js'

export interface UploadReport {
  done: number
  total: number
  summary: string
  leftOut: LeftOut[]
}

/** Whether what was sent is at fault. Any other error would meet every file, and ends the upload. */
export const isRefusedInput = (error: unknown): error is RunwireError =>
  error instanceof RunwireError && ['BAD_USER_INPUT', 'LIMIT_EXCEEDED'].includes(error.code)

export type Upload = ReturnType<typeof useUpload>

/** Runs one upload at a time, and keeps its latest report. */
export function useUpload(send: (files: Picked[]) => AsyncIterable<UploadReport>, onEnd: () => void) {
  const [report, setReport] = useState<UploadReport>()
  const { run, pending, error } = useAction(
    async (files: Picked[] | Promise<Picked[]>) => {
      setReport({ done: 0, total: 0, summary: '', leftOut: [] })
      for await (const latest of send(await files)) setReport(latest)
    },
    { inline: true },
  )
  const start = (files: Picked[] | Promise<Picked[]>) =>
    pending ? toast('Wait for the upload to end.', 'danger') : void run(files).then(onEnd)
  return {
    pending,
    error,
    report,
    pick: (files: File[]) => start(pickedFrom(files)),
    drop: (dropped: DataTransfer) => start(droppedFrom(dropped)),
    dismiss: () => setReport(undefined),
  }
}
