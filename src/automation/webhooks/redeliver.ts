import { sql } from 'kysely'
import type { Actor } from '../../access/actor.js'
import { audit } from '../../access/audit.js'
import { announce } from '../../access/changes.js'
import { authorize, isAdmin } from '../../access/rules.js'
import { databaseNow, query } from '../../db/query.js'
import type { Transaction } from '../../db/transaction.js'
import { conflict, found } from '../../lib/errors.js'
import { type NoticeStatus, noticeBody } from '../../sessions/tasks/notices.js'
import type { WebhookCore } from './core.js'
import { readDeliveries } from './deliveries.js'
import { scheduleSending } from './fan-out.js'
import type { WebhookDelivery } from './tables.js'

const name = 'WebhookDelivery'

/** A settled delivery keeps no body, so that nothing of a session outlasts its deletion. */
async function rebuildBody(tx: Transaction, { taskId, topic, createdAt }: WebhookDelivery): Promise<string> {
  const task = await tx.first(
    query
      .selectFrom('tasks')
      .select(['workspaceId', 'agentId', 'sessionId', 'source', 'issueKey', 'metadata', 'errorCode', 'completedAt'])
      .where('id', '=', taskId),
  )
  if (!task) throw conflict("The task's session has been deleted, so this delivery cannot be sent again.")
  const status = topic.slice('TASK_'.length) as NoticeStatus
  const happenedAt = (status !== 'WAITING' && task.completedAt) || createdAt
  const errorCode = status === 'FAILED' ? task.errorCode : null
  return noticeBody({ ...task, taskId, status, errorCode }, happenedAt.toISOString())
}

/** Makes a delivery due now. It keeps its id, by which a receiver knows a repeat. */
export function redeliverWebhook(core: WebhookCore, actor: Actor, id: string): Promise<WebhookDelivery> {
  return core.db.transaction(async (tx) => {
    const row = await tx.first(query.selectFrom('webhookDeliveries').selectAll().where('id', '=', id))
    const [delivery, standing] = await actor.reach(tx, row, isAdmin, name)
    authorize(standing, 'administer')
    const { webhookId } = delivery
    const locked = query.selectFrom('webhooks').select('sending').where('id', '=', webhookId).forNoKeyUpdate()
    const { sending } = found(await tx.first(locked), name)
    const body = delivery.body ?? (await rebuildBody(tx, delivery))
    tx.write(sql`
      update webhook_deliveries set body = ${body}, next_attempt_at = ${databaseNow}, delivered_at = null
      where id = ${id}`)
    if (!sending) scheduleSending(core, tx, webhookId)
    audit(tx, standing, 'redeliverWebhook', id, { webhookId })
    announce(tx, standing, { type: 'WEBHOOK', action: 'UPDATED', id: webhookId })
    return found((await readDeliveries(tx, actor, [id]))[0], name)
  })
}
