import { cleanText } from '../../lib/text.js'
import { LockedSession } from '../locked-session.js'
import { keepDraft } from '../messages/drafts.js'
import type { Message, StopReason, ToolUse } from '../messages/tables.js'
import { type CallOutcome, finishCall, readOpenCalls } from '../messages/tool-calls.js'
import { mayHaveRun } from '../messages/wait-reasons.js'
import { closeRun } from '../runs/close-run.js'
import type { TaskState } from '../session-state.js'
import { traceTask } from '../spans.js'
import { outcomeOfChild, readChild } from './lineage.js'
import { sendNotice, tellEval, tellParent } from './notices.js'
import type { EarlyEnd, TaskEnd } from './task-end.js'

export const timedOut = (seconds: number) => `The task ran for over ${seconds} seconds.`

const transitionTo = { COMPLETED: 'complete', FAILED: 'fail', CANCELLED: 'cancel' } as const

const stopReasonOf = (end: TaskEnd): StopReason =>
  end.status === 'COMPLETED' ? end.stopReason : end.status === 'FAILED' ? 'ERROR' : 'CANCELLED'

/** Postgres reads no field of a body that has certain escapes. */
function endsIn({ body }: Message<'ASSISTANT'>, text: string): boolean {
  const last = body.blocks.at(-1)
  return last?.type === 'text' && last.text === text && !JSON.stringify(body).includes('\\u')
}

/** The task has no open draft and no open call. A result that its `answer` holds is not stored again. */
export function finishTask(session: LockedSession, task: TaskState, end: TaskEnd, answer?: Message<'ASSISTANT'>): void {
  if (task === session.head) {
    closeRun(session)
    if (task.runCount > 0 || end.status === 'FAILED') session.change({ lastTaskFailed: end.status === 'FAILED' })
  }
  session.move(task, transitionTo[end.status], {
    stopReason: stopReasonOf(end),
    ...(end.status === 'COMPLETED' &&
      (answer && endsIn(answer, end.result) ? { resultAt: answer.sequence } : { result: end.result })),
    outputJson: (end.status === 'COMPLETED' && end.outputJson) || null,
    errorCode: end.status === 'FAILED' ? end.code : null,
    errorMessage: end.status === 'FAILED' ? cleanText(end.message) : null,
    finishedSequence: session.append(task.id, 'TaskFinished', {}),
  })
  sendNotice(session, task, end.status, end.status === 'FAILED' ? end.code : null)
  tellParent(session, task)
  tellEval(session)
  traceTask(session, task, end)
}

/** Gives the child's own outcome if it had already ended. */
async function cancelChild({ core, tx, actorId }: LockedSession, call: ToolUse): Promise<CallOutcome | undefined> {
  const child = await readChild(tx, call)
  const outcome = outcomeOfChild(child)
  if (outcome || !child) return outcome
  tx.standAlone()
  const session = await LockedSession.lock(core, tx, child.sessionId)
  const task = session?.unfinished.find(({ id }) => id === child.id)
  if (!session || !task) return outcomeOfChild(await readChild(tx, call))
  session.actorId = actorId
  await endTaskEarly(session, task, { status: 'CANCELLED' })
  return undefined
}

function cutShort(call: ToolUse, end: EarlyEnd): CallOutcome {
  const cause = end.status === 'CANCELLED' ? 'the task was cancelled' : 'the task failed'
  return {
    text: mayHaveRun(call) ? `Outcome unknown: ${cause} while this call ran.` : `Not run: ${cause}.`,
    isError: true,
  }
}

/** Works on any node, with or without the task's worker, and leaves a history that the next message can follow. */
export async function endTaskEarly(session: LockedSession, task: TaskState, end: EarlyEnd): Promise<void> {
  if (task.runCount > 0) {
    await keepDraft(session, task, stopReasonOf(end))
    for (const call of await readOpenCalls(session.tx, [task.id])) {
      const ofChild = call.awaiting === 'DELEGATED_TASK' ? await cancelChild(session, call) : undefined
      finishCall(session, call, ofChild ?? cutShort(call, end))
    }
  }
  finishTask(session, task, end)
}
