import type { StopReason } from '../../db/tables/messages.js'
import type { ErrorCode } from '../../lib/errors.js'
import { cleanText } from '../../lib/text.js'
import type { LockedSession } from '../locked-session.js'
import { keepDraft } from '../messages/drafts.js'
import { finishCall, readOpenCalls } from '../messages/tool-calls.js'
import { closeRun } from '../runs/close-run.js'
import type { TaskState } from '../session-state.js'

export type EarlyEnd = { status: 'CANCELLED' } | { status: 'FAILED'; code: ErrorCode; message: string }
export type TaskEnd = EarlyEnd | { status: 'COMPLETED'; stopReason: StopReason; result: string; outputJson?: string }

const stopReasonOf = (end: TaskEnd): StopReason =>
  end.status === 'COMPLETED' ? end.stopReason : end.status === 'FAILED' ? 'ERROR' : 'CANCELLED'

/** The task has no open draft and no open call. */
export function finishTask(session: LockedSession, task: TaskState, end: TaskEnd): void {
  if (task === session.head) {
    closeRun(session)
    session.change({ lastTaskFailed: end.status === 'FAILED' })
  }
  session.changeTask(task, {
    status: end.status,
    stopReason: stopReasonOf(end),
    result: end.status === 'COMPLETED' ? end.result : null,
    outputJson: (end.status === 'COMPLETED' && end.outputJson) || null,
    errorCode: end.status === 'FAILED' ? end.code : null,
    errorMessage: end.status === 'FAILED' ? cleanText(end.message) : null,
    ready: false,
    jobId: null,
    finishedSequence: session.append(task.id, 'TaskFinished', {}),
    completedAt: session.now,
  })
}

/** Works on any node, with or without the task's worker, and leaves a history that the next message can follow. */
export async function endTaskEarly(session: LockedSession, task: TaskState, end: EarlyEnd): Promise<void> {
  if (task.runCount > 0) {
    await keepDraft(session, task, stopReasonOf(end))
    const cause = end.status === 'CANCELLED' ? 'the task was cancelled' : 'the task failed'
    for (const call of await readOpenCalls(session.tx, [task.id])) {
      const text = call.status === 'RUNNING' ? `Outcome unknown: ${cause} while this call ran.` : `Not run: ${cause}.`
      finishCall(session, call, { text, isError: true })
    }
  }
  finishTask(session, task, end)
}
