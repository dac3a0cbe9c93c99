import { sql } from 'kysely'
import type { Actor, Standing } from '../../access/actor.js'
import { sessionsSeenBy } from '../../access/rules.js'
import type { Database } from '../../db/database.js'
import { unique } from '../../lib/collections.js'
import { badInput } from '../../lib/errors.js'
import { isBlank } from '../../lib/text.js'
import type { Task, TaskStatus } from '../tables.js'
import { hasEnded, readTasks } from './reads.js'
import { catchUp } from './search-index.js'
import { parseTaskQuery, type TaskQuery } from './search-terms.js'

export const defaultTasksFound = 20
export const mostTasksFound = 200
export const longestTaskQuery = 2000
/** Of each kind of match, the newest this many that the caller may see are ranked. */
const mostRanked = 500

interface TaskSearch {
  query: string
  workspaceId?: string | null
  agentId?: string | null
  status?: readonly TaskStatus[] | null
  first?: number | null
}

/** The index knows only how a task ended, so an unfinished one's status is read from the task. */
function statusIn(statuses: TaskSearch['status'], workspaceId: string) {
  if (!statuses) return sql`true`
  if (statuses.every(hasEnded)) return sql`ended_as = any(${statuses})`
  return sql`(ended_as = any(${statuses}) or ended_as is null and task_id in (
    select id from tasks
    where agent_id = any(array(select id from agents where workspace_id = ${workspaceId}))
      and completed_at is null and status = any(${statuses})
  ))`
}

/**
 * The index stands in for `sessions` in the rule. It is written so that only one plan is open: the subquery hides how
 * common the words are, which keeps to the index of terms, and `coalesce` keeps the join outer, so that is read once.
 */
const bestOfTier = (standing: Standing, search: TaskSearch, query: TaskQuery, tier: string, count: number) =>
  sql<{ id: string }>`
    select task_id as id from (
      select task_id, sessions.created_at
      from task_search as sessions left join agents on agents.id = sessions.agent_id
      where terms @@ (select ${tier}::tsquery) and coalesce(${sessionsSeenBy(standing)}, false)
        and ${search.agentId == null ? sql`true` : sql`sessions.agent_id = ${search.agentId}`}
        and ${statusIn(search.status, standing.workspaceId)}
      order by sessions.created_at desc, task_id desc limit ${mostRanked}
    ) as newest, lateral (select terms from task_search where task_id = newest.task_id limit 1) as own
    order by terms @@ ${query.phrase}::tsquery desc, terms @@ ${query.inPrompt}::tsquery desc, created_at desc, task_id desc
    limit ${count}`

export async function searchTasks(db: Database, actor: Actor, search: TaskSearch): Promise<Task[]> {
  const count = search.first ?? defaultTasksFound
  if (count < 0 || count > mostTasksFound) throw badInput('first', `must be from 0 to ${mostTasksFound}`)
  if (search.query.length > longestTaskQuery) throw badInput('query', `may be ${longestTaskQuery} characters at most`)
  const standing = await actor.enter(db, search.workspaceId)
  if (isBlank(search.query) || count === 0) return []

  await catchUp(db, standing.workspaceId)
  const query = parseTaskQuery(standing.workspaceId, search.query)
  const ids: string[] = []
  for (const tier of query.tiers) {
    if (ids.length === count) break
    const found = await db.all(bestOfTier(standing, search, query, tier, count - ids.length))
    ids.push(...found.map(({ id }) => id))
  }
  // The index may be a moment behind, so the tasks themselves have the last word on who sees them and on their status.
  const tasks = new Map((await readTasks(db, actor, ids)).map((task) => [task.id, task]))
  return unique(ids)
    .flatMap((id) => tasks.get(id) ?? [])
    .filter(({ status }) => search.status?.includes(status) ?? true)
}
