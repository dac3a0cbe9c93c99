import type { JobData } from '../../jobs/queues.js'
import type { SessionCore } from '../core.js'
import { LockedSession } from '../locked-session.js'
import type { ToolUse } from '../messages/tables.js'
import { finishCall, readOpenCalls } from '../messages/tool-calls.js'
import { awaitsInput, reasonOf } from '../messages/wait-reasons.js'
import { closeRun } from '../runs/close-run.js'
import type { TaskState } from '../session-state.js'
import { sendNotice, tellParent } from './notices.js'

// A task has one way to wait, whatever for. Each of its open calls says why, as one of the wait reasons.

/** Ends the run and leaves the task WAITING for these calls. It keeps its session, and frees its worker and slot. */
export function beginWait(session: LockedSession, task: TaskState, calls: ToolUse[], timeoutSeconds: number): void {
  const forInput = calls.some(awaitsInput)
  closeRun(session)
  session.move(task, 'wait', { awaitsInput: forInput })
  session.append(task.id, 'InputRequested', { toolUseIds: calls.map(({ id }) => id) })
  sendNotice(session, task, 'WAITING')
  if (!forInput) return
  tellParent(session, task)
  const data = { sessionId: session.id, taskId: task.id, runCount: task.runCount }
  session.core.jobs.send(session.tx, 'inputTimeout', data, { afterSeconds: timeoutSeconds })
}

/** Lets `answer` settle any of the open calls of the session's current task, which goes on once none of them waits. */
export async function answerCalls<Result>(session: LockedSession, answer: (calls: ToolUse[]) => Result) {
  const task = session.head
  const calls = task ? await readOpenCalls(session.tx, [task.id]) : []
  const awaitedInput = calls.some(awaitsInput)
  const result = await answer(calls)
  if (task?.status !== 'WAITING') return result
  if (!calls.some(reasonOf)) session.move(task, 'resume')
  else if (awaitedInput && !calls.some(awaitsInput)) session.changeTask(task, { awaitsInput: false })
  tellParent(session, task)
  return result
}

export function expireWait(core: SessionCore, { sessionId, taskId, runCount }: JobData['inputTimeout']): Promise<void> {
  return core.db.transaction(async (tx) => {
    const session = await LockedSession.lock(core, tx, sessionId)
    const task = session?.head
    if (!session || task?.id !== taskId || task.status !== 'WAITING' || task.runCount !== runCount) return
    await answerCalls(session, (calls) => {
      for (const call of calls) {
        const text = reasonOf(call)?.timedOut
        if (text) finishCall(session, call, { text, isError: true })
      }
    })
  })
}
