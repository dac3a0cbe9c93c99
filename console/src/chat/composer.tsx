import { type ReactNode, type SyntheticEvent, useState } from 'react'
import { useConsole } from '../shell/context.js'
import { Button } from '../ui/button.js'
import { explain } from '../ui/explain.js'
import { toast } from '../ui/toast.js'
import { DropZone } from '../upload/drop-zone.js'
import { FileButton } from '../upload/file-button.js'
import { ImageLimitDocument } from './chat.generated.js'
import { isBlank, type Outbox, type Outgoing } from './outbox.js'
import { readImage } from './read-image.js'
import { TextBox } from './text-box.js'

/** Also for a button that is about to vanish, which would leave the focus nowhere. */
export const focusComposer = () => document.getElementById('message')?.focus()

interface ComposerProps {
  outbox: Outbox
  /** Undefined until it is read. */
  agent: { runtimeMode: string | null } | undefined
  onSend(message: Outgoing): Promise<unknown>
  /** Given while a task of the user's own is under way, which the message can then reach at once. */
  onSteer?(message: Outgoing): Promise<unknown>
  /** A message would be queued. */
  busy?: boolean
  /** Given while there is something to stop. */
  onStop?(): void
  children?: ReactNode
}

export function Composer({ outbox, agent, onSend, onSteer, busy, onStop, children }: ComposerProps) {
  const { client, workspace } = useConsole()
  const [reading, setReading] = useState(0)
  const { typed, sending } = outbox.state.useValue()
  const { text, images, files: uploaded } = typed
  const maySend = !isBlank(typed) && reading === 0

  async function upload(file: File): Promise<void> {
    setReading((count) => count + 1)
    await client.upload(file, { workspaceId: workspace.id }).then(
      ({ id, name }) => outbox.add('', [], [{ id, name }]),
      (error: Error) => toast(explain(error), 'danger'),
    )
    setReading((count) => count - 1)
  }

  async function attach(files: File[]): Promise<void> {
    if (files.length === 0) return
    if (agent?.runtimeMode === 'LOCAL')
      return toast('An agent that runs on a daemon cannot be shown images or files.', 'danger')
    // Without an answer, the size is left for the server to check on sending.
    const answer = await client.request(ImageLimitDocument, {}, { signal: AbortSignal.timeout(3000) }).catch(() => {})
    for (const file of files) {
      if (!file.type.startsWith('image/')) await upload(file)
      else
        await readImage(file, answer?.limits.imageBytes).then(
          (image) => outbox.add('', [image]),
          (error: Error) => toast(error.message, 'danger'),
        )
    }
    focusComposer()
  }
  const submit = (event: SyntheticEvent, deliver = onSend) => {
    event.preventDefault()
    if (!maySend) return
    outbox.send(deliver)
    focusComposer()
  }

  return (
    <form className="composer" onSubmit={submit} onPaste={({ clipboardData }) => attach([...clipboardData.files])}>
      {sending.map((message) => (
        <div key={message.key} className="row muted small sending" role="status">
          <span className="spinner" />
          <span className="truncate">Sending: {message.text || message.files[0]?.name || 'an image'}</span>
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
      {reading > 0 && (
        <div className="row muted small" role="status">
          <span className="spinner" />
          Reading the file
        </div>
      )}
      {uploaded.map(({ id, name }) => (
        <div key={id} className="row small">
          <span className="truncate">{name}</span>
          <Button
            icon="close"
            label={`Remove ${name}`}
            onClick={() => outbox.type({ files: uploaded.filter((other) => other.id !== id) })}
          />
        </div>
      ))}
      <TextBox
        id="message"
        aria-label="Message"
        placeholder={busy ? 'Queue another message' : 'Write a message, or drop a file'}
        value={text}
        onChange={({ target }) => outbox.type({ text: target.value })}
      />
      <div className="row">
        <FileButton icon="image" label="Attach files" onPick={attach} />
        <div className="row grow">{children}</div>
        {onSteer && (
          <Button
            title="Give this message to the task that is under way"
            disabled={!maySend}
            onClick={(event) => submit(event, onSteer)}
          >
            Send now
          </Button>
        )}
        {onStop && (
          <Button icon="stop" onClick={onStop}>
            Stop
          </Button>
        )}
        <Button type="submit" variant="primary" icon="send" label="Send" disabled={!maySend} />
      </div>
      <DropZone label="Drop to attach" onDrop={({ files }) => attach([...files])} />
    </form>
  )
}
