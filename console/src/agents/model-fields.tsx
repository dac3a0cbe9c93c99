import { useState } from 'react'
import { Field } from '../ui/field.js'
import type { AgentOptionsQuery } from './agents.generated.js'

type Models = AgentOptionsQuery['models']

const another = 'another'
const inBrief = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 }).format

function describe({ id, isDefault, contextTokens, priced, supportsTools }: Models[number]): string {
  const notes = [
    contextTokens && `${inBrief(contextTokens)} tokens`,
    priced ? 'priced' : 'no known price',
    supportsTools === false && 'no tools',
    isDefault && "the server's default",
  ]
  return `${id} (${notes.filter(Boolean).join(', ')})`
}

const optionsOf = (models: Models) =>
  models.map((model) => (
    <option key={model.id} value={model.id}>
      {describe(model)}
    </option>
  ))

/** One of the listed models, or any other by its id. */
export function ModelField({ models, initial }: { models: Models; initial: string }) {
  const [chosen, setChosen] = useState(!initial || models.some(({ id }) => id === initial) ? initial : another)
  const isUnpriced = models.find(({ id }) => id === chosen)?.priced === false
  return (
    <div className="stack">
      <Field label="Model" hint={isUnpriced ? 'Budgets count its calls at a high assumed price.' : undefined}>
        <select name="listedModel" value={chosen} onChange={({ target }) => setChosen(target.value)}>
          <option value="">The runtime's default</option>
          {optionsOf(models)}
          <option value={another}>Another…</option>
        </select>
      </Field>
      {chosen === another && (
        <Field label="Model id">
          <input name="model" className="mono" required placeholder="provider/model" defaultValue={initial} />
        </Field>
      )}
    </div>
  )
}

/** The text is what is saved, and the list only adds to it. */
export function FallbackFields({ models, initial }: { models: Models; initial: string[] }) {
  const [text, setText] = useState(initial.join(' '))
  return (
    <div className="field-grid">
      <Field label="Fallback models" hint="With spaces between. Each is tried in turn while those before it are down.">
        <input name="fallbackModels" className="mono" value={text} onChange={({ target }) => setText(target.value)} />
      </Field>
      <Field label="Add a fallback">
        <select value="" onChange={({ target }) => setText(`${text} ${target.value}`.trim())}>
          <option value="">Choose…</option>
          {optionsOf(models.filter(({ id }) => !text.split(/\s+/).includes(id)))}
        </select>
      </Field>
    </div>
  )
}
