import { type ReactNode, useState } from 'react'
import { Field, optionsOf } from '../ui/field.js'
import { runtimeOptions, SkillChoices, type Skills } from './agent-fields.js'
import { initialTools, limits } from './agent-input.js'
import type { AgentOptionsQuery, AgentSettingsFragment } from './agents.generated.js'
import { FallbackFields, ModelField } from './model-fields.js'
import { PolicyFields } from './policy-fields.js'
import { writePolicies } from './settings-in-words.js'
import { ToolChoices } from './tool-choices.js'
import { patternsIn, readsSkills } from './tool-patterns.js'

const Part = ({ title, about, children }: { title: string; about: string; children: ReactNode }) => (
  <section className="agent-part">
    <div>
      <h2>{title}</h2>
      <p className="muted small">{about}</p>
    </div>
    <div className="stack">{children}</div>
  </section>
)

interface Props extends AgentOptionsQuery {
  /** Left out for a new one. */
  agent?: AgentSettingsFragment
  skills: Skills
}

/** The controls of an agent's form. */
export function AgentParts({ agent, models, runtimes, skills }: Props) {
  const [runtimeId, setRuntimeId] = useState(agent?.runtime?.mode === 'LOCAL' ? agent.runtime.id : '')
  const [tools, setTools] = useState((agent?.tools ?? initialTools).join(' '))
  const onDaemon = runtimeId !== ''
  return (
    <>
      <Part title="Purpose" about="Who it is, and how it should work.">
        <div className="field-grid">
          <Field label="Name">
            <input name="name" required defaultValue={agent?.name} />
          </Field>
          <Field label="Visibility">
            <select name="visibility" defaultValue={agent?.visibility ?? 'WORKSPACE'}>
              <option value="WORKSPACE">Every member</option>
              <option value="PRIVATE">Its owner and admins</option>
            </select>
          </Field>
        </div>
        <Field label="Description" hint="What it is for. Other agents read this.">
          <textarea name="description" rows={2} defaultValue={agent?.description} />
        </Field>
        <Field label="Instructions" hint="The start of its system prompt.">
          <textarea name="instructions" rows={6} defaultValue={agent?.instructions ?? ''} />
        </Field>
        <Field
          label="Documents"
          hint="It finds only those whose key starts with one of these lines. Leave it empty for all."
        >
          <textarea
            name="knowledgePrefixes"
            rows={1}
            placeholder="help/"
            defaultValue={agent?.knowledgePrefixes?.join('\n')}
          />
        </Field>
      </Part>
      <Part title="Engine" about="What answers, and where its tasks run.">
        <div className="field-grid">
          <ModelField models={models} initial={agent?.model ?? ''} />
          <Field label="Runtime">
            <select name="runtimeId" value={runtimeId} onChange={({ target }) => setRuntimeId(target.value)}>
              {runtimeOptions(runtimes)}
            </select>
          </Field>
        </div>
        <div hidden={onDaemon}>
          <FallbackFields models={models} initial={agent?.fallbackModels ?? []} />
        </div>
        <Field
          label="Runtime settings"
          hint={
            <>
              JSON, such as <code>{'{"thinking": true, "webSearch": true}'}</code> or, for a daemon,{' '}
              <code>{'{"allowedTools": ["Read"]}'}</code>.
            </>
          }
        >
          <input name="runtimeConfig" className="mono" defaultValue={JSON.stringify(agent?.runtimeConfig ?? {})} />
        </Field>
      </Part>
      <Part title="Tools" about="What it can call.">
        {onDaemon && (
          <p className="muted">On a daemon it has Claude Code's own tools. Limit them in the runtime settings.</p>
        )}
        {/* Hidden and not left out, so that they keep their values. */}
        <div hidden={onDaemon}>
          <div className="stack">
            <ToolChoices text={tools} onChange={setTools} />
            <Field label="Write policy" hint="For tools that are not read-only.">
              <select name="writePolicy" defaultValue={agent?.writePolicy ?? 'ASK'}>
                {optionsOf(Object.entries(writePolicies).map(([id, name]) => ({ id, name })))}
              </select>
            </Field>
            <PolicyFields patterns={patternsIn(tools)} initial={agent?.toolPolicies} />
          </div>
        </div>
      </Part>
      <Part title="Skills" about="Know-how that it reads when a task calls for it.">
        <SkillChoices
          skills={skills}
          initial={agent?.skills?.map(({ id }) => id) ?? []}
          readable={onDaemon || readsSkills(patternsIn(tools))}
        />
      </Part>
      <Part title="Limits" about="Bounds on time and cost.">
        <div className="field-grid">
          {limits.map(({ name, label, initial, max }) => (
            <Field key={name} label={label}>
              <input name={name} type="number" min={1} max={max} required defaultValue={agent?.[name] ?? initial} />
            </Field>
          ))}
          <Field label="Cost per task, in USD">
            <input
              name="maxCostUsd"
              type="number"
              min={0}
              step="any"
              placeholder="No limit"
              defaultValue={agent?.maxCostUsd ?? ''}
            />
          </Field>
        </div>
      </Part>
      {agent && (
        <Part title="History" about="A change to how it works makes a new version.">
          <Field label="Note" hint="Optional: why you are changing it. It is kept only if a version is made.">
            <input name="note" maxLength={2000} />
          </Field>
        </Part>
      )}
    </>
  )
}
