import {
  type ComponentProps,
  cloneElement,
  createContext,
  type ReactElement,
  type ReactNode,
  useContext,
  useId,
  useState,
} from 'react'
import { RunwireError } from 'runwire/client'
import { useAction } from '../data/use-action.js'
import { Button } from './button.js'
import { inWords } from './format.js'
import { Failure } from './states.js'

const FaultContext = createContext<{ name: string; text: string } | undefined>(undefined)

/** The error of `tools[2]` belongs to the control named `tools`. */
function faultOf(error: unknown, clashesOn = '') {
  if (!(error instanceof RunwireError)) return
  const field = String(error.details.field ?? (error.code === 'CONFLICT' ? clashesOn : ''))
  const name = field.replace(/[.[].*/, '')
  const text = error.message.replace(`${name}: `, '')
  return { name, text: text.charAt(0).toUpperCase() + text.slice(1) }
}

export interface FormProps {
  /** The words on its button. */
  submit: string
  danger?: boolean
  /** The control whose value must be unique, which a CONFLICT is about. */
  clashesOn?: string
  onSubmit(form: FormData): Promise<unknown>
  onClose(): void
  children: ReactNode
}

/** An error that names one of its controls is shown under it, and the focus goes there. Any other is shown last. */
export function Form({ submit, danger, clashesOn, onSubmit, onClose, children }: FormProps) {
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
      {action.error && <Failure error={action.error} />}
      <div className="row end form-actions">
        <Button onClick={onClose}>Cancel</Button>
        <Button type="submit" variant={danger ? 'danger' : 'primary'} pending={action.pending}>
          {submit}
        </Button>
      </div>
    </form>
  )
}

interface FieldProps {
  label: string
  hint?: ReactNode
  /** One input, select or textarea, named as the API names that input. */
  children: ReactElement<ComponentProps<'input'>>
}

export function Field({ label, hint, children }: FieldProps) {
  const id = useId()
  const fault = useContext(FaultContext)
  const text = fault?.name === children.props.name ? fault?.text : undefined
  const noteId = text || hint ? `${id}note` : undefined
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {cloneElement(children, { id, autoComplete: 'off', 'aria-describedby': noteId, 'aria-invalid': Boolean(text) })}
      {noteId && (
        <p id={noteId} className={text ? 'fault small' : 'muted small'} role={text ? 'alert' : undefined}>
          {text ?? hint}
        </p>
      )}
    </div>
  )
}

/** For a select: things by their names, or an enum's values in words. */
export const optionsOf = (choices: readonly (string | { id: string; name: string })[] = []) =>
  choices.map((choice) => {
    const { id, name } = typeof choice === 'string' ? { id: choice, name: inWords(choice) } : choice
    return (
      <option key={id} value={id}>
        {name}
      </option>
    )
  })

export const textIn = (form: FormData, name: string) => String(form.get(name) ?? '')

/** Null where the control is blank. */
export const optionalIn = (form: FormData, name: string) => textIn(form, name).trim() || null

export const numberIn = (form: FormData, name: string) => (textIn(form, name) ? Number(form.get(name)) : null)
