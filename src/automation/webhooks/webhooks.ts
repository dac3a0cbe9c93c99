import { z } from 'zod'
import type { Actor } from '../../access/actor.js'
import { checkAgentIds } from '../../access/agent-ids.js'
import { audit } from '../../access/audit.js'
import { announce } from '../../access/changes.js'
import { readerOf } from '../../access/reader.js'
import { refuseRepeat } from '../../access/request-keys.js'
import { authorize, isAdmin, requireAdmin } from '../../access/rules.js'
import { rotateSigningSecret } from '../../access/signing-secrets.js'
import type { Executor } from '../../db/executor.js'
import { databaseNow, query, takeTurns } from '../../db/query.js'
import type { Transaction } from '../../db/transaction.js'
import { checkUnchanged, laterUpdatedAt } from '../../db/updated-at.js'
import { unique } from '../../lib/collections.js'
import { found } from '../../lib/errors.js'
import { newId } from '../../lib/ids.js'
import { label, parseInput, withoutNulls } from '../../lib/input.js'
import { outboundUrl } from '../../lib/outbound/outbound.js'
import { newSigningSecret } from '../../lib/outbound/signature.js'
import type { WebhookCore } from './core.js'
import { type Webhook, webhookTopics } from './tables.js'

const columns = ['id', 'workspaceId', 'url', 'topics', 'agentIds', 'updatedAt'] as const
const webhooks = query.selectFrom('webhooks').select(columns)
const webhooksOf = (workspaceId: string) =>
  webhooks.where('workspaceId', '=', workspaceId).orderBy('createdAt').orderBy('id')

export const readWebhooks = readerOf(isAdmin, (id) => webhooks.where('id', '=', id))

export async function listWebhooks(db: Executor, actor: Actor, workspaceId?: string | null): Promise<Webhook[]> {
  const standing = await actor.enter(db, workspaceId)
  requireAdmin(standing)
  return db.all(webhooksOf(standing.workspaceId))
}

const webhookFields = z.object({
  url: outboundUrl,
  topics: z.array(z.enum(webhookTopics)).min(1, 'must name at least one topic').transform(unique),
  agentIds: z.array(z.string()).min(1, 'must name at least one agent').max(1000).transform(unique).nullish(),
})

const newWebhookInput = webhookFields.extend({ workspaceId: z.string().optional(), idempotencyKey: label.optional() })
const changesInput = webhookFields.extend({ ifUpdatedAt: z.date().nullable() }).partial()

async function reachToChange(tx: Transaction, actor: Actor, id: string) {
  const reached = await actor.reach(tx, await tx.first(webhooks.where('id', '=', id)), isAdmin, 'Webhook')
  authorize(reached[1], 'administer')
  return reached
}

export async function createWebhook(core: WebhookCore, actor: Actor, input: object) {
  const {
    workspaceId: named,
    url,
    topics,
    agentIds,
    idempotencyKey: key,
  } = parseInput(newWebhookInput, withoutNulls(input))
  const [id, secret] = [newId('webhook'), newSigningSecret()]
  return core.db.transaction(async (tx) => {
    const standing = await actor.enter(tx, named)
    authorize(standing, 'administer')
    await core.outbound.check('url', url)
    await refuseRepeat(tx, { userId: actor.userId, mutation: 'createWebhook', key, targetId: id })
    const { workspaceId } = standing
    if (agentIds) await checkAgentIds(tx, workspaceId, agentIds)
    // So that no creation slips past the limit.
    tx.write(takeTurns(`webhooks ${workspaceId}`))
    const others = await tx.all(webhooksOf(workspaceId))
    core.limits.webhooks.check(others.length + 1, "The number of the workspace's webhooks")

    const values = { id, workspaceId, url: url.href, topics, agentIds, sealedSecret: core.vault.seal(secret, id) }
    const webhook = await tx.one(
      query
        .insertInto('webhooks')
        .values({ ...values, createdAt: databaseNow })
        .returning(columns),
    )
    // The rest of a URL is often a secret of the receiver's.
    audit(tx, standing, 'createWebhook', id, { host: url.host })
    announce(tx, standing, { type: 'WEBHOOK', action: 'CREATED', id })
    return { webhook, secret }
  })
}

/** Deliveries that are still pending go to the new URL. */
export async function updateWebhook(core: WebhookCore, actor: Actor, id: string, input: object): Promise<Webhook> {
  const { ifUpdatedAt, ...changes } = parseInput(changesInput, input)
  const { url, topics, agentIds } = changes
  return core.db.transaction(async (tx) => {
    const [, standing] = await reachToChange(tx, actor, id)
    const before = found(await tx.first(webhooks.where('id', '=', id).forNoKeyUpdate()), 'Webhook')
    checkUnchanged(before, ifUpdatedAt, 'webhook')
    if (url) await core.outbound.check('url', url)
    // One that the webhook already names may have been deleted since.
    const added = agentIds?.filter((agentId) => !before.agentIds?.includes(agentId))
    if (added) await checkAgentIds(tx, standing.workspaceId, added)
    audit(tx, standing, 'updateWebhook', id, { fields: Object.keys(changes), ...(url && { host: url.host }) })
    announce(tx, standing, { type: 'WEBHOOK', action: 'UPDATED', id })
    const update = query.updateTable('webhooks').set({ url: url?.href, topics, agentIds, updatedAt: laterUpdatedAt })
    return found(await tx.first(update.where('id', '=', id).returning(columns)), 'Webhook')
  })
}

export function rotateWebhookSecret({ db, vault }: WebhookCore, actor: Actor, id: string): Promise<string> {
  return db.transaction(async (tx) => {
    const [, standing] = await reachToChange(tx, actor, id)
    return rotateSigningSecret(tx, vault, standing, 'webhooks', id)
  })
}

export function deleteWebhook({ db }: WebhookCore, actor: Actor, id: string): Promise<void> {
  return db.transaction(async (tx) => {
    const [webhook, standing] = await reachToChange(tx, actor, id)
    found(await tx.first(query.deleteFrom('webhooks').where('id', '=', id).returning('id')), 'Webhook')
    audit(tx, standing, 'deleteWebhook', id, { host: new URL(webhook.url).host })
    announce(tx, standing, { type: 'WEBHOOK', action: 'DELETED', id })
  }, 'patient')
}
