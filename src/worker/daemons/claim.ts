import { sql } from 'kysely'
import type { Actor } from '../../access/actor.js'
import { reauthenticate } from '../../access/authenticate.js'
import { markSeen } from '../../catalog/presence.js'
import { resync } from '../../db/signals.js'
import type { Transaction } from '../../db/transaction.js'
import { newId } from '../../lib/ids.js'
import { atMost, deferred } from '../../lib/wait.js'
import type { SessionCore } from '../../sessions/core.js'
import { LockedSession } from '../../sessions/locked-session.js'
import { beginRun } from '../../sessions/runs/begin-run.js'
import { readBrief } from '../../sessions/runs/brief.js'
import { claimable, freeSlots, lockAdmission } from '../../sessions/tasks/admission.js'
import { checkWait } from '../../sessions/tasks/await-task.js'
import { endTaskEarly } from '../../sessions/tasks/ending.js'
import { monthlyBudgetSpent, readBudget } from '../../usage/budget.js'
import { type Claim, describeClaim } from './describe-claim.js'
import { runtimeOf } from './held-run.js'
import { leaseFrom, watchLease } from './leases.js'

/** A spent budget holds background tasks back. A chat turn is claimed all the same, so that it fails at once. */
const nextReady = (runtimeId: string) => sql<{ id: string; sessionId: string }>`
  select task.id, task.session_id from agents, (values (true), (false)) as kind(takes_slot), lateral (
    select id, session_id, priority, created_at from tasks
    where agent_id = agents.id and ready and takes_slot = kind.takes_slot
      and (source = 'CHAT' or not ${monthlyBudgetSpent(sql`agents.workspace_id`)})
    order by priority desc, created_at, id limit 1
  ) as task
  where agents.runtime_id = ${runtimeId} and not paused and deleted_at is null and ${freeSlots} > 0
  order by task.priority desc, task.created_at, task.id limit 1`

/** `again`: the task that was chosen went to another claim or has ended, and there may be more. */
async function claimNext(core: SessionCore, tx: Transaction, runtimeId: string): Promise<Claim | 'again' | undefined> {
  const next = await tx.first(nextReady(runtimeId))
  if (!next) return undefined
  const session = await LockedSession.lock(core, tx, next.sessionId)
  const task = session?.head
  if (!session || task?.id !== next.id || !task.ready) return 'again'
  const [brief, { spent, leftUsd }] = await Promise.all([readBrief(tx, task.id), readBudget(tx, task.id)])
  if (brief?.agent.runtimeId !== runtimeId) return 'again'
  if (spent || task.iterations > 0 || brief.task.outputSchema) {
    const message = spent ?? 'The agent was moved to a LOCAL runtime, which cannot carry this task on.'
    await endTaskEarly(session, task, { status: 'FAILED', code: spent ? 'BUDGET_EXCEEDED' : 'RUNTIME_ERROR', message })
    return 'again'
  }

  const runId = newId('run')
  lockAdmission(tx, brief.task.agentId)
  const hasRoom = sql`select from agents where id = ${brief.task.agentId} and runtime_id = ${runtimeId} and not paused and ${freeSlots} > 0`
  if (!(await tx.first(hasRoom))) return 'again'
  session.move(task, 'dispatch', { takesSlot: true, model: brief.model })
  await beginRun(session, task, brief, { id: runId, runtimeId, leaseUntil: leaseFrom(session) })
  watchLease(session, runId)
  return describeClaim(session, brief, runId, leftUsd)
}

/** Opens a run on the runtime's next task. Once `signal` aborts it claims nothing, since nobody would hear of it. */
export async function claimTask(core: SessionCore, actor: Actor, waitSeconds: number, signal: AbortSignal) {
  const { db, jobs } = core
  const runtimeId = runtimeOf(actor)
  const deadline = performance.now() + checkWait(waitSeconds) * 1000
  let stirred = deferred()
  const wake = () => stirred.resolve()
  const unlisten = [db.signals.on(claimable, (id) => id === runtimeId && wake()), db.signals.on(resync, wake)]
  signal.addEventListener('abort', wake)
  try {
    while (!signal.aborted) {
      await markSeen(core, runtimeId)
      const claim = await db.transaction((tx) => claimNext(core, tx, runtimeId))
      if (claim === 'again') continue
      const leftMs = deadline - performance.now()
      if (claim || leftMs <= 0) return claim
      // A waiting daemon must be seen often enough to stay online.
      await atMost(Math.min(leftMs, (jobs.leaseSeconds * 1000) / 3), stirred.promise)
      stirred = deferred()
      await reauthenticate(db, actor)
    }
    return undefined
  } finally {
    for (const stop of unlisten) stop()
    signal.removeEventListener('abort', wake)
  }
}
