import { readNamedAgents } from '../../catalog/agent-reads.js'
import type { VersionedSkill } from '../../catalog/skill-reads.js'
import type { AgentVersion } from '../../catalog/tables.js'
import { agentVersions, readInstructions, readSkillsOfVersions, readVersions } from '../../catalog/version-reads.js'
import { builder } from '../builder.js'
import { about, WritePolicy } from './agent-descriptions.js'
import { inspected, inspects } from './agents.js'
import { connect, connectionOf, pageArgs } from './connection.js'
import { fetchable, NodeRef } from './node.js'
import { AgentRef, TaskRef, UserRef } from './refs.js'
import { revisionFields } from './skills.js'
import { userIn } from './users.js'

const VersionedSkillRef = builder.objectRef<VersionedSkill>('VersionedSkill').implement({
  description: 'A skill as it was when a version was made.',
  fields: revisionFields,
})

fetchable('agentVersion', readVersions, 'AgentVersion')

const VersionRef = builder.objectRef<AgentVersion>('AgentVersion').implement({
  description:
    "What an agent was told and given, at one time. It never changes. For those who see the agent's settings.",
  interfaces: [NodeRef],
  fields: (t) => ({
    number: t.exposeInt('number', { description: 'Counts from 1 within its agent.' }),
    agent: t.field({
      description: 'Whose version it is.',
      type: AgentRef,
      resolve: ({ agentId }, _args, context) => context.get(readNamedAgents, agentId),
    }),
    instructions: t.string({
      description: about.instructions,
      resolve: async ({ id }, _args, context) => (await context.get(readInstructions, id)).instructions,
    }),
    model: t.exposeString('model', { description: about.model, nullable: true }),
    tools: t.exposeStringList('tools', { description: about.tools }),
    writePolicy: t.expose('writePolicy', { description: about.writePolicy, type: WritePolicy }),
    runtimeConfig: t.expose('runtimeConfig', { description: about.runtimeConfig, type: 'JSON' }),
    maxIterations: t.exposeInt('maxIterations', { description: about.maxIterations }),
    maxCostUsd: t.exposeFloat('maxCostUsd', { description: about.maxCostUsd, nullable: true }),
    timeoutSeconds: t.exposeInt('timeoutSeconds', { description: about.timeoutSeconds }),
    inputTimeoutSeconds: t.exposeInt('inputTimeoutSeconds', { description: about.inputTimeoutSeconds }),
    skills: t.field({
      description: 'Its skills as they were, by name.',
      type: [VersionedSkillRef],
      resolve: ({ id }, _args, context) => context.many(readSkillsOfVersions, 'versionId', id),
    }),
    published: t.boolean({
      description: 'Whether new tasks run on it.',
      resolve: async ({ id, agentId }, _args, context) =>
        (await context.get(readNamedAgents, agentId)).versionId === id,
    }),
    note: t.exposeString('note', { description: 'Why it was made, if that was said.', nullable: true }),
    author: t.field({
      description: 'Who made the change. Null for the first version of an agent that is older than versions.',
      type: UserRef,
      nullable: true,
      resolve: (version, _args, context) => userIn(context, version, version.authorId),
    }),
    createdAt: t.expose('createdAt', { description: 'When it was made.', type: 'DateTime' }),
  }),
})

const VersionConnection = connectionOf<AgentVersion>(VersionRef)

builder.objectFields(AgentRef, (t) => ({
  version: t.field({
    type: VersionRef,
    ...inspected('The published version.', ({ versionId }, context) => context.find(readVersions, versionId)),
  }),
  versions: t.field({
    description: 'All its versions, newest first.',
    type: VersionConnection,
    nullable: true,
    args: pageArgs(t.arg),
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
