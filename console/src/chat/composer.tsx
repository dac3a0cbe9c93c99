import type { ReactNode, SyntheticEvent } from 'react'
import { useConsole } from '../shell/context.js'
import { Button } from '../ui/button.js'
import { toast } from '../ui/toast.js'
import { DropZone } from '../upload/drop-zone.js'
import { FileButton } from '../upload/file-button.js'
import { ImageLimitDocument } from './chat.generated.js'
import { isBlank, type Outbox, type Outgoing } from './outbox.js'
import { imageTypes, readImage } from './read-image.js'
import { TextBox } from './text-box.js'

/** Also for a button that is about to vanish, which would leave the focus nowhere. */
export const focusComposer = () => document.getElementById('message')?.focus()

interface ComposerProps {
  outbox: Outbox
  /** Undefined until it is read. */
  agent: { runtimeMode: string | null } | undefined
  onSend(message: Outgoing): Promise<unknown>
  /** A message would be queued. */
  busy?: boolean
  /** Given while there is something to stop. */
  onStop?(): void
  children?: ReactNode
}

export function Composer({ outbox, agent, onSend, busy, onStop, children }: ComposerProps) {
  const { client } = useConsole()
  const { typed, sending } = outbox.state.useValue()
  const { text, images } = typed

  async function attach(files: File[]): Promise<void> {
    if (files.length === 0) return
    if (agent?.runtimeMode === 'LOCAL') return toast('An agent that runs on a daemon cannot be shown images.', 'danger')
    // Without an answer, the size is left for the server to check on sending.
    const answer = await client.request(ImageLimitDocument, {}, { signal: AbortSignal.timeout(3000) }).catch(() => {})
    for (const file of files) {
      await readImage(file, answer?.limits.imageBytes).then(
        (image) => outbox.add('', [image]),
        (error: Error) => toast(error.message, 'danger'),
      )
    }
    focusComposer()
  }
  const submit = (event: SyntheticEvent) => {
    event.preventDefault()
    if (isBlank(typed)) return
    outbox.send(onSend)
    focusComposer()
  }

  return (
    <form className="composer" onSubmit={submit} onPaste={({ clipboardData }) => attach([...clipboardData.files])}>
      {sending.map((message) => (
        <div key={message.key} className="row muted small sending" role="status">
          <span className="spinner" />
          <span className="truncate">Sending: {message.text || 'an image'}</span>
        </div>
      ))}
      {images.length > 0 && (
        <div className="row wrap attachments">
          {images.map((image, index) => (
            <div key={image}>
              <img src={image} alt={`Attachment ${index + 1}`} />
              <Button
                icon="close"
                label={`Remove attachment ${index + 1}`}
                onClick={() => outbox.type({ images: images.filter((other) => other !== image) })}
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
        onChange={({ target }) => outbox.type({ text: target.value })}
      />
      <div className="row">
        <FileButton icon="image" label="Attach images" accept={imageTypes.join()} onPick={attach} />
        <div className="row grow">{children}</div>
        {onStop && (
          <Button icon="stop" onClick={onStop}>
            Stop
          </Button>
        )}
        <Button type="submit" variant="primary" icon="send" label="Send" disabled={isBlank(typed)} />
      </div>
      <DropZone label="Drop to attach" onDrop={({ files }) => attach([...files])} />
    </form>
  )
}
