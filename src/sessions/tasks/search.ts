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
/** An index of terms has no order. So more matches than this are sought period by period, from the newest back. */
const fewMatches = 2000
/** How many tasks each period has. All the matches in a period are read, so none is longer than the last. */
const periodSizes = [1500, 4000, 8000]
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

/** From `from` to before `until`. The newest has no end, and the oldest no start. */
interface Period {
  from: Date | null
  until: Date | null
  /** What narrows the index to it. */
  terms: string | undefined
}

/** Divides a workspace's tasks by age, only as far back as it is asked to. */
function periodsOf(db: Database, workspaceId: string): (index: number) => Promise<Period> {
  const known: Period[] = []
  return async (index) => {
    if (known[index]) return known[index]
    const until = known[index - 1]?.from ?? null
    const times = sql`select created_at from tasks
      where workspace_id = ${workspaceId} and created_at < coalesce(${until}::timestamptz, 'infinity') order by created_at desc`
    const { from, to } = await db.one(sql<{ from: Date | null; to: Date }>`
      select (${times} offset ${periodSizes[index] ?? periodSizes.at(-1)} limit 1) as from, (${times} limit 1) as to`)
    known[index] = { from, until, terms: from ? periodQuery(workspaceId, from, to) : undefined }
    return known[index]
  }
}

/**
 * The newest of the first `most` tasks that have these terms, with the number of those. The index stands in for `sessions`
 * in the rule. Only one plan is left open: the subquery hides how common the words are, which keeps to the index of
 * terms, and `coalesce` keeps the join outer, so that index is read once.
 */
const matching = (standing: Standing, search: TaskSearch) => (terms: string, period?: Period, most?: number) =>
  sql<{ id: string; matches: number }>`
    select task_id as id, count(*) over ()::int as matches from (
      select task_id, sessions.created_at
      from task_search as sessions left join agents on agents.id = sessions.agent_id
      where task_terms(terms) @@ (select ${period?.terms ? `${terms} & ${period.terms}` : terms}::tsquery)
        and coalesce(sessions.created_at >= ${period?.from ?? null}::timestamptz, true)
        and coalesce(sessions.created_at < ${period?.until ?? null}::timestamptz, true)
        and coalesce(${sessionsSeenBy(standing)}, false) and ${statusIn(search.status, standing.workspaceId)}
      limit (select ${most ?? null}::int)
    ) as taken
    order by created_at desc, task_id desc limit ${mostRanked}`

function newestFinder(db: Database, standing: Standing, search: TaskSearch) {
  const [select, periodAt] = [matching(standing, search), periodsOf(db, standing.workspaceId)]
  return async (terms: string): Promise<string[]> => {
    const found: { id: string }[] = []
    for (let index = 0; found.length < mostRanked; index++) {
      // The newest period was not enough, so the words may be rare.
      const all = index === 1 ? await db.all(select(terms, undefined, fewMatches)) : undefined
      if (all && (all[0]?.matches ?? 0) < fewMatches) return all.map(({ id }) => id)
      const period = await periodAt(index)
      found.push(...(await db.all(select(terms, period))))
      if (!period.from) break
    }
    return found.slice(0, mostRanked).map(({ id }) => id)
  }
}

const ranked = (ids: readonly string[], { stems }: TaskQuery) => sql<{ id: string }>`
  select task_id as id from task_search where task_id = any(${ids}::text[])
  order by strpos(terms, ${` ${stems.join(' ')} `}) > 0 desc,
    string_to_array(split_part(terms, '|', 2), ' ') @> ${stems}::text[] desc, created_at desc, task_id desc`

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
  const newestWith = newestFinder(db, standing, search)
  const ids: string[] = []
  for (const tier of query.tiers) {
    if (ids.length === count) break
    const newest = await newestWith(`${scope} & ${tier}`)
    const found = newest.length > 0 ? await db.all(ranked(newest, query)) : []
    ids.push(...found.slice(0, count - ids.length).map(({ id }) => id))
  }
  // The index may be a moment behind, so the tasks themselves have the last word on who sees them and on their status.
  const tasks = new Map((await readTasks(db, actor, ids)).map((task) => [task.id, task]))
  return unique(ids)
    .flatMap((id) => tasks.get(id) ?? [])
    .filter(({ status }) => search.status?.includes(status) ?? true)
}
