import { type ReactNode, useState } from 'react'
import { Button } from './button.js'
import { CopyButton } from './copy-button.js'
import { Dialog, type FormDialogProps } from './dialog.js'
import { Form } from './form.js'

interface Props extends FormDialogProps {
  /** What the secret is, such as `token`. */
  what: string
  /** How to use it. */
  about: ReactNode
  /** Gives the secret, if there is one. */
  onSubmit(form: FormData): Promise<string | null>
}

/** A form that makes something, and then shows its secret. */
export function SecretDialog({ title, wide, what, about, onSubmit, ...form }: Props) {
  const [secret, setSecret] = useState<string>()
  const { onClose } = form
  if (!secret)
    return (
      <Dialog title={title} wide={wide} onClose={onClose}>
        <Form {...form} onSubmit={(data) => onSubmit(data).then((made) => (made ? setSecret(made) : onClose()))} />
      </Dialog>
    )
  return (
    <Dialog key="secret" title={`Copy the ${what} now`} onClose={onClose}>
      <div className="stack">
        <p className="muted">It is shown only this once. {about}</p>
        <div className="row">
          <textarea
            className="mono grow secret"
            aria-label="Secret"
            readOnly
            value={secret}
            onFocus={({ target }) => target.select()}
          />
          <CopyButton text={secret} label={`Copy the ${what}`} />
        </div>
        <div className="row end">
          <Button variant="primary" onClick={onClose}>
            Done
          </Button>
        </div>
      </div>
    </Dialog>
  )
}
