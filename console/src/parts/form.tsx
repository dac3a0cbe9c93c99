import {
  type ComponentProps,
  cloneElement,
  createContext,
  type ReactElement,
  type ReactNode,
  useContext,
  useState,
} from 'react'
import { RunwireError } from 'runwire/client'
import { Button } from '../ui/button.js'
import { Field } from '../ui/field.js'
import { Notice } from '../ui/states.js'
import { useAction } from '../ui/use-action.js'

const FaultContext = createContext<{ name: string; text: string } | undefined>(undefined)

/** The error of `tools[2]` belongs to the control named `tools`. */
function faultOf(error: unknown, clashesOn = '') {
  if (!(error instanceof RunwireError)) return
  const field = String(error.details.field ?? (error.code === 'CONFLICT' ? clashesOn : ''))
  const name = field.replace(/[.[].*/, '')
  const text = error.message.replace(`${name}: `, '')
  return { name, text: text.charAt(0).toUpperCase() + text.slice(1) }
}

interface FormProps {
  /** The words on its button. */
  submit: string
  /** The control whose value must be unique, which a CONFLICT is about. */
  clashesOn?: string
  onSubmit(form: FormData): Promise<unknown>
  onCancel(): void
  children: ReactNode
}

/** An error that names one of its controls is shown under it, and the focus goes there. Any other is shown last. */
export function Form({ submit, clashesOn, onSubmit, onCancel, children }: FormProps) {
  const [fault, setFault] = useState<ReturnType<typeof faultOf>>()
  const action = useAction(
    async (form: HTMLFormElement) => {
      setFault(undefined)
      try {
        await onSubmit(new FormData(form))
      } catch (error) {
        const found = faultOf(error, clashesOn)
        const control = form.elements.namedItem(found?.name ?? '')
        if (!(control instanceof HTMLElement) || control.matches('[type=checkbox]')) throw error
        setFault(found)
        control.focus()
      }
    },
    { inline: true },
  )
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault()
        void action.run(event.currentTarget)
      }}
    >
      <FaultContext value={fault}>{children}</FaultContext>
      {action.error && <Notice tone="danger">{action.error.message}</Notice>}
      <div className="row end form-actions">
        <Button onClick={onCancel}>Cancel</Button>
        <Button type="submit" variant="primary" pending={action.pending}>
          {submit}
        </Button>
      </div>
    </form>
  )
}

/** A field of a `Form`, whose control is named as the API names that input. */
export function FormField({
  label,
  hint,
  children,
}: {
  label: string
  hint?: ReactNode
  children: ReactElement<ComponentProps<'input'>>
}) {
  const fault = useContext(FaultContext)
  const text = fault?.name === children.props.name ? fault?.text : undefined
  return (
    <Field
      label={label}
      hint={
        text ? (
          <span className="fault" role="alert">
            {text}
          </span>
        ) : (
          hint
        )
      }
    >
      {cloneElement(children, { 'aria-invalid': Boolean(text) })}
    </Field>
  )
}

export const textIn = (form: FormData, name: string) => String(form.get(name) ?? '')

/** Null where the control is empty. */
export const numberIn = (form: FormData, name: string) => (textIn(form, name) ? Number(form.get(name)) : null)
