import { isAdmin } from '../../access/rules.js'
import { readFirings, readLastFirings, readTriggers, readTriggersOfAgents } from '../../automation/triggers/reads.js'
import type { Trigger } from '../../automation/triggers/tables.js'
import { createTrigger, deleteTrigger, updateTrigger } from '../../automation/triggers/triggers.js'
import { readTasks } from '../../sessions/tasks/reads.js'
import { builder, enumOf } from '../builder.js'
import { agentLink, time } from './fields.js'
import { nodeOf } from './node.js'
import { deleteField, inputField, payloadOf, updateField } from './payloads.js'
import { AgentRef, TaskRef } from './refs.js'
import { inputOf, objectOf } from './types.js'

const described = {
  name: 'Unique in its agent, whatever the case. It is the title of its sessions.',
  kind: 'What fires it.',
  prompt: "The prompt of its tasks. A webhook's body is added below it, marked as data.",
  cron: 'For CRON: five fields, or a name such as `@daily`.',
  timezone: 'For CRON: an IANA name such as `Europe/Paris`. Default: `UTC`.',
}

const TriggerKind = enumOf('TriggerKind', 'The kinds of trigger.', {
  CRON: 'Fires on a schedule.',
  WEBHOOK: 'Fires when its URL gets a POST.',
})

const TriggerRef = nodeOf<Trigger>('Trigger', 'trigger', readTriggers, {
  description: 'Creates a task on a schedule or when its URL is called. It acts as the token that last changed it.',
  fields: (t) => ({
    agent: t.field(agentLink('The agent that gets its tasks.')),
    name: t.exposeString('name', { description: described.name }),
    kind: t.expose('kind', { description: described.kind, type: TriggerKind }),
    prompt: t.exposeString('prompt', { description: described.prompt }),
    cron: t.exposeString('cron', { description: described.cron, nullable: true }),
    timezone: t.exposeString('timezone', { description: described.timezone, nullable: true }),
    nextRunAt: t.field({
      description: 'Its next tick. Null for WEBHOOK, and while it is disabled.',
      type: 'DateTime',
      nullable: true,
      resolve: ({ enabled, nextRunAt }) => (enabled ? nextRunAt : null),
    }),
    updatedAt: t.expose('updatedAt', time('When it was last changed.')),
    enabled: t.exposeBoolean('enabled', {
      description: "Also turns false once the token that last changed it ends, or loses an admin's rights.",
    }),
    lastTask: t.field({
      description: 'The newest of its tasks whose session is still there.',
      type: TaskRef,
      nullable: true,
      resolve: async ({ id }, _args, context) =>
        context.find(readTasks, (await context.find(readLastFirings, id))?.taskId),
    }),
  }),
})

builder.objectField(TaskRef, 'trigger', (t) =>
  t.field({
    description: 'What created it. Null for all but admins, and once the trigger is deleted.',
    type: TriggerRef,
    nullable: true,
    resolve: async ({ id, source }, _args, context) =>
      source === 'TRIGGER' ? context.find(readTriggers, (await context.find(readFirings, id))?.triggerId) : null,
  }),
)

builder.objectField(AgentRef, 'triggers', (t) =>
  t.field({
    description: 'Oldest first. Null for all but admins.',
    type: [TriggerRef],
    nullable: true,
    resolve: ({ id, workspaceId }, _args, context) => {
      const standing = context.actor.standing(workspaceId)
      return standing && isAdmin(standing) ? context.many(readTriggersOfAgents, 'agentId', id) : null
    },
  }),
)

const CreateTriggerInput = inputOf('CreateTriggerInput', 'A new trigger.', (t) => ({
  agentId: t.id({ description: 'The agent that gets its tasks.', required: true }),
  name: t.string({ description: described.name, required: true }),
  kind: t.field({ description: described.kind, type: TriggerKind, required: true }),
  prompt: t.string({ description: described.prompt, required: true }),
  cron: t.string({ description: described.cron }),
  timezone: t.string({ description: described.timezone }),
}))

const UpdateTriggerInput = inputOf(
  'UpdateTriggerInput',
  'Changes to a trigger. What is left out stays as it is.',
  (t) => ({
    name: t.string({ description: described.name }),
    prompt: t.string({ description: described.prompt }),
    cron: t.string({ description: described.cron }),
    timezone: t.string({ description: described.timezone }),
    enabled: t.boolean({ description: 'Whether it fires. Ticks that pass while it is disabled are not made up.' }),
    ifUpdatedAt: t.field({ description: "CONFLICT unless this is still the trigger's `updatedAt`.", type: 'DateTime' }),
  }),
)

const CreateTriggerPayload = objectOf<{ trigger: Trigger; url: string | null }>(
  'CreateTriggerPayload',
  'A new trigger and its URL.',
  (t) => ({
    trigger: t.expose('trigger', { description: 'The trigger.', type: TriggerRef }),
    url: t.exposeString('url', {
      description: 'For WEBHOOK: the address to POST to. It holds a secret and is shown once.',
      nullable: true,
    }),
  }),
)

inputField('createTrigger', 'For admins.', { input: CreateTriggerInput, payload: CreateTriggerPayload }, createTrigger)
updateField(
  'updateTrigger',
  "For admins. The trigger then acts as the caller's token.",
  { input: UpdateTriggerInput, payload: payloadOf(TriggerRef, 'trigger') },
  updateTrigger,
)
deleteField('deleteTrigger', 'For admins. Its tasks go on, and their sessions stay.', deleteTrigger)
