import { deliveriesOfWebhook, readDeliveries } from '../../automation/webhooks/deliveries.js'
import { redeliverWebhook } from '../../automation/webhooks/redeliver.js'
import type { Webhook, WebhookDelivery } from '../../automation/webhooks/tables.js'
import {
  createWebhook,
  deleteWebhook,
  listWebhooks,
  readWebhooks,
  updateWebhook,
} from '../../automation/webhooks/webhooks.js'
import { readTasks } from '../../sessions/tasks/reads.js'
import { builder, enumOf } from '../builder.js'
import { paged, workspaceArg, workspaceIdDescription } from './connection.js'
import { optionalLink, optionalTime, time } from './fields.js'
import { nodeOf } from './node.js'
import { deleteField, inputField, payloadOf, updateField } from './payloads.js'
import { TaskRef } from './refs.js'
import { aboutSecretKey } from './secrets.js'
import { inputOf, objectOf } from './types.js'

const WebhookTopic = enumOf('WebhookTopic', 'What a webhook can hear of.', {
  TASK_COMPLETED: 'A task ended with an answer.',
  TASK_FAILED: 'A task ended with an error.',
  TASK_CANCELLED: 'A task was cancelled, or its session was deleted before it ended.',
  TASK_WAITING: "A task began to wait for an approval, a client tool's result, a callback or a task that it delegated.",
})

const DeliveryRef = nodeOf<WebhookDelivery>('WebhookDelivery', 'webhookDelivery', readDeliveries, {
  description: 'One notice to one webhook, with all its attempts. Its id is the `webhook-id` header.',
  fields: (t) => ({
    topic: t.expose('topic', { description: 'What happened.', type: WebhookTopic }),
    task: t.field(optionalLink(TaskRef, readTasks, 'taskId', 'What it happened to. Null once its session is deleted.')),
    attempts: t.exposeInt('attempts', { description: 'How many attempts have ended.' }),
    lastStatusCode: t.exposeInt('lastStatusCode', {
      description: "The HTTP status of the last attempt's answer, if one came.",
      nullable: true,
    }),
    lastError: t.exposeString('lastError', { description: 'Why the last attempt failed, if it did.', nullable: true }),
    nextAttemptAt: t.expose('nextAttemptAt', optionalTime('When it is due. Null once it is delivered or given up.')),
    deliveredAt: t.expose('deliveredAt', optionalTime('When the receiver answered with a 2xx.')),
    createdAt: t.expose('createdAt', time('When it was queued.')),
  }),
})

const WebhookRef = nodeOf<Webhook>('Webhook', 'webhook', readWebhooks, {
  description: "Tells a partner's server of tasks, signed as the Standard Webhooks specification says.",
  fields: (t) => ({
    url: t.exposeString('url', { description: 'Where it posts.' }),
    topics: t.expose('topics', { description: 'What it hears of.', type: [WebhookTopic] }),
    updatedAt: t.expose('updatedAt', time('When it was last changed.')),
    agentIds: t.exposeIDList('agentIds', { description: 'Whose tasks. Null means every agent.', nullable: true }),
    deliveries: t.field(
      paged(DeliveryRef, deliveriesOfWebhook, 'Newest first, for as long as RUNWIRE_DELIVERY_DAYS keeps them.'),
    ),
  }),
})

builder.queryField('webhooks', (t) =>
  t.field({
    description: 'For admins. Oldest first.',
    type: [WebhookRef],
    args: workspaceArg,
    resolve: (_root, { workspaceId }, { core, actor }) => listWebhooks(core.db, actor, workspaceId),
  }),
)

const about = { url: 'An http or https URL of a public host, with no password.', topics: 'What it is to hear of.' }

const CreateWebhookInput = inputOf('CreateWebhookInput', 'A new webhook.', (t) => ({
  workspaceId: t.id({ description: workspaceIdDescription }),
  url: t.string({ description: about.url, required: true }),
  topics: t.field({ description: about.topics, type: [WebhookTopic], required: true }),
  agentIds: t.idList({ description: 'Default: every agent.' }),
  idempotencyKey: t.string({ description: aboutSecretKey }),
}))

const UpdateWebhookInput = inputOf('UpdateWebhookInput', 'Changes to a webhook. What is left out stays.', (t) => ({
  url: t.string({ description: about.url }),
  topics: t.field({ description: about.topics, type: [WebhookTopic] }),
  agentIds: t.idList({ description: 'Null means every agent.' }),
  ifUpdatedAt: t.field({ description: "CONFLICT unless this is still the webhook's `updatedAt`.", type: 'DateTime' }),
}))

const CreateWebhookPayload = objectOf<{ webhook: Webhook; secret: string }>(
  'CreateWebhookPayload',
  'A new webhook and its secret.',
  (t) => ({
    webhook: t.expose('webhook', { description: 'The webhook.', type: WebhookRef }),
    secret: t.exposeString('secret', { description: 'Verifies its signatures. Shown once.' }),
  }),
)

inputField('createWebhook', 'For admins.', { input: CreateWebhookInput, payload: CreateWebhookPayload }, createWebhook)
updateField(
  'updateWebhook',
  'For admins. It keeps its secret, and pending deliveries go to the new URL.',
  { input: UpdateWebhookInput, payload: payloadOf(WebhookRef, 'webhook') },
  updateWebhook,
)

const DeliveryPayload = payloadOf(DeliveryRef, 'delivery')

builder.mutationField('redeliverWebhook', (t) =>
  t.field({
    description:
      'For admins. Sends a delivery again now, with the same `webhook-id`. A CONFLICT once its task is gone.',
    type: DeliveryPayload,
    args: { deliveryId: t.arg.id({ description: 'The delivery.', required: true }) },
    resolve: (_root, { deliveryId }, { core, actor }) => redeliverWebhook(core, actor, deliveryId),
  }),
)

deleteField('deleteWebhook', 'For admins. Its pending deliveries and its log go with it.', deleteWebhook)
