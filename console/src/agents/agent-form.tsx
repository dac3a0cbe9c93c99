import { type ReactNode, useState } from 'react'
import { useAll, useQuery } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { navigate } from '../shell/route.js'
import { Field } from '../ui/field.js'
import { Form } from '../ui/form.js'
import { Loaded } from '../ui/states.js'
import { toast } from '../ui/toast.js'
import { ModelField, SkillChoices, ToolChoices } from './agent-fields.js'
import { agentInputOf, initialTools, limits } from './agent-input.js'
import {
  AgentOptionsDocument,
  type AgentSettingsFragment,
  CreateAgentDocument,
  SkillOptionsDocument,
  UpdateAgentDocument,
} from './agents.generated.js'

const Part = ({ title, about, children }: { title: string; about: string; children: ReactNode }) => (
  <section className="agent-part">
    <div>
      <h2>{title}</h2>
      <p className="muted small">{about}</p>
    </div>
    <div className="stack">{children}</div>
  </section>
)

export function AgentForm(props: { agent?: AgentSettingsFragment }) {
  // A change that arrives while someone types must not move the fields.
  const [agent] = useState(props.agent)
  const { client, workspace } = useConsole()
  const options = useQuery(AgentOptionsDocument, { workspaceId: workspace.id })
  const skills = useAll(SkillOptionsDocument, { workspaceId: workspace.id }, (data) => data.skills)
  const leave = () => navigate('#/agents')
  const save = async (form: FormData) => {
    // Until the skills are read, the form has no say in them.
    const input = { ...agentInputOf(form), skillIds: skills.data && form.getAll('skill').map(String) }
    if (agent) await client.request(UpdateAgentDocument, { id: agent.id, input })
    else await client.request(CreateAgentDocument, { input: { ...input, workspaceId: workspace.id } })
    toast(`${input.name} is saved.`)
    leave()
  }
  return (
    <Loaded query={options}>
      {({ models, runtimes, tools }) => (
        <div className="agent-form">
          <Form submit={agent ? 'Save changes' : 'Create agent'} clashesOn="name" onSubmit={save} onClose={leave}>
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
            </Part>
            <Part title="Engine" about="What answers, and where its tasks run.">
              <div className="field-grid">
                <ModelField models={models} initial={agent?.model ?? ''} />
                <Field label="Runtime">
                  <select name="runtimeId" defaultValue={agent?.runtime?.mode === 'LOCAL' ? agent.runtime.id : ''}>
                    {runtimes.map(({ id, name, mode, online }) => (
                      <option key={id} value={mode === 'CLOUD' ? '' : id}>
                        {online ? name : `${name} (offline)`}
                      </option>
                    ))}
                  </select>
                </Field>
              </div>
              <Field
                label="Runtime settings"
                hint={
                  <>
                    JSON, such as <code>{'{"thinking": true}'}</code> or, for a daemon,{' '}
                    <code>{'{"allowedTools": ["Read"]}'}</code>.
                  </>
                }
              >
                <input
                  name="runtimeConfig"
                  className="mono"
                  defaultValue={JSON.stringify(agent?.runtimeConfig ?? {})}
                />
              </Field>
            </Part>
            <Part title="Tools" about="What it can call.">
              <ToolChoices tools={tools} initial={agent?.tools ?? initialTools} />
              <Field label="Write policy" hint="For tools that are not read-only.">
                <select name="writePolicy" defaultValue={agent?.writePolicy ?? 'ASK'}>
                  <option value="ASK">Ask before each call</option>
                  <option value="ALLOW">Allow without asking</option>
                  <option value="DENY">Deny</option>
                </select>
              </Field>
            </Part>
            <Part title="Skills" about="Know-how that it reads with the load_skill tool.">
              <Loaded query={skills}>
                {(all) => <SkillChoices skills={all} initial={agent?.skills?.map(({ id }) => id) ?? []} />}
              </Loaded>
            </Part>
            <Part title="Limits" about="Bounds on time and cost.">
              <div className="field-grid">
                {limits.map(({ name, label, initial }) => (
                  <Field key={name} label={label}>
                    <input name={name} type="number" min={1} required defaultValue={agent?.[name] ?? initial} />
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
          </Form>
        </div>
      )}
    </Loaded>
  )
}
