import { sql } from 'kysely'
import type { Database } from '../../db/database.js'
import { hasCode } from '../../lib/errors.js'
import type { Log } from '../../lib/log.js'
import { pause } from '../../lib/wait.js'
import { type IndexedTask, searchedChars, termsOfTask } from './search-terms.js'

// Moves tasks from `task_search_queue`, which triggers fill, into `task_search`. Nothing is locked between reading and
// writing, so nobody waits for a node that froze. Two may do the same work, and the later entry wins.

/** These bound how long a batch holds the event loop. */
const [entriesPerBatch, bytesPerBatch] = [60, 15_000]
const mostBatchesForSearch = 70
const backlogStep = 1000
const [restMs, idleMs, afterFailureMs] = [10, 2000, 10_000]

interface Queued extends IndexedTask {
  entry: string
  /** The task has been deleted, and the other columns are null. */
  gone: boolean
  /** How many entries the batch would have, were it not for their size. */
  offered: number
}

/** The newest entries first, so that a backlog delays no new task. */
const readBatch = (db: Database, workspaceId?: string) =>
  db.all(sql<Queued>`
    select entry::text, task_id as id, sized.id is null as gone, offered, sized.workspace_id, sized.agent_id,
      sized.issue_key, prompt, result, sized.created_at,
      case when completed_at is not null then status end as ended_as, owner_id, visibility
    from (
      select entry, task_id, task.*, count(*) over ()::int as offered, sum(bytes) over (order by entry desc) - bytes as before
      from (
        select entry, task_id from task_search_queue
        where ${workspaceId ? sql`entry > 0 and workspace_id = ${workspaceId}` : sql`true`}
        order by entry desc limit ${entriesPerBatch}
      ) as queued
      left join lateral (
        select *, octet_length(prompt) + coalesce(octet_length(result), 0) as bytes from (
          select id, workspace_id, agent_id, session_id, issue_key, left(prompt, ${searchedChars}) as prompt,
            left(result, ${searchedChars}) as result, status, created_at, completed_at
          from whole_tasks where id = task_id limit 1
        ) as cut
      ) as task on true
    ) as sized
    left join lateral (select owner_id, visibility from sessions where id = session_id limit 1) as session on true
    where coalesce(before, 0) < ${bytesPerBatch}
    order by sized.entry desc`)

/** A task that is being deleted is skipped, and keeps its entries in case that is undone. Gives how many entries went. */
async function storeBatch(db: Database, batch: readonly Queued[]): Promise<number> {
  const latest = new Map(batch.toReversed().map((task) => [task.id, task]))
  const rows = [...latest.values()]
    .filter(({ gone }) => !gone)
    .map((task) => ({ ...task, prompt: undefined, result: undefined, terms: termsOfTask(task) }))
  const { removed } = await db.one(sql<{ removed: number }>`
    with stored as (
      select given.* from json_to_recordset(${JSON.stringify(rows)}::json) as given(
        id text, entry bigint, "createdAt" timestamptz, "agentId" text, "ownerId" text, visibility text, "endedAs" text,
        terms text
      ), lateral (select from tasks where tasks.id = given.id for key share skip locked) as held
    ), written as (
      insert into task_search (task_id, entry, created_at, agent_id, owner_id, visibility, ended_as, terms)
      select * from stored order by id
      on conflict (task_id) do update
      set entry = excluded.entry, visibility = excluded.visibility, ended_as = excluded.ended_as, terms = excluded.terms
      where excluded.entry > task_search.entry
    ), removed as (
      delete from task_search_queue where entry = any(array(
        select entry from task_search_queue
        where entry = any(${batch.map(({ entry }) => entry)}::bigint[])
          and (task_id in (select id from stored) or task_id <> all(${rows.map(({ id }) => id)}::text[]))
        for update skip locked
      ))
      returning entry
    )
    select count(*)::int as removed from removed`)
  return removed
}

async function indexBatch(db: Database, workspaceId?: string): Promise<{ more: boolean; removed: number }> {
  const batch = await readBatch(db, workspaceId)
  const offered = batch[0]?.offered ?? 0
  const removed = offered > 0 ? await storeBatch(db, batch) : 0
  return { more: offered === entriesPerBatch || offered > batch.length, removed }
}

/** Indexes what the workers have not come to yet, so that a search sees the workspace as it is now. */
export async function catchUp(db: Database, workspaceId: string): Promise<void> {
  for (let count = 0; count < mostBatchesForSearch; count++) if (!(await indexBatch(db, workspaceId)).more) return
}

/** Queues the newest of the tasks that are older than the index. Gives false once there are none. */
async function queueBacklog(db: Database): Promise<boolean> {
  const moved = await db.first(sql<{ belowId: string | null }>`
    with queued as (
      insert into task_search_queue (entry, task_id, workspace_id)
      select -nextval('task_search_queue_entry_seq'), id, workspace_id from (
        select id, workspace_id from tasks
        where id < (select below_id from task_search_backlog where below_id is not null for update)
        order by id desc limit ${backlogStep}
      ) as older
      returning task_id
    )
    update task_search_backlog set below_id = (select min(task_id) from queued) where below_id is not null
    returning below_id`)
  return moved?.belowId != null
}

/** Runs on every worker until `signal` aborts. One that finds its batch done by another leaves the rest to that one. */
export async function keepTasksIndexed(db: Database, log: Log, signal: AbortSignal): Promise<void> {
  let hasBacklog = true
  while (!signal.aborted) {
    let waitMs = idleMs
    try {
      const { more, removed } = await indexBatch(db)
      if (!more && hasBacklog) hasBacklog = await queueBacklog(db)
      if (more ? removed > 0 : hasBacklog) waitMs = restMs
    } catch (err) {
      log[hasCode(err, 'UNAVAILABLE') ? 'debug' : 'error']({ err }, 'Indexing tasks for search failed')
      waitMs = afterFailureMs
    }
    await pause(waitMs, signal).catch(() => {})
  }
}
