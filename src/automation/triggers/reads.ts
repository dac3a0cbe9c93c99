import { sql } from 'kysely'
import { partsReader, readerOf } from '../../access/reader.js'
import { isAdmin } from '../../access/rules.js'
import { query } from '../../db/query.js'
import type { Transaction } from '../../db/transaction.js'
import type { Trigger } from './tables.js'

/** Reads `triggers`. The token that last changed it has not ended, and its user and its makers are all admins. */
export const backedByAdmin = sql<boolean>`exists (
  select from tokens
  where tokens.id = triggers.token_id and hash = triggers.token_hash
    and revoked_at is null and (expires_at is null or expires_at > now())
    and (capped_by || tokens.user_id) <@ array(
      select members.user_id from members
      where members.workspace_id = triggers.workspace_id and role in ('ADMIN', 'OWNER')
    )
)`

/** A token expires with no write, so `enabled` is worked out at each read. */
export const triggers = query
  .selectFrom('triggers')
  .select(['id', 'workspaceId', 'agentId', 'name', 'kind', 'prompt', 'cron', 'timezone', 'nextRunAt', 'tokenId'])
  .select('updatedAt')
  .select(sql<boolean>`enabled and ${backedByAdmin}`.as('enabled'))
  .where(sql<boolean>`exists (select from agents where agents.id = agent_id and deleted_at is null)`)

export const readTriggers = readerOf(isAdmin, (id) => triggers.where('id', '=', id))

export const readTriggersOfAgents = readerOf(isAdmin, (agentId) =>
  triggers.where('agentId', '=', agentId).orderBy('createdAt').orderBy('id'),
)

export const readFirings = partsReader((id) =>
  query.selectFrom('firings').select(['taskId as id', 'triggerId']).where('taskId', '=', id),
)

export const readLastFirings = partsReader(
  (id) => sql<{ id: string; taskId: string | null }>`
    select id, (
      select task_id from firings where trigger_id = triggers.id order by created_at desc, task_id desc limit 1
    ) as task_id from triggers where id = ${id}`,
)

/** `now` is the transaction's start, from which pg-boss counts a job's delay. */
export type LockedTrigger = Trigger & { now: Date }

/** Whatever fires or changes a trigger takes turns here. */
export function lockTrigger(tx: Transaction, id: string): Promise<LockedTrigger | undefined> {
  // Two statements, because one would read the token and the members as they were before its wait for the lock.
  tx.write(query.selectFrom('triggers').select('id').where('id', '=', id).forNoKeyUpdate())
  return tx.first(triggers.select(sql<Date>`date_trunc('milliseconds', now())`.as('now')).where('id', '=', id))
}
