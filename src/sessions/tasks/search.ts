import { sql } from 'kysely'
import type { Actor, Standing } from '../../access/actor.js'
import { agentsSeenBy, isAdmin, isMember, sessionsSeenBy } from '../../access/rules.js'
import type { Database } from '../../db/database.js'
import { unique } from '../../lib/collections.js'
import { badInput } from '../../lib/errors.js'
import { isBlank } from '../../lib/text.js'
import type { Task, TaskStatus } from '../tables.js'
import { hasEnded, readTasks } from './reads.js'
import { catchUp } from './search-index.js'
import { parseTaskQuery, periodQuery, type Scope, scopeQuery, type TaskQuery } from './search-terms.js'

export const defaultTasksFound = 20
export const mostTasksFound = 200
export const longestTaskQuery = 2000
/** Of each kind of match, the newest this many that the caller may see are ranked. */
const mostRanked = mostTasksFound
/** An index of terms has no order. With more matches than this, the newest are sought among the latest tasks first. */
const fewMatches = 2000
const latestCounts = [2000, 8000, 32_000]
const mostAgentsNamed = 50

interface TaskSearch {
  query: string
  workspaceId?: string | null
  agentId?: string | null
  status?: readonly TaskStatus[] | null
  first?: number | null
}

/** The index knows only how a task ended, so an unfinished one's status is read from the task. */
function statusIn(statuses: TaskSearch['status'], workspaceId: string) {
  if (!statuses || statuses.every(hasEnded)) return sql`true`
  return sql`(ended_as is not null or task_id in (
    select id from tasks
    where agent_id = any(array(select id from agents where workspace_id = ${workspaceId}))
      and completed_at is null and status = any(${statuses})
  ))`
}

/** Lets the index skip what the caller cannot see. It must keep all that `sessionsSeenBy` does, which decides. */
async function mayBeSeenBy(db: Database, standing: Standing): Promise<Scope['seenBy']> {
  const { userId: ownerId, workspaceId } = standing
  if (isAdmin(standing)) return undefined
  if (!isMember(standing)) return { ownerId, sharedIn: [] }
  const agents = await db.all(sql<{ id: string }>`
    select id from agents where workspace_id = ${workspaceId} and ${agentsSeenBy(standing)} limit ${mostAgentsNamed + 1}`)
  return { ownerId, sharedIn: agents.length > mostAgentsNamed ? [workspaceId] : agents.map(({ id }) => id) }
}

/**
 * The best of the tasks that have these terms, and how many have them, up to `most`. The index stands in for `sessions`
 * in the rule. Only one plan is left open: the subquery hides how common the words are, which keeps to the index of
 * terms, and `coalesce` keeps the join outer, so that index is read once.
 */
const ranking = (standing: Standing, search: TaskSearch, query: TaskQuery) => (terms: string, most?: number) =>
  sql<{ id: string; matches: number }>`
    with matching as materialized (
      select task_id, sessions.created_at
      from task_search as sessions left join agents on agents.id = sessions.agent_id
      where terms @@ (select ${terms}::tsquery) and coalesce(${sessionsSeenBy(standing)}, false)
        and ${statusIn(search.status, standing.workspaceId)}
    ), newest as (
      select * from (select * from matching limit ${most ?? null}) as taken
      order by created_at desc, task_id desc limit ${mostRanked}
    )
    select task_id as id, (select count(*)::int from (select from matching limit ${fewMatches}) as counted) as matches
    from newest, lateral (select terms from task_search where task_id = newest.task_id limit 1) as own
    order by terms @@ ${query.phrase}::tsquery desc, terms @@ ${query.inPrompt}::tsquery desc, created_at desc, task_id desc`

async function bestWith(db: Database, workspaceId: string, rank: ReturnType<typeof ranking>, terms: string) {
  const some = await db.all(rank(terms, fewMatches))
  if ((some[0]?.matches ?? 0) < fewMatches) return some
  for (const count of latestCounts) {
    const times = sql`select created_at from tasks where workspace_id = ${workspaceId} order by created_at desc`
    const { from, to } = await db.one(sql<{ from: Date | null; to: Date }>`
      select (${times} offset ${count} limit 1) as from, (${times} limit 1) as to`)
    if (!from) break
    const latest = await db.all(rank(`${terms} & ${periodQuery(workspaceId, from, to)}`))
    if (latest.length === mostRanked) return latest
  }
  return db.all(rank(terms))
}

export async function searchTasks(db: Database, actor: Actor, search: TaskSearch): Promise<Task[]> {
  const count = search.first ?? defaultTasksFound
  if (count < 0 || count > mostTasksFound) throw badInput('first', `must be from 0 to ${mostTasksFound}`)
  if (search.query.length > longestTaskQuery) throw badInput('query', `may be ${longestTaskQuery} characters at most`)
  const standing = await actor.enter(db, search.workspaceId)
  if (isBlank(search.query) || count === 0 || search.status?.length === 0) return []

  const { workspaceId } = standing
  await catchUp(db, workspaceId)
  const query = parseTaskQuery(search.query)
  const scope = scopeQuery({
    workspaceId,
    agentId: search.agentId,
    endedAs: search.status ? unique(search.status.map((status) => (hasEnded(status) ? status : null))) : undefined,
    seenBy: await mayBeSeenBy(db, standing),
  })
  const rank = ranking(standing, search, query)
  const ids: string[] = []
  for (const tier of query.tiers) {
    if (ids.length === count) break
    const found = await bestWith(db, workspaceId, rank, `${scope} & ${tier}`)
    ids.push(...found.slice(0, count - ids.length).map(({ id }) => id))
  }
  // The index may be a moment behind, so the tasks themselves have the last word on who sees them and on their status.
  const tasks = new Map((await readTasks(db, actor, ids)).map((task) => [task.id, task]))
  return unique(ids)
    .flatMap((id) => tasks.get(id) ?? [])
    .filter(({ status }) => search.status?.includes(status) ?? true)
}
