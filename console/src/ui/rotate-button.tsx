import type { ReactNode } from 'react'
import { useConsole } from '../shell/context.js'
import { Confirm } from './confirm.js'
import { DialogButton } from './dialog.js'
import { RotateSecretDocument } from './secret.generated.js'
import { showSecret } from './secret-dialog.js'

interface Props {
  id: string
  name: string
  secret: Parameters<typeof showSecret>[1]
  /** What becomes of the old one. */
  children: ReactNode
}

/** Gives a thing a new secret, and shows it. */
export function RotateButton({ id, name, secret, children }: Props) {
  const { client } = useConsole()
  const label = `Replace the ${secret.what} of ${name}`
  const rotate = async () =>
    showSecret((await client.request(RotateSecretDocument, { id })).rotateSecret.secret, secret)
  return (
    <DialogButton
      name={`replace-${id}`}
      icon="key"
      label={label}
      dialog={(close) => (
        <Confirm title={`${label}?`} submit={`Replace ${secret.what}`} onConfirm={rotate} onClose={close}>
          {children}
        </Confirm>
      )}
    />
  )
}
