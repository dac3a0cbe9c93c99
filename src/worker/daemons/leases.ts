import { query } from '../../db/query.js'
import type { JobData } from '../../jobs/queues.js'
import type { SessionCore } from '../../sessions/core.js'
import { LockedSession } from '../../sessions/locked-session.js'
import { writeOffLostRun } from '../../sessions/runs/begin-run.js'
import { closeRun } from '../../sessions/runs/close-run.js'
import { endTaskEarly } from '../../sessions/tasks/ending.js'

// A daemon's lease is on one run, and only a report for that run renews it.

export const leaseFrom = ({ now, core }: LockedSession) => new Date(now.getTime() + core.jobs.leaseSeconds * 1000)

export function renewLease(session: LockedSession, runId: string): void {
  session.tx.update('runs', runId, { leaseUntil: leaseFrom(session) })
}

export function watchLease(
  { core, tx, id: sessionId }: LockedSession,
  runId: string,
  afterSeconds = core.jobs.leaseSeconds,
) {
  core.jobs.send(tx, 'daemonLease', { sessionId, runId }, { afterSeconds })
}

export function checkLease(core: SessionCore, { sessionId, runId }: JobData['daemonLease']): Promise<void> {
  return core.db.transaction(async (tx) => {
    const session = await LockedSession.lock(core, tx, sessionId)
    const task = session?.head
    if (!session || !task || session.state.currentRunId !== runId) return
    const { leaseUntil } = await tx.one(query.selectFrom('runs').select('leaseUntil').where('id', '=', runId))
    // A daemon that could not be heard is not silent: after a start or an outage it gets a whole lease.
    const leftMs = Math.max(Number(leaseUntil) - Number(session.now), core.jobs.hearingAllAt - performance.now())
    if (leftMs > 0) return watchLease(session, runId, leftMs / 1000)

    if (task.status === 'DISPATCHED') {
      if (await writeOffLostRun(session, task, 'daemon')) session.move(task, 'requeue')
      return
    }
    closeRun(session, true)
    const message = 'The daemon fell silent while it worked. What it had done by then is unknown.'
    await endTaskEarly(session, task, { status: 'FAILED', code: 'RUNTIME_LOST', message })
  })
}
