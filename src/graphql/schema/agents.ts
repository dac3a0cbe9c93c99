import { audienceOfAgent } from '../../access/audience.js'
import { inspectsAgent } from '../../access/rules.js'
import { readWorkspaces } from '../../access/workspaces.js'
import { readAgentStatuses, readAgents, workspaceAgents } from '../../catalog/agent-reads.js'
import { readSkillsOfAgents } from '../../catalog/skill-reads.js'
import type { Agent, AgentVersion } from '../../catalog/tables.js'
import { readInstructions, readVersions } from '../../catalog/version-reads.js'
import { agentTasks } from '../../sessions/tasks/reads.js'
import { enumOf } from '../builder.js'
import type { Context } from '../context.js'
import { about, ToolPolicyRef, WritePolicy } from './agent-descriptions.js'
import { connect, connectionOf, pageArgs, workspaceListField } from './connection.js'
import { TaskStatus, Visibility } from './enums.js'
import { userIn } from './fields.js'
import { lookUpField, nodeOf } from './node.js'
import { AgentRef, SkillRef, TaskRef, UserRef, WorkspaceRef } from './refs.js'

const AgentStatus = enumOf('AgentStatus', 'What an agent is doing.', {
  IDLE: 'It has no task under way.',
  WORKING: 'A task of its is running.',
  BLOCKED: 'A task waits for input, and none runs.',
  PAUSED: 'It starts no tasks.',
  OFFLINE: 'Its daemon is away, and its tasks wait; or it is deleted.',
})

export const inspects = ({ actor }: Context, agent: Agent) =>
  inspectsAgent(actor.standing(agent.workspaceId), audienceOfAgent(agent))

/** The options of a field that is null for a caller who may not inspect the agent. */
export const inspected = <Value>(description: string, read: (agent: Agent, context: Context) => Value) => ({
  description,
  nullable: true as const,
  resolve: (agent: Agent, _args: object, context: Context) => (inspects(context, agent) ? read(agent, context) : null),
})

const setting = <Field extends keyof Agent & keyof typeof about>(field: Field) =>
  inspected(about[field], (agent) => agent[field])

const published = <Field extends keyof AgentVersion & keyof typeof about>(field: Field) =>
  inspected(about[field], async ({ versionId }, context) => (await context.get(readVersions, versionId))[field])

lookUpField('agent', AgentRef, readAgents)

nodeOf(AgentRef, 'agent', readAgents, {
  description:
    'Instructions, a model, skills and tools. An end user, or someone who only has a session with a private agent, ' +
    'sees its id, name, description, avatarUrl and status; the other fields are null for them.',
  fields: (t) => ({
    name: t.exposeString('name', { description: about.name }),
    description: t.exposeString('description', { description: about.description }),
    avatarUrl: t.exposeString('avatarUrl', { description: about.avatarUrl, nullable: true }),
    status: t.field({
      description: 'Derived from its runtime and its tasks.',
      type: AgentStatus,
      resolve: async ({ id }, _args, context) => (await context.get(readAgentStatuses, id)).status,
    }),
    instructions: t.string(
      inspected(
        about.instructions,
        async ({ versionId }, context) => (await context.get(readInstructions, versionId)).instructions,
      ),
    ),
    model: t.string(published('model')),
    knowledgePrefixes: t.stringList(published('knowledgePrefixes')),
    fallbackModels: t.stringList(published('fallbackModels')),
    runtimeConfig: t.field({ type: 'JSON', ...published('runtimeConfig') }),
    visibility: t.field({ type: Visibility, ...setting('visibility') }),
    paused: t.boolean(setting('paused')),
    maxConcurrentTasks: t.int(setting('maxConcurrentTasks')),
    maxIterations: t.int(published('maxIterations')),
    maxCostUsd: t.float(published('maxCostUsd')),
    timeoutSeconds: t.int(published('timeoutSeconds')),
    inputTimeoutSeconds: t.int(published('inputTimeoutSeconds')),
    tools: t.stringList(published('tools')),
    writePolicy: t.field({ type: WritePolicy, ...published('writePolicy') }),
    toolPolicies: t.field({ type: [ToolPolicyRef], ...published('toolPolicies') }),
    workspace: t.field({
      type: WorkspaceRef,
      ...inspected('Where it belongs.', (agent, context) => context.find(readWorkspaces, agent.workspaceId)),
    }),
    owner: t.field({
      type: UserRef,
      ...inspected('Who created it.', (agent, context) => userIn(context, agent, agent.ownerId)),
    }),
    skills: t.field({
      type: [SkillRef],
      ...inspected('Its skills, by name.', (agent, context) => context.many(readSkillsOfAgents, 'agentId', agent.id)),
    }),
    tasks: t.field({
      description: 'Its tasks that the caller may see, newest first.',
      type: connectionOf(TaskRef),
      nullable: true,
      args: { status: t.arg({ description: 'Only tasks in these states.', type: [TaskStatus] }), ...pageArgs },
      resolve(agent, args, context, info) {
        const standing = context.actor.standing(agent.workspaceId)
        if (!standing || !inspects(context, agent)) return null
        return connect(context, info, args, agentTasks(standing, args), agent.id, agent.workspaceId)
      },
    }),
    createdAt: t.field({ type: 'DateTime', ...inspected('When it was created.', (agent) => agent.createdAt) }),
    updatedAt: t.field({
      type: 'DateTime',
      ...inspected('When its settings last changed.', (agent) => agent.updatedAt),
    }),
    deletedAt: t.field({
      type: 'DateTime',
      ...inspected('Set once it is deleted. Its sessions and tasks still name it.', (agent) => agent.deletedAt),
    }),
  }),
})

workspaceListField('agents', "A workspace's agents, oldest first.", AgentRef, workspaceAgents)
