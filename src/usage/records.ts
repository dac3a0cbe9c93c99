import { sql } from 'kysely'
import type { Actor } from '../access/actor.js'
import type { Executor, Statement } from '../db/executor.js'
import { query } from '../db/query.js'
import type { Usage } from '../models/provider.js'
import type { UsageRecord } from './tables.js'

export type UsageTotal = Usage & { costUsd: number | null }

/** `costUsd` is null as soon as one call has no price. The others' cost is still known. */
export type UsageSum = UsageTotal & Record<'knownCostUsd' | 'unpricedCalls' | 'assumedCostUsd' | 'webSearches', number>

/** One value for each of the four counts of tokens. */
export const perCount = <Value>(valueFor: (count: keyof Usage) => Value) => ({
  inputTokens: valueFor('inputTokens'),
  outputTokens: valueFor('outputTokens'),
  cacheReadTokens: valueFor('cacheReadTokens'),
  cacheWriteTokens: valueFor('cacheWriteTokens'),
})

export const noUsage: UsageSum = {
  ...perCount(() => 0),
  costUsd: 0,
  knownCostUsd: 0,
  unpricedCalls: 0,
  assumedCostUsd: 0,
  webSearches: 0,
}

/** Recording the same call twice does no harm. */
export function insertUsage(record: UsageRecord): Statement<unknown> {
  const insert = query
    .insertInto('usageRecords')
    .values(record)
    .onConflict((conflict) => conflict.doNothing())
  if (!record.costUsd && !record.assumedUsd) return insert
  return sql`
    with recorded as (${insert.returning(['workspaceId', 'userId', 'costUsd', 'assumedUsd'])}), daily as (
      insert into daily_spend (user_id, day, cost_usd)
      select id, ${today}, coalesce(cost_usd, assumed_usd) from recorded,
        lateral (select id from users where id = user_id and end_user_id is not null for key share) as end_user
      on conflict (user_id) do update
      set day = excluded.day, cost_usd = excluded.cost_usd + case when daily_spend.day = excluded.day then daily_spend.cost_usd else 0 end
      where excluded.day >= daily_spend.day
    )
    insert into monthly_spend (workspace_id, month, part, cost_usd)
    select workspace_id, ${thisMonth}, pg_backend_pid() % 64, coalesce(cost_usd, assumed_usd) from recorded
    on conflict (workspace_id, month, part) do update set cost_usd = monthly_spend.cost_usd + excluded.cost_usd`
}

export const today = sql`(now() at time zone 'UTC')::date`
export const thisMonth = sql`date_trunc('month', now() at time zone 'UTC')::date`

export const usageSums = sql`
  sum(input_tokens) as input_tokens, sum(output_tokens) as output_tokens,
  sum(cache_read_tokens) as cache_read_tokens, sum(cache_write_tokens) as cache_write_tokens,
  case when bool_and(cost_usd is not null) then sum(cost_usd) end as cost_usd,
  coalesce(sum(cost_usd), 0) as known_cost_usd, (count(*) - count(cost_usd))::int as unpriced_calls,
  coalesce(sum(assumed_usd), 0) as assumed_cost_usd, sum(web_searches)::int as web_searches`

/** For messages, tasks or sessions that the actor has reached. What they delegated is included. */
const totalsBy = (column: 'id' | 'taskId' | 'sessionId') => (db: Executor, _actor: Actor, ids: readonly string[]) =>
  db.all(sql<UsageSum & { id: string }>`
    select owner as id, ${usageSums} from (
      select ${sql.ref(column)} as owner, * from usage_records where ${sql.ref(column)} = any(${ids})
      union all
      select owner, usage_records.* from usage_records, unnest(charged_above) as owner
      where charged_above && ${ids}::text[] and owner = any(${ids})
    ) as charged group by 1`)

export const readUsageOfMessages = totalsBy('id')
export const readUsageOfTasks = totalsBy('taskId')
export const readUsageOfSessions = totalsBy('sessionId')
