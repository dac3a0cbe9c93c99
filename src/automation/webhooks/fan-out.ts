import { randomUUID } from 'node:crypto'
import { sql } from 'kysely'
import { changed } from '../../access/changes.js'
import { query } from '../../db/query.js'
import { gathering, type Transaction } from '../../db/transaction.js'
import { sharedAs } from '../../db/views.js'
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

/** Once for each webhook, however many notices share the transaction. */
const announceLater = gathering<{ core: WebhookCore; workspaceId: string; webhookId: string; sending: boolean }>(
  async (tx, all) => {
    for (const [id, { core, workspaceId, sending }] of new Map(all.map((one) => [one.webhookId, one]))) {
      tx.signal(changed, { workspaceId, type: 'WEBHOOK', action: 'UPDATED', id })
      if (!sending) scheduleSending(core, tx, id)
    }
  },
)

/** Makes one delivery of a notice for each webhook that wanted it at the time, however often the job runs. */
export function fanOut(core: WebhookCore, { id: noticeId, data }: Job<'notice'>): Promise<void> {
  const deliver = async (tx: Transaction) => {
    const { workspaceId, agentId, topic, timestamp } = data
    const [stored, webhooks] = await Promise.all([
      // An erasure may have rewritten the job since it was fetched.
      tx.first(sql<Pick<Job<'notice'>, 'data'>>`
        select data from pgboss.job where name = 'notice' and id = ${noticeId} for share`),
      // The lock keeps a job that is at work from going to rest without having seen the new row.
      tx.all(sql<{ id: string; sending: boolean }>`
        select id, sending from webhooks
        where workspace_id = ${workspaceId} and created_at <= ${timestamp} and ${topic} = any(topics)
          and (agent_ids is null or ${agentId} = any(agent_ids))
        order by id for no key update`),
    ])
    if (!stored) return
    const { taskId, ownerId = null, body } = stored.data
    for (const { id: webhookId, sending } of webhooks) {
      tx.write(sql`
        insert into webhook_deliveries (id, webhook_id, workspace_id, notice_id, task_id, owner_id, topic, body, next_attempt_at)
        values (${newId('webhookDelivery')}, ${webhookId}, ${workspaceId}, ${noticeId}, ${taskId}, ${ownerId}, ${topic}, ${body}, now())
        on conflict do nothing`)
      announceLater(tx, { core, workspaceId, webhookId, sending })
    }
  }
  return sharedAs(core.db, `notices of ${data.workspaceId}`).grouped(undefined, deliver, 'background')
}
