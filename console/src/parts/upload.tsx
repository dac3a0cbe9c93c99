import { type ComponentProps, type DragEvent, type ReactNode, useRef, useState } from 'react'
import { useConsole } from '../shell/context.js'
import { Button, IconButton } from '../ui/button.js'
import { Notice } from '../ui/states.js'
import { counted } from './format.js'
import { droppedFrom, pickedFrom } from './read-files.js'
import type { Upload } from './use-upload.js'

export function PickButton({
  upload,
  folder,
  ...button
}: ComponentProps<typeof Button> & { upload: Upload; folder?: boolean }) {
  const input = useRef<HTMLInputElement>(null)
  return (
    <>
      <Button icon="upload" disabled={upload.pending} onClick={() => input.current?.click()} {...button} />
      <input
        ref={input}
        type="file"
        hidden
        multiple
        {...(folder && { webkitdirectory: '' })}
        onChange={({ target }) => {
          if (target.files?.length) upload.start(pickedFrom(target.files))
          target.value = ''
        }}
      />
    </>
  )
}

/** Takes files and folders that an admin drops on it. */
export function DropZone({ upload, children }: { upload: Upload; children: ReactNode }) {
  const { isAdmin } = useConsole()
  const [over, setOver] = useState(false)
  const onDrag = (event: DragEvent) => {
    if (!isAdmin || !event.dataTransfer.types.includes('Files')) return
    event.preventDefault()
    setOver(event.type === 'dragover')
    if (event.type === 'drop') upload.start(droppedFrom(event.dataTransfer))
  }
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the page's buttons do the same for a keyboard
    <div className="drop-zone" data-over={over} onDragOver={onDrag} onDragLeave={onDrag} onDrop={onDrag}>
      {children}
    </div>
  )
}

export function UploadStatus({ upload: { report, pending, error, dismiss } }: { upload: Upload }) {
  if (!report) return null
  const { done, total, summary, leftOut } = report
  if (pending)
    return (
      <Notice tone="accent">
        <span>{total ? `Uploading: ${done} of ${total}` : 'Reading…'}</span>
        <progress className="gauge grow" aria-label="Upload" value={done} max={total || 1} />
      </Notice>
    )
  return (
    <Notice tone={error ? 'danger' : leftOut.length > 0 ? 'warning' : 'success'}>
      <div className="grow">
        {error && `The upload stopped. ${error.message} `}
        {summary} {leftOut.length > 0 && `${counted(leftOut.length, 'file')} left out:`}
        {leftOut.length > 0 && (
          <ul className="left-out">
            {leftOut.map(({ path, why }) => (
              <li key={path}>
                <code>{path}</code> <span className="muted">{why}</span>
              </li>
            ))}
          </ul>
        )}
      </div>
      <IconButton icon="close" label="Dismiss" onClick={dismiss} />
    </Notice>
  )
}
