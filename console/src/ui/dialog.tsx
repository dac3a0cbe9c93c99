import { type ReactNode, useId, useLayoutEffect, useRef } from 'react'
import { Button, IconButton } from './button.js'
import { Notice } from './states.js'
import { useAction } from './use-action.js'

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
  return (
    <dialog
      ref={ref}
      className={wide ? 'wide' : undefined}
      aria-labelledby={id}
      onClose={({ target }) => target === ref.current && onClose()}
    >
      <h2 id={id}>{title}</h2>
      {children}
      <IconButton icon="close" label="Close" className="dialog-close" onClick={onClose} />
    </dialog>
  )
}

interface FormDialogProps extends DialogProps {
  /** The words on its button. */
  submit: string
  danger?: boolean
  /** The dialog closes when this succeeds, and shows the error when it fails. */
  onSubmit(form: FormData): Promise<unknown>
}

export function FormDialog({ submit, danger, onSubmit, children, ...dialog }: FormDialogProps) {
  const action = useAction((form: FormData) => onSubmit(form).then(dialog.onClose), { inline: true })
  return (
    <Dialog {...dialog}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault()
          event.stopPropagation()
          void action.run(new FormData(event.currentTarget))
        }}
      >
        {children}
        {action.error && <Notice tone="danger">{action.error.message}</Notice>}
        <div className="row end">
          <Button onClick={dialog.onClose}>Cancel</Button>
          <Button type="submit" variant={danger ? 'danger' : 'primary'} pending={action.pending}>
            {submit}
          </Button>
        </div>
      </form>
    </Dialog>
  )
}

/** Asks before something that cannot be undone. */
export const Confirm = ({ children, ...rest }: FormDialogProps) => (
  <FormDialog danger {...rest}>
    <p className="muted">{children}</p>
  </FormDialog>
)
