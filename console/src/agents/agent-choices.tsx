import { useState } from 'react'
import { FormField } from '../parts/form.js'
import { Badge } from '../ui/badge.js'
import type { AgentOptionsQuery, SkillOptionsQuery } from './agents.generated.js'

const another = 'another'

/** One of the listed models, or any other by its id. */
export function ModelField({ models, initial }: { models: AgentOptionsQuery['models']; initial: string }) {
  const [chosen, setChosen] = useState(!initial || models.some(({ id }) => id === initial) ? initial : another)
  return (
    <div className="stack">
      <FormField label="Model">
        <select
          name={chosen === another ? undefined : 'model'}
          value={chosen}
          onChange={({ target }) => setChosen(target.value)}
        >
          <option value="">The runtime's default</option>
          {models.map(({ id, isDefault }) => (
            <option key={id} value={id}>
              {isDefault ? `${id} (the server's default)` : id}
            </option>
          ))}
          <option value={another}>Another…</option>
        </select>
      </FormField>
      {chosen === another && (
        <FormField label="Model id">
          <input name="model" className="mono" required placeholder="provider/model" defaultValue={initial} />
        </FormField>
      )}
    </div>
  )
}

interface ChoiceProps {
  group: string
  value: string
  name: string
  description: string
  initial: string[]
  badge?: string
}

const Choice = ({ group, value, name, description, initial, badge }: ChoiceProps) => (
  <label className="agent-choice" title={description}>
    <input type="checkbox" name={group} value={value} defaultChecked={initial.includes(value)} />
    <span className="row">
      <code className="truncate">{name}</code>
      {badge && <Badge tone="warning">{badge}</Badge>}
    </span>
    <span className="muted small truncate">{description}</span>
  </label>
)

export const ToolChoices = ({ tools, initial }: { tools: AgentOptionsQuery['tools']; initial: string[] }) => (
  <>
    <fieldset className="agent-choices" aria-label="Tools">
      {tools.map(({ readOnly, ...tool }) => (
        <Choice
          key={tool.name}
          group="tool"
          value={tool.name}
          initial={initial}
          badge={readOnly ? undefined : 'Writes'}
          {...tool}
        />
      ))}
    </fieldset>
    <FormField label="Patterns" hint="More tools by name, with spaces between. A * is a wildcard.">
      <input
        name="tools"
        className="mono"
        autoComplete="off"
        placeholder="list_*"
        defaultValue={initial.filter((given) => !tools.some(({ name }) => name === given)).join(' ')}
      />
    </FormField>
  </>
)

export const SkillChoices = ({
  skills,
  initial,
}: {
  skills: SkillOptionsQuery['skills']['nodes']
  initial: string[]
}) =>
  skills.length > 0 ? (
    <fieldset className="agent-choices" aria-label="Skills">
      {skills.map(({ id, ...skill }) => (
        <Choice key={id} group="skill" value={id} initial={initial} {...skill} />
      ))}
    </fieldset>
  ) : (
    <p className="muted">This workspace has no skills yet. Add them on the Skills page, and choose them here.</p>
  )
