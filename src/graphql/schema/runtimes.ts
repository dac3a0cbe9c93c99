import { readNamedAgents } from '../../catalog/agent-reads.js'
import {
  cloudRuntimeOf,
  createRuntime,
  deleteRuntime,
  readRuntimes,
  readRuntimesOfWorkspaces,
} from '../../catalog/runtimes.js'
import type { Runtime } from '../../catalog/tables.js'
import { builder, enumOf } from '../builder.js'
import type { Context } from '../context.js'
import { inspected } from './agents.js'
import { workspaceArg, workspaceIdDescription } from './connection.js'
import { optionalTime } from './fields.js'
import { nodeOf } from './node.js'
import { deleteField, inputField } from './payloads.js'
import { AgentRef, TaskRef } from './refs.js'
import { aboutSecretKey } from './secrets.js'
import { inputOf, objectOf } from './types.js'

const RuntimeMode = enumOf('RuntimeMode', 'The kinds of runtime.', {
  CLOUD: "This server's workers, calling a model provider.",
  LOCAL: 'A daemon on another machine, driving a coding agent.',
})

const RuntimeRef = nodeOf<Runtime>('Runtime', 'runtime', readRuntimes, {
  description: "Where an agent's tasks run.",
  fields: (t) => ({
    name: t.exposeString('name', { description: 'For people to tell it by.' }),
    mode: t.expose('mode', { description: 'Its kind.', type: RuntimeMode }),
    online: t.exposeBoolean('online', { description: 'Its daemon has called lately. Always true for CLOUD.' }),
    lastSeenAt: t.expose('lastSeenAt', optionalTime('When its daemon last called.')),
  }),
})

const runtimeOf = ({ runtimeId, workspaceId }: { runtimeId: string | null; workspaceId: string }, context: Context) =>
  runtimeId ? context.find(readRuntimes, runtimeId) : cloudRuntimeOf(workspaceId)

builder.objectFields(AgentRef, (t) => ({
  runtime: t.field({ type: RuntimeRef, ...inspected('Where its tasks run.', runtimeOf) }),
  runtimeMode: t.field({
    type: RuntimeMode,
    ...inspected('The kind of its runtime.', ({ runtimeId }) => (runtimeId ? 'LOCAL' : 'CLOUD')),
  }),
}))

builder.objectField(TaskRef, 'runtime', (t) =>
  t.field({
    description: "Where it runs; until it has, its agent's. Null for an end user, and once the runtime is deleted.",
    type: RuntimeRef,
    nullable: true,
    resolve: (task, _args, context) =>
      context.forMembers(async () =>
        runtimeOf(task.runCount > 0 ? task : await context.get(readNamedAgents, task.agentId), context),
      ),
  }),
)

builder.queryField('runtimes', (t) =>
  t.field({
    description: "A workspace's CLOUD runtime, then its LOCAL ones, oldest first.",
    type: [RuntimeRef],
    args: workspaceArg,
    resolve: async (_root, { workspaceId }, context) =>
      context.many(
        readRuntimesOfWorkspaces,
        'workspaceId',
        (await context.actor.enter(context.core.db, workspaceId)).workspaceId,
      ),
  }),
)

const CreateRuntimeInput = inputOf('CreateRuntimeInput', 'A new LOCAL runtime.', (t) => ({
  workspaceId: t.id({ description: workspaceIdDescription }),
  name: t.string({ description: 'For people to tell it by.', required: true }),
  idempotencyKey: t.string({ description: aboutSecretKey }),
}))

const CreateRuntimePayload = objectOf<{ runtime: Runtime; secret: string }>(
  'CreateRuntimePayload',
  'A new runtime and its token.',
  (t) => ({
    runtime: t.expose('runtime', { description: 'The runtime.', type: RuntimeRef }),
    secret: t.exposeString('secret', {
      description: "The runtime token, shown once. It can claim and report this runtime's tasks and nothing else.",
    }),
  }),
)

inputField('createRuntime', 'For admins.', { input: CreateRuntimeInput, payload: CreateRuntimePayload }, createRuntime)
deleteField('deleteRuntime', 'For admins. Ends its token. A CONFLICT while an agent uses it.', deleteRuntime)
