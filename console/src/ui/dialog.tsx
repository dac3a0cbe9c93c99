import { type ReactNode, useId, useLayoutEffect, useRef } from 'react'
import { createPortal } from 'react-dom'
import { useConsole } from '../shell/context.js'
import { useDialog, useRoute } from '../shell/route.js'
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
  // What a form is sending must not be left without its answer.
  const isSending = () => Boolean(ref.current?.querySelector('form[aria-busy=true]'))
  return createPortal(
    <dialog
      ref={ref}
      className={wide ? 'wide' : undefined}
      aria-labelledby={id}
      onCancel={(event) => isSending() && event.preventDefault()}
      onClose={({ target }) => {
        if (target !== ref.current || ref.current.open) return
        // A browser lets a second Escape through, whatever the page says.
        if (isSending()) ref.current.showModal()
        else onClose()
      }}
    >
      <h2 id={id}>{title}</h2>
      {children}
      <Button icon="close" label="Close" className="dialog-close" onClick={() => isSending() || onClose()} />
    </dialog>,
    document.body,
  )
}

export type FormDialogProps<Thing = undefined> = Omit<DialogProps, 'children'> & FormProps<Thing>

/** Closes when `onSubmit` succeeds. */
export function FormDialog<Thing = undefined>({ title, wide, onSubmit, ...form }: FormDialogProps<Thing>) {
  const name = useRoute().params.get('dialog') ?? title
  return (
    <Dialog title={title} wide={wide} onClose={form.onClose}>
      <Form name={name} {...form} onSubmit={(...sent) => onSubmit(...sent).then(form.onClose)} />
    </Dialog>
  )
}

type DialogButtonProps = ButtonProps & {
  /** What the address calls the dialog. It is unique on its page, so that of a row holds the row's id. */
  name: string
  dialog(close: () => void): ReactNode
}

/** For a dialog that changes something, so a read-only token is not shown it. */
export function DialogButton({ name, dialog, ...button }: DialogButtonProps) {
  const { isOpen, open, close } = useDialog(name)
  if (!useConsole().mayWrite) return null
  return (
    <>
      <Button {...button} onClick={open} />
      {isOpen && !button.disabled && dialog(close)}
    </>
  )
}

export const CreateButton = (props: Omit<DialogButtonProps, 'name'>) => (
  <DialogButton name="new" variant="primary" icon="plus" {...props} />
)
