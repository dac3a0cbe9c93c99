import { sql } from 'kysely'
import { partyOf } from '../../access/actor.js'
import { changed } from '../../access/changes.js'
import { takeTurns } from '../../db/query.js'
import { turnAwaited } from '../../db/shares.js'
import { Topic } from '../../db/signals.js'
import { gathering, type Transaction } from '../../db/transaction.js'
import { groupOf } from '../../jobs/slots.js'
import { monthlyBudgetSpent } from '../../usage/budget.js'
import type { SessionCore } from '../core.js'
import type { TaskSource } from '../tables.js'
import { dispatchInSql } from './transitions.js'

interface Dispatched {
  id: string
  workspaceId: string
  sessionId: string
  requesterId: string
  byEndUser: boolean
  jobId: string
  source: TaskSource
  takesSlot: boolean
  priority: number
}

/** Someone is watching a chat turn, so a busy worker takes it before any background task. Evals come last. */
const priorityOf: Partial<Record<TaskSource, number>> = { CHAT: 2 ** 31 - 1, EVAL: -(2 ** 31) }

export function sendRunJob({ jobs }: SessionCore, tx: Transaction, task: Dispatched, urgent = false): void {
  const priority = task.takesSlot ? task.priority : priorityOf[task.source]
  const lane = task.takesSlot || task.source === 'EVAL' ? 'background' : 'shared'
  const { id: taskId, sessionId, workspaceId, requesterId } = task
  const group = groupOf(workspaceId, task.byEndUser && task.source !== 'EVAL' ? requesterId : undefined)
  const party = partyOf(workspaceId, requesterId)
  // A node that runs the turn itself has the party's own work to go by.
  if (urgent && !jobs.taker) tx.signal(turnAwaited, party)
  jobs.send(tx, 'run', { sessionId, taskId, lane, party, group }, { id: task.jobId, priority, group, urgent })
}

/** This LOCAL runtime may have a task to claim. */
export const claimable = new Topic<string>('claimable')

/** Reads `agents`. A task that is held for its model keeps its slot, so that the next is not started only to be held. */
export const freeSlots = sql<number>`greatest(0, agents.max_concurrent_tasks - (
  select count(*) from tasks
  where agent_id = agents.id and completed_at is null and status in ('DISPATCHED', 'RUNNING') and takes_slot
) - (select count(*) from tasks where agent_id = agents.id and held_for_model is not null))`

export function lockAdmission(tx: Transaction, agentId: string): void {
  tx.write(takeTurns(agentId))
}

const admitLater = gathering<{ core: SessionCore; agentId: string }>(async (tx, wanted) => {
  const cores = new Map(wanted.map(({ agentId, core }) => [agentId, core]))
  for (const [agentId, core] of [...cores].sort(([one], [other]) => (one < other ? -1 : 1)))
    await admit(core, tx, agentId)
})

/**
 * Dispatches as many of the agent's ready tasks as it has room for, as the transaction's last step. Those of a LOCAL
 * agent stay ready until a daemon claims them.
 *
 * The agent's admission lock is taken after every other lock and held to the commit, so its last holder sees all
 * earlier changes. Other sessions' tasks are taken with SKIP LOCKED, so it waits for nothing while it holds the lock;
 * whoever has a skipped task locked is changing it, and admits after it.
 */
export function admitBeforeCommit(core: SessionCore, tx: Transaction, agentId: string): void {
  admitLater(tx, { core, agentId })
}

async function admit(core: SessionCore, tx: Transaction, agentId: string): Promise<void> {
  const readyTasks = (takesSlot: boolean, count: string) => sql`array(
    select id from tasks where agent_id = ${agentId} and ready and takes_slot = ${sql.lit(takesSlot)}
      and held_for_model is null
    order by priority desc, created_at, id
    limit (select case when held then 0 else ${sql.raw(count)} end from agent)
    for no key update skip locked
  )`
  lockAdmission(tx, agentId)
  // With nothing to dispatch it gives one row all the same, for the runtime.
  const rows = await tx.all(sql<(Dispatched | { id: null }) & { workspaceId: string; runtimeId: string | null }>`
    with agent as (
      select workspace_id, runtime_id, paused or runtime_id is not null as held,
        case when ${monthlyBudgetSpent(sql`agents.workspace_id`)} then 0 else ${freeSlots} end as free_slots
      from agents where id = ${agentId}
    ), dispatched as (
      update tasks
      set ${dispatchInSql}, job_id = gen_random_uuid(), updated_at = clock_timestamp()
      where id = any(${readyTasks(true, 'free_slots')} || ${readyTasks(false, 'null::int')})
      returning id, session_id, job_id, source, takes_slot, priority, requester_id, by_end_user
    )
    select workspace_id, runtime_id, dispatched.* from agent left join dispatched on true`)
  for (const task of rows) {
    if (task.runtimeId) tx.signal(claimable, task.runtimeId)
    if (task.id === null) continue
    sendRunJob(core, tx, task)
    tx.signal(changed, { workspaceId: task.workspaceId, type: 'TASK', action: 'UPDATED', id: task.id, agentId })
  }
}

/** Admits for every agent that has ready tasks, or for those of one workspace, each in a transaction of its own. */
export async function admitWaiting(core: SessionCore, workspaceId?: string): Promise<void> {
  const waiting = await core.db.all(sql<{ id: string }>`
    select id from agents
    where not paused and ${workspaceId ? sql`workspace_id = ${workspaceId}` : sql`true`}
      and exists (select from tasks where agent_id = agents.id and ready)`)
  // One agent's lock may be stuck, which must not keep the others waiting.
  const failures: unknown[] = []
  for (const { id } of waiting)
    await core.db
      .transaction(async (tx) => admitBeforeCommit(core, tx, id))
      .catch((error: unknown) => failures.push(error))
  if (failures.length > 0) throw failures[0]
}
