import {
  type ComponentProps,
  cloneElement,
  createContext,
  type ReactElement,
  type ReactNode,
  useContext,
  useId,
} from 'react'
import { inWords } from './format.js'

/** What is wrong with a form's controls, by their names. */
export type Faults = Record<string, ReactNode>

export const FaultContext = createContext<Faults>({})

interface FieldProps {
  label: string
  hint?: ReactNode
  /** One input, select or textarea, named as the API names that input. */
  children: ReactElement<ComponentProps<'input'>>
}

export function Field({ label, hint, children }: FieldProps) {
  const id = useId()
  const text = useContext(FaultContext)[children.props.name ?? '']
  const noteId = text || hint ? `${id}note` : undefined
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {cloneElement(children, { id, autoComplete: 'off', 'aria-describedby': noteId, 'aria-invalid': Boolean(text) })}
      {noteId && (
        <div id={noteId} className={text ? 'fault small' : 'muted small'} role={text ? 'alert' : undefined}>
          {text ?? hint}
        </div>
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

export type Choices = { id: string; name: string }[]

export const Ticks = (props: { legend: string; name: string; choices: Choices; ticked: string[] }) => (
  <fieldset className="field ticks">
    <legend>{props.legend}</legend>
    {props.choices.map(({ id, name }) => (
      <label key={id} className="row">
        <input type="checkbox" name={props.name} value={id} defaultChecked={props.ticked.includes(id)} />
        {name}
      </label>
    ))}
  </fieldset>
)

export const Tick = ({ name, ticked = false, children }: { name: string; ticked?: boolean; children: ReactNode }) => (
  <label className="row">
    <input type="checkbox" name={name} defaultChecked={ticked} />
    <span className="grow">{children}</span>
  </label>
)
