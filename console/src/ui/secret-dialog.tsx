import type { ReactNode } from 'react'
import { createStore } from '../data/store.js'
import { Button } from './button.js'
import { CopyButton } from './copy-button.js'
import { Dialog, FormDialog, type FormDialogProps } from './dialog.js'
import type { Submission } from './form.js'

interface AboutSecret {
  /** What the secret is, such as `token`. */
  what: string
  /** How to use it. */
  about: ReactNode
}

/** Outside any page, so that a secret is shown even if its form has been left before the answer came. */
const shown = createStore<(AboutSecret & { secret: string }) | undefined>(undefined)

export const showSecret = (secret: string, about: AboutSecret) => shown.set({ ...about, secret })

interface Props extends FormDialogProps, AboutSecret {
  /** Gives the secret, if there is one. */
  onSubmit(form: FormData, submission: Submission): Promise<string | null>
}

/** A form that makes something, and then shows its secret. */
export const SecretDialog = ({ what, about, onSubmit, ...form }: Props) => (
  <FormDialog
    {...form}
    onSubmit={(...sent) => onSubmit(...sent).then((secret) => secret && showSecret(secret, { what, about }))}
  />
)

export function ShownSecret() {
  const { secret, what, about } = shown.useValue() ?? {}
  const onClose = () => shown.set(undefined)
  if (!secret) return null
  return (
    <Dialog title={`Copy the ${what} now`} onClose={onClose}>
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
