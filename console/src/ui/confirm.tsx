import type { ReactNode } from 'react'
import { DialogButton, FormDialog } from './dialog.js'
import type { FormProps } from './form.js'

const mostNamed = 20

/** The names of what will go. */
export const Losses = ({ lead, names }: { lead: string; names: readonly string[] }) =>
  names.length > 0 && (
    <div>
      <p>{lead}</p>
      <ul className="losses">
        {[...new Set(names)].slice(0, mostNamed).map((name) => (
          <li key={name}>{name}</li>
        ))}
        {names.length > mostNamed && <li className="muted">and {names.length - mostNamed} more</li>}
      </ul>
    </div>
  )

interface ConfirmProps {
  /** A question that names the thing. */
  title: string
  /** The words on its button, which say what it does. */
  submit: string
  /** False while a choice in it makes it harmless. */
  danger?: boolean
  onConfirm: FormProps['onSubmit']
  onClose(): void
  /** What follows from it, with `Losses` for whatever else goes. It may hold fields. */
  children: ReactNode
}

/** The one way to ask before something is destroyed or replaced. */
export const Confirm = ({ onConfirm, children, ...dialog }: ConfirmProps) => (
  <FormDialog danger {...dialog} onSubmit={onConfirm}>
    <div className="stack muted">{children}</div>
  </FormDialog>
)

interface DeleteButtonProps extends Pick<ConfirmProps, 'children'> {
  verb?: string
  id: string
  /** Its kind, such as `agent`. */
  what: string
  name: string
  onConfirm(): Promise<unknown>
}

export const DeleteButton = ({ verb = 'Delete', id, what, name, ...confirm }: DeleteButtonProps) => (
  <DialogButton
    name={`delete-${id}`}
    icon="trash"
    label={`${verb} ${name}`}
    dialog={(close) => <Confirm title={`${verb} ${name}?`} submit={`${verb} ${what}`} onClose={close} {...confirm} />}
  />
)
