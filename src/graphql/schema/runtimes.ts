import { readNamedAgents } from '../../catalog/agent-reads.js'
import type { Runtime } from '../../catalog/runtime-tables.js'
import {
  cloudRuntimeOf,
  createRuntime,
  deleteRuntime,
  readRuntimes,
  readRuntimesOfWorkspaces,
} from '../../catalog/runtimes.js'
import { builder, enumOf } from '../builder.js'
import type { Context } from '../context.js'
import { inspects } from './agents.js'
import { workspaceArg, workspaceIdDescription } from './connection.js'
import { fetchable, NodeRef } from './node.js'
import { deleteField, inputField } from './payloads.js'
import { AgentRef, TaskRef } from './refs.js'

const RuntimeMode = enumOf('RuntimeMode', 'The kinds of runtime.', {
  CLOUD: "This server's workers, calling a model provider.",
  LOCAL: 'A daemon on another machine, driving a coding agent.',
})

const RuntimeRef = builder.objectRef<Runtime>('Runtime').implement({
  description: "Where an agent's tasks run.",
  interfaces: [NodeRef],
  fields: (t) => ({
    name: t.exposeString('name', { description: 'For people to tell it by.' }),
    mode: t.expose('mode', { description: 'Its kind.', type: RuntimeMode }),
    online: t.exposeBoolean('online', { description: 'Its daemon has called lately. Always true for CLOUD.' }),
    lastSeenAt: t.expose('lastSeenAt', {
      description: 'When its daemon last called.',
      type: 'DateTime',
      nullable: true,
    }),
  }),
})

fetchable('runtime', readRuntimes, 'Runtime')

const runtimeOf = (context: Context, { runtimeId, workspaceId }: { runtimeId: string | null; workspaceId: string }) =>
  runtimeId ? context.find(readRuntimes, runtimeId) : cloudRuntimeOf(workspaceId)

builder.objectFields(AgentRef, (t) => ({
  runtime: t.field({
    description: 'Where its tasks run.',
    type: RuntimeRef,
    nullable: true,
    resolve: (agent, _args, context) => (inspects(context, agent) ? runtimeOf(context, agent) : null),
  }),
  runtimeMode: t.field({
    description: 'The kind of its runtime.',
    type: RuntimeMode,
    nullable: true,
    resolve: (agent, _args, context) => (inspects(context, agent) ? (agent.runtimeId ? 'LOCAL' : 'CLOUD') : null),
  }),
}))

builder.objectField(TaskRef, 'runtime', (t) =>
  t.field({
    description: "Where it runs; until it has, its agent's. Null for an end user, and once the runtime is deleted.",
    type: RuntimeRef,
    nullable: true,
    resolve: (task, _args, context) =>
      context.forMembers(async () =>
        runtimeOf(context, task.runCount > 0 ? task : await context.get(readNamedAgents, task.agentId)),
      ),
  }),
)

builder.queryField('runtimes', (t) =>
  t.field({
    description: "A workspace's CLOUD runtime, then its LOCAL ones, oldest first.",
    type: [RuntimeRef],
    args: workspaceArg(t.arg),
    resolve: async (_root, { workspaceId }, context) =>
      context.many(
        readRuntimesOfWorkspaces,
        'workspaceId',
        (await context.actor.enter(context.core.db, workspaceId)).workspaceId,
      ),
  }),
)

const CreateRuntimeInput = builder.inputType('CreateRuntimeInput', {
  description: 'A new LOCAL runtime.',
  fields: (t) => ({
    workspaceId: t.id({ description: workspaceIdDescription }),
    name: t.string({ description: 'For people to tell it by.', required: true }),
  }),
})

const CreateRuntimePayload = builder.objectRef<{ runtime: Runtime; secret: string }>('CreateRuntimePayload').implement({
  description: 'A new runtime and its token.',
  fields: (t) => ({
    runtime: t.expose('runtime', { description: 'The runtime.', type: RuntimeRef }),
    secret: t.exposeString('secret', {
      description: "The runtime token, shown once. It can claim and report this runtime's tasks and nothing else.",
    }),
  }),
})

inputField('createRuntime', 'For admins.', { input: CreateRuntimeInput, payload: CreateRuntimePayload }, createRuntime)
deleteField('deleteRuntime', 'For admins. Ends its token. A CONFLICT while an agent uses it.', deleteRuntime)
