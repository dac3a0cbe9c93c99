import { readNamedAgents } from '../../catalog/agent-reads.js'
import { agentVersions, readInstructions, readSkillsOfVersions, readVersions } from '../../catalog/version-reads.js'
import type { VersionStats } from '../../evals/version-stats.js'
import { readVersionStats, tasksInStats } from '../../evals/version-stats.js'
import { builder } from '../builder.js'
import { about, ToolPolicyRef, WritePolicy } from './agent-descriptions.js'
import { inspected, inspects } from './agents.js'
import { connect, connectionOf, pageArgs } from './connection.js'
import { agentLink, linkedFrom, time, userLink } from './fields.js'
import { nodeOf } from './node.js'
import { AgentRef, TaskRef, VersionRef } from './refs.js'
import { revisionFields } from './skills.js'
import { objectOf } from './types.js'

const VersionedSkillRef = objectOf('VersionedSkill', 'A skill as it was when a version was made.', revisionFields)

const VersionStatsRef = objectOf<VersionStats>(
  'VersionStats',
  `How a version has done. But for the ratings, it is taken from its last ${tasksInStats} tasks that have ended, without evals.`,
  (t) => ({
    tasks: t.exposeInt('tasks', { description: 'How many tasks the figures are of.' }),
    failed: t.exposeInt('failed', { description: 'How many of them failed.' }),
    up: t.exposeInt('up', { description: 'How many ratings of its answers are UP.' }),
    down: t.exposeInt('down', { description: 'How many are DOWN.' }),
    meanCostUsd: t.exposeFloat('meanCostUsd', {
      description: 'Of one task. Null with no task, or if a price is unknown.',
      nullable: true,
    }),
    medianSeconds: t.exposeFloat('medianSeconds', {
      description: 'The working time of a completed task, without queues and waits.',
      nullable: true,
    }),
    p95Seconds: t.exposeFloat('p95Seconds', { description: 'The same at the 95th percentile.', nullable: true }),
  }),
)

nodeOf(VersionRef, 'agentVersion', readVersions, {
  description:
    "What an agent was told and given, at one time. It never changes. For those who see the agent's settings.",
  fields: (t) => ({
    number: t.exposeInt('number', { description: 'Counts from 1 within its agent.' }),
    agent: t.field(agentLink('Whose version it is.')),
    instructions: t.string({
      description: about.instructions,
      resolve: async ({ id }, _args, context) => (await context.get(readInstructions, id)).instructions,
    }),
    model: t.exposeString('model', { description: about.model, nullable: true }),
    knowledgePrefixes: t.exposeStringList('knowledgePrefixes', {
      description: about.knowledgePrefixes,
      nullable: true,
    }),
    fallbackModels: t.exposeStringList('fallbackModels', { description: about.fallbackModels }),
    tools: t.exposeStringList('tools', { description: about.tools }),
    writePolicy: t.expose('writePolicy', { description: about.writePolicy, type: WritePolicy }),
    toolPolicies: t.expose('toolPolicies', { description: about.toolPolicies, type: [ToolPolicyRef] }),
    runtimeConfig: t.expose('runtimeConfig', { description: about.runtimeConfig, type: 'JSON' }),
    maxIterations: t.exposeInt('maxIterations', { description: about.maxIterations }),
    maxCostUsd: t.exposeFloat('maxCostUsd', { description: about.maxCostUsd, nullable: true }),
    timeoutSeconds: t.exposeInt('timeoutSeconds', { description: about.timeoutSeconds }),
    inputTimeoutSeconds: t.exposeInt('inputTimeoutSeconds', { description: about.inputTimeoutSeconds }),
    skills: t.field(
      linkedFrom(VersionedSkillRef, readSkillsOfVersions, 'versionId', 'Its skills as they were, by name.'),
    ),
    published: t.boolean({
      description: 'Whether new tasks run on it.',
      resolve: async ({ id, agentId }, _args, context) =>
        (await context.get(readNamedAgents, agentId)).versionId === id,
    }),
    draft: t.exposeBoolean('isDraft', { description: 'It has never been published.' }),
    stats: t.field({
      description: 'Null for all but admins.',
      type: VersionStatsRef,
      nullable: true,
      resolve: (version, _args, context) => context.forAdmins(version, () => context.get(readVersionStats, version.id)),
    }),
    note: t.exposeString('note', { description: 'Why it was made, if that was said.', nullable: true }),
    author: t.field(
      userLink('authorId', 'Who made the change. Null for the first version of an agent that is older than versions.'),
    ),
    createdAt: t.expose('createdAt', time('When it was made.')),
  }),
})

builder.objectFields(AgentRef, (t) => ({
  version: t.field({
    type: VersionRef,
    ...inspected('The published version.', ({ versionId }, context) => context.find(readVersions, versionId)),
  }),
  versions: t.field({
    description: 'All its versions, newest first.',
    type: connectionOf(VersionRef),
    nullable: true,
    args: pageArgs,
    resolve: (agent, args, context, info) =>
      inspects(context, agent) ? connect(context, info, args, agentVersions, agent.id) : null,
  }),
}))

builder.objectField(TaskRef, 'agentVersion', (t) =>
  t.field({
    description: "What it runs on, fixed when its first run opens. Null for whoever may not read the agent's settings.",
    type: VersionRef,
    nullable: true,
    resolve: ({ agentVersionId }, _args, context) => context.find(readVersions, agentVersionId),
  }),
)
