import { useMutate } from '../data/use-mutate.js'
import { useAll, useQuery } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { addressWith, navigate } from '../shell/route.js'
import { Form, type FormProps, type Submission } from '../ui/form.js'
import { optionalIn, textIn } from '../ui/form-values.js'
import { Loaded } from '../ui/states.js'
import { toast } from '../ui/toast.js'
import { agentInputOf } from './agent-input.js'
import { AgentParts } from './agent-parts.js'
import {
  AgentOptionsDocument,
  type AgentSettingsFragment,
  CreateAgentDocument,
  SkillOptionsDocument,
  UpdateAgentDocument,
} from './agents.generated.js'
import { DraftVersionDocument } from './versions.generated.js'

/** Without `editing`, it makes a new agent. */
export function AgentForm({ editing }: Pick<FormProps<AgentSettingsFragment>, 'editing'>) {
  const workspaceId = useConsole().workspace.id
  const mutate = useMutate('AGENT')
  const options = useQuery(AgentOptionsDocument, { workspaceId }, ['RUNTIME'])
  const skills = useAll(SkillOptionsDocument, { workspaceId }, (data) => data.skills, ['SKILL'])
  const leave = () => navigate('#/agents')
  const save = async (form: FormData, { changes, ifUpdatedAt, isOther: isDraft }: Submission) => {
    if (editing) {
      const input = { ...changes(agentInputOf), note: optionalIn(form, 'note'), ifUpdatedAt }
      const { id, version: published } = editing.thing
      if (isDraft) {
        const { version } = (await mutate(DraftVersionDocument, { id, input })).draftAgentVersion
        toast(`Version ${version.number} is saved as a draft. Nobody gets it until you publish it.`)
        return navigate(addressWith({ tab: 'history', version: version.id, from: published?.id ?? null }))
      }
      await mutate(UpdateAgentDocument, { id, input })
    } else await mutate(CreateAgentDocument, { input: { ...agentInputOf(form), workspaceId } })
    toast(`${textIn(form, 'name')} is saved.`)
    leave()
  }
  return (
    <Loaded query={options}>
      {(choices) => (
        <Loaded query={skills}>
          {(all) => (
            <div className="agent-form">
              <Form
                submit={editing ? 'Save changes' : 'Create agent'}
                otherSubmit={editing && 'Save as draft'}
                clashesOn="name"
                editing={editing}
                onSubmit={save}
                onClose={leave}
              >
                {(agent) => <AgentParts agent={agent} skills={all} {...choices} />}
              </Form>
            </div>
          )}
        </Loaded>
      )}
    </Loaded>
  )
}
