import { deleteAgent, publishAgentVersion, updateAgent } from '../../admin/agents.js'
import { agentDefaults, defaultTools } from '../../catalog/agent-input.js'
import { createAgent } from '../../catalog/agents.js'
import { draftAgentVersion } from '../../catalog/drafts.js'
import { builder } from '../builder.js'
import { about, ToolPolicyInput, WritePolicy } from './agent-descriptions.js'
import { workspaceIdDescription } from './connection.js'
import { Visibility } from './enums.js'
import { deleteField, inputField, payloadOf, updateField } from './payloads.js'
import { AgentRef, VersionRef } from './refs.js'
import { TextFileInput } from './text-files.js'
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

const SkillFolderInput = inputOf('SkillFolderInput', 'A skill in the Agent Skills format.', (t) => ({
  files: t.field({
    description: 'Its SKILL.md and other files, as for `importSkill`.',
    type: [TextFileInput],
    required: true,
  }),
}))

builder.mutationFields((t) => ({
  draftAgentVersion: t.field({
    description: 'For admins. Stores the published version with these changes as a new one, and does not publish it.',
    type: payloadOf(VersionRef, 'version'),
    args: {
      agentId: t.arg.id({ description: "The agent's id.", required: true }),
      input: t.arg({
        description: 'The changes. What is no part of a version, such as the name, is refused.',
        type: UpdateAgentInput,
        required: true,
      }),
      skillFolders: t.arg({
        description: "Other content for some of the workspace's skills, which the draft alone then has.",
        type: [SkillFolderInput],
      }),
    },
    resolve: (_root, { agentId, input, skillFolders }, { core, actor }) =>
      draftAgentVersion(core, actor, agentId, input, { skillFolders }),
  }),
  publishAgentVersion: t.field({
    description: 'For admins. Publishes a draft, or goes back to an earlier version, with its skills as they were.',
    type: AgentPayload,
    args: { id: t.arg.id({ description: "The version's id.", required: true }) },
    resolve: (_root, { id }, { core, actor }) => publishAgentVersion(core, actor, id),
  }),
}))
