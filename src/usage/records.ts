import { type Insertable, sql } from 'kysely'
import type { Actor } from '../access/actor.js'
import type { Database } from '../db/database.js'
import type { Statement } from '../db/executor.js'
import { query, type Tables } from '../db/query.js'
import type { Usage } from '../models/provider.js'

export type UsageRecord = Insertable<Tables['usageRecords']>
export type UsageTotal = Usage & { costUsd: number | null }

export const noUsage: UsageTotal = {
  inputTokens: 0,
  outputTokens: 0,
  cacheReadTokens: 0,
  cacheWriteTokens: 0,
  costUsd: 0,
}

/** Recording the same call twice does no harm. */
export function insertUsage(record: UsageRecord): Statement<unknown> {
  const insert = query
    .insertInto('usageRecords')
    .values(record)
    .onConflict((conflict) => conflict.doNothing())
  if (!record.costUsd) return insert
  return sql`
    with recorded as (${insert.returning(['workspaceId', 'costUsd'])})
    insert into monthly_spend (workspace_id, month, part, cost_usd)
    select workspace_id, ${thisMonth}, pg_backend_pid() % 64, cost_usd from recorded
    on conflict (workspace_id, month, part) do update set cost_usd = monthly_spend.cost_usd + excluded.cost_usd`
}

export const thisMonth = sql`date_trunc('month', now() at time zone 'UTC')::date`

export const usageSums = sql`
  sum(input_tokens) as input_tokens, sum(output_tokens) as output_tokens,
  sum(cache_read_tokens) as cache_read_tokens, sum(cache_write_tokens) as cache_write_tokens,
  case when bool_and(cost_usd is not null) then sum(cost_usd) end as cost_usd`

/** For messages, tasks or sessions that the actor has reached. What they delegated is included. */
const totalsBy = (column: 'id' | 'taskId' | 'sessionId') => (db: Database, _actor: Actor, ids: readonly string[]) =>
  db.all(sql<UsageTotal & { id: string }>`
    select owner as id, ${usageSums} from (
      select ${sql.ref(column)} as owner, * from usage_records where ${sql.ref(column)} = any(${ids})
      union all
      select owner, usage_records.* from usage_records, unnest(charged_above) as owner
      where charged_above && ${ids}::text[] and owner = any(${ids})
    ) as charged group by 1`)

export const readUsageOfMessages = totalsBy('id')
export const readUsageOfTasks = totalsBy('taskId')
export const readUsageOfSessions = totalsBy('sessionId')
