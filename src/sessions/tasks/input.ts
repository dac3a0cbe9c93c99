import type { JobData } from '../../jobs/queues.js'
import type { SessionCore } from '../core.js'
import { LockedSession } from '../locked-session.js'
import type { ToolUse } from '../messages/tables.js'
import { finishCall, readOpenCalls } from '../messages/tool-calls.js'
import { closeRun } from '../runs/close-run.js'
import type { TaskState } from '../session-state.js'
import { sendNotice } from './notices.js'

const awaitsCaller = ({ awaiting }: ToolUse) => awaiting === 'APPROVAL' || awaiting === 'CLIENT_RESULT'

/** Ends the run and leaves the task WAITING for these calls. It keeps its session, and frees its worker and slot. */
export function requestInput(session: LockedSession, task: TaskState, calls: ToolUse[], timeoutSeconds: number): void {
  const awaitsInput = calls.some(awaitsCaller)
  closeRun(session)
  session.changeTask(task, { status: 'WAITING', awaitsInput, jobId: null })
  session.append(task.id, 'InputRequested', { toolUseIds: calls.map(({ id }) => id) })
  sendNotice(session, task, 'WAITING')
  const data = { sessionId: session.id, taskId: task.id, runCount: task.runCount }
  if (awaitsInput) session.core.jobs.send(session.tx, 'inputTimeout', data, { afterSeconds: timeoutSeconds })
}

export function resumeIfAnswered(session: LockedSession, task: TaskState, calls: ToolUse[]): void {
  if (task.status !== 'WAITING' || calls.some(awaitsCaller)) return
  const status = calls.some(({ awaiting }) => awaiting !== null) ? 'WAITING' : 'QUEUED'
  session.changeTask(task, { status, awaitsInput: false })
}

export function expireInput(
  core: SessionCore,
  { sessionId, taskId, runCount }: JobData['inputTimeout'],
): Promise<void> {
  return core.db.transaction(async (tx) => {
    const session = await LockedSession.lock(core, tx, sessionId)
    const task = session?.head
    if (!session || task?.id !== taskId || task.status !== 'WAITING' || task.runCount !== runCount) return
    const calls = await readOpenCalls(tx, [taskId])
    for (const call of calls.filter(awaitsCaller)) {
      const text =
        call.awaiting === 'APPROVAL'
          ? 'Not run: nobody answered in time.'
          : 'Outcome unknown: the client did not answer in time.'
      finishCall(session, call, { text, isError: true })
    }
    resumeIfAnswered(session, task, calls)
  })
}
