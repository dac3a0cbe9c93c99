import { type RawBuilder, sql } from 'kysely'
import { readerOf } from '../../access/reader.js'
import { isAdmin } from '../../access/rules.js'
import { byCreation, type Listing } from '../../db/paging.js'
import { query } from '../../db/query.js'
import type { Transaction } from '../../db/transaction.js'
import type { WebhookDelivery } from './tables.js'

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

const withoutUserData = (body: RawBuilder<unknown>) =>
  sql`jsonb_set(jsonb_set((${body})::jsonb, '{data,metadata}', 'null'), '{data,issueKey}', 'null')::text`

/** Notices of a user's tasks that have yet to be delivered still are, with nothing but ids. */
export function anonymiseNotices(tx: Transaction, workspaceId: string, ownerId: string): void {
  // The jobs first, since each becomes deliveries.
  tx.write(sql`
    update pgboss.job set data = data - 'ownerId' || jsonb_build_object('body', ${withoutUserData(sql`data ->> 'body'`)})
    where name = 'notice' and data ->> 'ownerId' = ${ownerId}`)
  tx.write(sql`
    update webhook_deliveries set owner_id = null, body = ${withoutUserData(sql`body`)}
    where webhook_id in (select id from webhooks where workspace_id = ${workspaceId}) and owner_id = ${ownerId}`)
}
