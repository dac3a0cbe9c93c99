import { sql } from 'kysely'
import { partsReader } from '../access/reader.js'

/** Older tasks are left out, so that the figures cost the same however busy the agent is. */
export const tasksInStats = 1000

export interface VersionStats extends Record<'tasks' | 'failed' | 'up' | 'down', number> {
  id: string
  meanCostUsd: number | null
  medianSeconds: number | null
  p95Seconds: number | null
}

/** For versions that an admin has reached. */
export const readVersionStats = partsReader(
  (id) => sql<VersionStats>`
    select version.id, ended.*, rated.* from agent_versions version, lateral (
      select count(*)::int as tasks, count(*) filter (where status = 'FAILED')::int as failed,
        case when bool_and(priced is not false) then avg(coalesce(cost_usd, 0)) end as mean_cost_usd,
        percentile_cont(0.5) within group (order by seconds) filter (where status = 'COMPLETED') as median_seconds,
        percentile_cont(0.95) within group (order by seconds) filter (where status = 'COMPLETED') as p95_seconds
      from (
        select id, status from tasks where agent_version_id = version.id and completed_at is not null and source <> 'EVAL'
        order by completed_at desc limit ${tasksInStats}
      ) as task,
      lateral (select sum(cost_usd) as cost_usd, bool_and(cost_usd is not null) as priced from usage_records where task_id = task.id) as used,
      lateral (select extract(epoch from sum(ended_at - started_at))::float8 as seconds from runs where task_id = task.id) as worked
    ) as ended, lateral (
      select count(*) filter (where rating = 'UP')::int as up, count(*) filter (where rating = 'DOWN')::int as down
      from feedback where agent_version_id = version.id
    ) as rated
    where version.id = ${id}`,
)
