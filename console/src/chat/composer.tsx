import { type ReactNode, type SyntheticEvent, useState } from 'react'
import { useAction } from '../data/use-action.js'
import { Button } from '../ui/button.js'
import { toast } from '../ui/toast.js'
import { DropZone } from '../upload/drop-zone.js'
import { FileButton } from '../upload/file-button.js'
import { TextBox } from './text-box.js'

const imageTypes = ['image/png', 'image/jpeg', 'image/webp', 'image/gif']

const dataUrlOf = (file: File) =>
  new Promise<string>((resolve, reject) => {
    const reader = new FileReader()
    reader.onload = () => resolve(reader.result as string)
    reader.onerror = () => reject(reader.error)
    reader.readAsDataURL(file)
  })

/** Also for a button that is about to vanish, which would leave the focus nowhere. */
export const focusComposer = () => document.getElementById('message')?.focus()

interface ComposerProps {
  onSend(text: string, images: string[]): Promise<unknown>
  /** A message would be queued. */
  busy?: boolean
  /** Given while there is something to stop. */
  onStop?(): void
  children?: ReactNode
}

export function Composer({ onSend, busy, onStop, children }: ComposerProps) {
  const [text, setText] = useState('')
  const [images, setImages] = useState<string[]>([])
  const sending = useAction(onSend)
  const addImages = (added: string[]) => setImages((known) => [...new Set([...known, ...added])])

  const attach = useAction(async (files: File[]) => {
    const usable = files.filter(({ type }) => imageTypes.includes(type))
    if (usable.length < files.length) toast('Only PNG, JPEG, WebP and GIF images can be attached.', 'danger')
    addImages(await Promise.all(usable.map(dataUrlOf)))
    focusComposer()
  })
  const submit = async (event: SyntheticEvent) => {
    event.preventDefault()
    if (!text.trim() || sending.pending) return
    setText('')
    setImages([])
    focusComposer()
    if (await sending.run(text, images)) return
    setText((typedSince) => (typedSince ? `${text}\n${typedSince}` : text))
    addImages(images)
  }

  return (
    <form className="composer" onSubmit={submit} onPaste={({ clipboardData }) => attach.run([...clipboardData.files])}>
      {images.length > 0 && (
        <div className="row wrap attachments">
          {images.map((image, index) => (
            <div key={image}>
              <img src={image} alt={`Attachment ${index + 1}`} />
              <Button
                icon="close"
                label={`Remove attachment ${index + 1}`}
                onClick={() => setImages(images.filter((other) => other !== image))}
              />
            </div>
          ))}
        </div>
      )}
      <TextBox
        id="message"
        aria-label="Message"
        placeholder={busy ? 'Queue another message' : 'Write a message, or paste a screenshot'}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <div className="row">
        <FileButton icon="image" label="Attach images" accept={imageTypes.join()} onPick={attach.run} />
        <div className="row grow">{children}</div>
        {onStop && (
          <Button icon="stop" onClick={onStop}>
            Stop
          </Button>
        )}
        <Button
          type="submit"
          variant="primary"
          icon="send"
          label="Send"
          disabled={!text.trim()}
          pending={sending.pending}
        />
      </div>
      <DropZone label="Drop to attach" onDrop={({ files }) => attach.run([...files])} />
    </form>
  )
}
