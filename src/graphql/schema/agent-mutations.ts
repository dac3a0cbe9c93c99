import { deleteAgent, updateAgent } from '../../admin/agents.js'
import { agentDefaults, defaultTools } from '../../catalog/agent-input.js'
import { createAgent } from '../../catalog/agents.js'
import { about, ToolPolicyInput, WritePolicy } from './agent-descriptions.js'
import { workspaceIdDescription } from './connection.js'
import { Visibility } from './enums.js'
import { deleteField, inputField, payloadOf, updateField } from './payloads.js'
import { AgentRef } from './refs.js'
import { type InputFields, inputOf } from './types.js'

function settingFields(t: InputFields, defaults: Partial<typeof agentDefaults>) {
  const options = <Field extends keyof typeof agentDefaults>(field: Field) => ({
    description: about[field],
    defaultValue: defaults[field],
  })
  return {
    description: t.string(options('description')),
    instructions: t.string(options('instructions')),
    avatarUrl: t.string({ description: about.avatarUrl }),
    model: t.string({ description: about.model }),
    knowledgePrefixes: t.stringList({ description: about.knowledgePrefixes }),
    fallbackModels: t.stringList({ description: about.fallbackModels }),
    runtimeId: t.id({ description: "Where its tasks run. Null means the workspace's CLOUD runtime." }),
    runtimeConfig: t.field({ description: about.runtimeConfig, type: 'JSON' }),
    visibility: t.field({ type: Visibility, ...options('visibility') }),
    maxConcurrentTasks: t.int(options('maxConcurrentTasks')),
    maxIterations: t.int(options('maxIterations')),
    maxCostUsd: t.float({ description: about.maxCostUsd }),
    timeoutSeconds: t.int(options('timeoutSeconds')),
    inputTimeoutSeconds: t.int(options('inputTimeoutSeconds')),
    skillIds: t.idList({ description: about.skillIds }),
    writePolicy: t.field({ type: WritePolicy, ...options('writePolicy') }),
    toolPolicies: t.field({ description: about.toolPolicies, type: [ToolPolicyInput] }),
  }
}

const CreateAgentInput = inputOf('CreateAgentInput', 'A new agent.', (t) => ({
  workspaceId: t.id({ description: workspaceIdDescription }),
  name: t.string({ description: about.name, required: true }),
  tools: t.stringList({ description: `${about.tools} Default: ${defaultTools.join(', ')}.` }),
  ...settingFields(t, agentDefaults),
}))

const UpdateAgentInput = inputOf(
  'UpdateAgentInput',
  'Changes to an agent. One that shapes a run publishes a version, which tasks that have started take up only where it is stricter.',
  (t) => ({
    name: t.string({ description: about.name }),
    ifUpdatedAt: t.field({ description: "CONFLICT unless this is still the agent's `updatedAt`.", type: 'DateTime' }),
    note: t.string({
      description: 'Why, in up to 2,000 characters. It is kept with the version, if one is published.',
    }),
    paused: t.boolean({ description: about.paused }),
    tools: t.stringList({ description: about.tools }),
    ...settingFields(t, {}),
  }),
)

const AgentPayload = payloadOf(AgentRef, 'agent')

inputField('createAgent', 'For admins.', { input: CreateAgentInput, payload: AgentPayload }, createAgent)
updateField('updateAgent', 'For admins.', { input: UpdateAgentInput, payload: AgentPayload }, updateAgent)

deleteField('deleteAgent', "For admins. Cancels the agent's unfinished tasks. Its sessions stay readable.", deleteAgent)
