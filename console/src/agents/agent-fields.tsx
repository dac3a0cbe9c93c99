import { useState } from 'react'
import { Badge } from '../ui/badge.js'
import { Field } from '../ui/field.js'
import type { AgentOptionsQuery, SkillOptionsQuery } from './agents.generated.js'
import { grants, patternsIn } from './tool-patterns.js'

const another = 'another'

/** One of the listed models, or any other by its id. */
export function ModelField({ models, initial }: { models: AgentOptionsQuery['models']; initial: string }) {
  const [chosen, setChosen] = useState(!initial || models.some(({ id }) => id === initial) ? initial : another)
  return (
    <div className="stack">
      <Field label="Model">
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
      </Field>
      {chosen === another && (
        <Field label="Model id">
          <input name="model" className="mono" required placeholder="provider/model" defaultValue={initial} />
        </Field>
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

export function ToolChoices({ tools, initial }: { tools: AgentOptionsQuery['tools']; initial: string[] }) {
  const [patterns, setPatterns] = useState(
    initial.filter((given) => !tools.some(({ name }) => name === given)).join(' '),
  )
  // Only a warning: an MCP server's tools are unknown until it has been reached.
  const idle = patternsIn(patterns).filter((pattern) => !tools.some(({ name }) => grants(pattern, name)))
  const warning = idle.length > 0 && <span className="warning">No known tool matches {idle.join(', ')}.</span>
  return (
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
      <Field label="Patterns" hint={warning || 'More tools by name, with spaces between. A * is a wildcard.'}>
        <input
          name="tools"
          className="mono"
          placeholder="list_*"
          value={patterns}
          onChange={({ target }) => setPatterns(target.value)}
        />
      </Field>
    </>
  )
}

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
