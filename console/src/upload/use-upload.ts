import { type ReactNode, useState } from 'react'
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

/** Shows a dialog, and gives its answer. Undefined calls the upload off. */
export type Ask = <Answer>(dialog: (answer: (given?: Answer) => void) => ReactNode) => Promise<Answer | undefined>

type Send = (files: Picked[], ask: Ask) => AsyncIterable<UploadReport>

/** Runs one upload at a time, and keeps its latest report. */
export function useUpload(send: Send, onEnd: () => void) {
  const [report, setReport] = useState<UploadReport>()
  const [question, setQuestion] = useState<ReactNode>()
  const ask: Ask = async <Answer>(dialog: (answer: (given?: Answer) => void) => ReactNode) => {
    const answer = await new Promise<Answer | undefined>((resolve) => setQuestion(dialog(resolve)))
    setQuestion(undefined)
    if (answer === undefined) setReport(undefined)
    return answer
  }
  const { run, pending, error } = useAction(
    async (files: Picked[] | Promise<Picked[]>, how: Send) => {
      setReport({ done: 0, total: 0, summary: '', leftOut: [] })
      for await (const latest of how(await files, ask)) setReport(latest)
    },
    { inline: true },
  )
  const start = (files: Picked[] | Promise<Picked[]>, how = send) =>
    pending ? toast('Wait for the upload to end.', 'danger') : void run(files, how).then(onEnd)
  return {
    pending,
    error,
    report,
    question,
    pick: (files: File[], how?: Send) => start(pickedFrom(files), how),
    drop: (dropped: DataTransfer) => start(droppedFrom(dropped)),
    dismiss: () => setReport(undefined),
  }
}
