import { type ComponentProps, type ReactNode, useState } from 'react'
import { toldApart } from '../ui/format.js'
import { Notice } from '../ui/states.js'
import type { AgentOptionsQuery, SkillOptionsQuery } from './agents.generated.js'

export const runtimeOptions = (runtimes: AgentOptionsQuery['runtimes']) =>
  toldApart(runtimes).map(({ id, name, mode, online }) => (
    <option key={id} value={mode === 'CLOUD' ? '' : id}>
      {online ? name : `${name} (offline)`}
    </option>
  ))

interface ChoiceProps extends ComponentProps<'input'> {
  label: string
  description: string
  badges?: ReactNode
}

export const Choice = ({ label, description, badges, ...input }: ChoiceProps) => (
  <label className="agent-choice" title={description}>
    <input type="checkbox" {...input} />
    <span className="row wrap">
      <code>{label}</code>
      {badges}
    </span>
    <span className="muted small truncate">{description}</span>
  </label>
)

export type Skills = SkillOptionsQuery['skills']['nodes']

export function SkillChoices({ skills, initial, readable }: { skills: Skills; initial: string[]; readable: boolean }) {
  const [chosen, setChosen] = useState(initial)
  if (skills.length === 0)
    return <p className="muted">This workspace has no skills yet. Add them on the Skills page, and choose them here.</p>
  return (
    <>
      <fieldset className="agent-choices" aria-label="Skills">
        {skills.map(({ id, name, description }) => (
          <Choice
            key={id}
            name="skillIds"
            value={id}
            label={name}
            description={description}
            checked={chosen.includes(id)}
            onChange={({ target }) => setChosen(target.checked ? [...chosen, id] : chosen.filter((one) => one !== id))}
          />
        ))}
      </fieldset>
      {!readable && skills.some(({ id }) => chosen.includes(id)) && (
        <Notice tone="warning">It cannot read its skills until you tick the tool load_skill.</Notice>
      )}
    </>
  )
}
