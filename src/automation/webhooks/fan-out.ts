import { randomUUID } from 'node:crypto'
import { sql } from 'kysely'
import { changed } from '../../access/changes.js'
import { query } from '../../db/query.js'
import type { Transaction } from '../../db/transaction.js'
import type { Job } from '../../jobs/jobs.js'
import { newId } from '../../lib/ids.js'
import type { WebhookCore } from './core.js'

/** Under the webhook's lock: gives it a new job, which makes any earlier one stale. */
export function scheduleSending({ jobs }: WebhookCore, tx: Transaction, webhookId: string, afterSeconds = 0): void {
  const jobId = randomUUID()
  const sending = afterSeconds === 0
  tx.write(query.updateTable('webhooks').set({ jobId, sending }).where('id', '=', webhookId))
  jobs.send(tx, 'webhook', { webhookId }, { id: jobId, afterSeconds: sending ? undefined : afterSeconds })
}

/** Makes one delivery of a notice for each webhook that wanted it at the time, however often the job runs. */
export function fanOut(core: WebhookCore, { id: noticeId }: Job<'notice'>): Promise<void> {
  return core.db.transaction(async (tx) => {
    // An erasure may have rewritten the job since it was fetched.
    const stored = await tx.first(sql<Pick<Job<'notice'>, 'data'>>`
      select data from pgboss.job where name = 'notice' and id = ${noticeId} for share`)
    if (!stored) return
    const { workspaceId, agentId, taskId, ownerId = null, topic, timestamp, body } = stored.data
    // The lock keeps a job that is at work from going to rest without having seen the new row.
    const webhooks = await tx.all(sql<{ id: string; sending: boolean }>`
      select id, sending from webhooks
      where workspace_id = ${workspaceId} and created_at <= ${timestamp} and ${topic} = any(topics)
        and (agent_ids is null or ${agentId} = any(agent_ids))
      order by id for no key update`)
    for (const { id: webhookId, sending } of webhooks) {
      tx.write(sql`
        insert into webhook_deliveries (id, webhook_id, workspace_id, notice_id, task_id, owner_id, topic, body, next_attempt_at)
        values (${newId('webhookDelivery')}, ${webhookId}, ${workspaceId}, ${noticeId}, ${taskId}, ${ownerId}, ${topic}, ${body}, now())
        on conflict do nothing`)
      tx.signal(changed, { workspaceId, type: 'WEBHOOK', action: 'UPDATED', id: webhookId })
      if (!sending) scheduleSending(core, tx, webhookId)
    }
  })
}
