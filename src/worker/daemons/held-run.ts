import { sql } from 'kysely'
import type { Actor } from '../../access/actor.js'
import { markSeen } from '../../catalog/presence.js'
import { query } from '../../db/query.js'
import { forbidden, found } from '../../lib/errors.js'
import type { SessionCore } from '../../sessions/core.js'
import { LockedSession } from '../../sessions/locked-session.js'
import type { TaskState } from '../../sessions/session-state.js'

export function runtimeOf({ token }: Actor): string {
  if (!token.runtimeId) throw forbidden('This needs a runtime token, which createRuntime gives.')
  return token.runtimeId
}

const timeout = sql<number>`(
  select min(timeout_seconds) from agent_versions where id = any(array[agent_version_id, version_id])
)`

export interface HeldRun {
  session: LockedSession
  task: TaskState
  runId: string
  runtimeId: string
  timeoutSeconds: number
}

/** Applies a daemon's call to its run, unless that has ended. Gives whether the run goes on, and the task's status. */
export async function changeHeldRun(
  core: SessionCore,
  actor: Actor,
  runId: string,
  change: (held: HeldRun) => Promise<void>,
) {
  const runtimeId = runtimeOf(actor)
  await markSeen(core, runtimeId)
  return core.db.transaction(async (tx) => {
    const own = query
      .selectFrom('runs')
      .innerJoin('tasks', 'tasks.id', 'runs.taskId')
      .innerJoin('agents', 'agents.id', 'tasks.agentId')
      .select(['runs.sessionId', 'status', timeout.as('timeoutSeconds')])
      .where('runs.id', '=', runId)
      .where('runs.runtimeId', '=', runtimeId)
    const { sessionId, timeoutSeconds } = found(await tx.first(own), 'Run')
    const session = found(await LockedSession.lock(core, tx, sessionId), 'Run')
    const task = session.head
    if (!task || session.state.currentRunId !== runId) return { goesOn: false, status: (await tx.one(own)).status }
    await change({ session, task, runId, runtimeId, timeoutSeconds })
    return { goesOn: session.state.currentRunId === runId, status: task.status }
  })
}
