import { type ReactNode, useId, useLayoutEffect, useRef, useState } from 'react'
import { createPortal } from 'react-dom'
import { useConsole } from '../shell/context.js'
import { Button, type ButtonProps } from './button.js'
import { Form, type FormProps } from './form.js'

interface DialogProps {
  title: string
  wide?: boolean
  onClose(): void
  children: ReactNode
}

/** Open for as long as it is rendered. It takes the focus to its first field, and gives it back afterwards. */
export function Dialog({ title, wide, onClose, children }: DialogProps) {
  const ref = useRef<HTMLDialogElement>(null)
  const id = useId()
  useLayoutEffect(() => {
    const dialog = ref.current
    dialog?.showModal()
    return () => dialog?.close()
  }, [])
  return createPortal(
    <dialog ref={ref} className={wide ? 'wide' : undefined} aria-labelledby={id} onClose={onClose}>
      <h2 id={id}>{title}</h2>
      {children}
      <Button icon="close" label="Close" className="dialog-close" onClick={onClose} />
    </dialog>,
    document.body,
  )
}

export type FormDialogProps = DialogProps & FormProps

/** Closes when `onSubmit` succeeds. */
export const FormDialog = ({ title, wide, onSubmit, ...form }: FormDialogProps) => (
  <Dialog title={title} wide={wide} onClose={form.onClose}>
    <Form {...form} onSubmit={(data) => onSubmit(data).then(form.onClose)} />
  </Dialog>
)

type DialogButtonProps = ButtonProps & { dialog(close: () => void): ReactNode }

/** For a dialog that changes something, so a read-only token is not shown it. */
export function DialogButton({ dialog, ...button }: DialogButtonProps) {
  const [open, setOpen] = useState(false)
  if (!useConsole().mayWrite) return null
  return (
    <>
      <Button {...button} onClick={() => setOpen(true)} />
      {open && dialog(() => setOpen(false))}
    </>
  )
}

export const CreateButton = (props: DialogButtonProps) => <DialogButton variant="primary" icon="plus" {...props} />

interface DeleteButtonProps {
  verb?: string
  /** Its kind, such as `agent`. */
  what: string
  name: string
  onConfirm(): Promise<unknown>
  /** What follows from it. */
  children: ReactNode
}

/** Asks first, since it cannot be undone. */
export const DeleteButton = ({ verb = 'Delete', what, name, onConfirm, children }: DeleteButtonProps) => (
  <DialogButton
    icon="trash"
    label={`${verb} ${name}`}
    dialog={(close) => (
      <FormDialog danger title={`${verb} ${name}?`} submit={`${verb} ${what}`} onSubmit={onConfirm} onClose={close}>
        <p className="muted">{children}</p>
      </FormDialog>
    )}
  />
)
