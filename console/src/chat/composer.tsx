import { type ReactNode, type SyntheticEvent, useEffect, useEffectEvent, useRef, useState } from 'react'
import { Button, IconButton } from '../ui/button.js'
import { toast } from '../ui/toast.js'
import { useAction } from '../ui/use-action.js'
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
  /** Given while there is something to stop. */
  onStop?(): void
  children?: ReactNode
}

export function Composer({ onSend, onStop, children }: ComposerProps) {
  const [text, setText] = useState('')
  const [images, setImages] = useState<string[]>([])
  const picker = useRef<HTMLInputElement>(null)
  const sending = useAction(onSend)
  const addImages = (added: string[]) => setImages((known) => [...new Set([...known, ...added])])

  const attach = useAction(async (files: File[]) => {
    const usable = files.filter(({ type }) => imageTypes.includes(type))
    if (usable.length < files.length) toast('Only PNG, JPEG, WebP and GIF images can be attached.', 'danger')
    addImages(await Promise.all(usable.map(dataUrlOf)))
    focusComposer()
  })
  // Files may be dropped anywhere, since a near miss would make the browser leave the page for them.
  const onDrag = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return
    event.preventDefault()
    if (event.type === 'drop') void attach.run([...event.dataTransfer.files])
  })
  useEffect(() => {
    const leaving = new AbortController()
    for (const type of ['dragover', 'drop'] as const)
      addEventListener(type, (event) => onDrag(event), { signal: leaving.signal })
    return () => leaving.abort()
  }, [])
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
              <IconButton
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
        placeholder={onStop ? 'Queue another message' : 'Write a message, or paste a screenshot'}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <div className="row">
        <IconButton icon="image" label="Attach images" onClick={() => picker.current?.click()} />
        <div className="row grow">{children}</div>
        {onStop && (
          <Button
            icon="stop"
            onClick={() => {
              onStop()
              focusComposer()
            }}
          >
            Stop
          </Button>
        )}
        <IconButton
          type="submit"
          variant="primary"
          icon="send"
          label="Send"
          disabled={!text.trim()}
          pending={sending.pending}
        />
      </div>
      <input
        ref={picker}
        type="file"
        accept={imageTypes.join()}
        multiple
        hidden
        onChange={({ target }) => {
          void attach.run([...(target.files ?? [])])
          target.value = ''
        }}
      />
    </form>
  )
}
