import { Topic } from '../../db/signals.js'
import type { LockedSession } from '../locked-session.js'

/** This run has ended. If its worker is still at it, it should stop now rather than at its next write. */
export const runClosed = new Topic<string>('runClosed')

/** Ends the session's current run, if it has one. From the commit on, that run can write nothing. */
export function closeRun(session: LockedSession, lost = false): void {
  const runId = session.state.currentRunId
  if (runId === null) return
  session.change({ currentRunId: null })
  session.tx.update('runs', runId, { endedAt: session.now, lost })
  session.tx.signal(runClosed, runId)
}
