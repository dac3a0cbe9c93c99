import { sql } from 'kysely'
import { readerOf } from '../../access/reader.js'
import { isAdmin } from '../../access/rules.js'
import type { Database } from '../../db/database.js'
import { byCreation, type Listing } from '../../db/paging.js'
import { query } from '../../db/query.js'
import type { WebhookDelivery } from './tables.js'

const keptDays = 30
const prunedAtOnce = 1000

const deliveries = query
  .selectFrom('webhookDeliveries')
  .select(['id', 'workspaceId', 'taskId', 'topic', 'attempts', 'lastStatusCode', 'lastError'])
  .select(['nextAttemptAt', 'deliveredAt', 'createdAt'])

export const readDeliveries = readerOf(isAdmin, (id) => deliveries.where('id', '=', id))

/** Whoever sees a webhook sees all of these. */
export const deliveriesOfWebhook: Listing<WebhookDelivery> = {
  order: byCreation('deliveries', 'desc'),
  rows: (webhookId) => deliveries.where('webhookId', '=', webhookId),
}

/** Forgets old deliveries that were delivered or given up. */
export async function pruneDeliveries(db: Database, signal: AbortSignal): Promise<void> {
  for (let pruned = prunedAtOnce; pruned === prunedAtOnce && !signal.aborted; ) {
    const rows = await db.upkeep.all(sql`
      delete from webhook_deliveries where id = any(array(
        select id from webhook_deliveries
        where next_attempt_at is null and created_at < now() - ${keptDays} * interval '1 day'
        order by created_at limit ${prunedAtOnce} for update skip locked
      ))
      returning id`)
    pruned = rows.length
  }
}
