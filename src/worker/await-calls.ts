import type { Actor } from '../access/actor.js'
import { RunwireError } from '../lib/errors.js'
import type { LockedSession } from '../sessions/locked-session.js'
import type { ToolUse } from '../sessions/messages/tables.js'
import { finishCall, readOpenCalls } from '../sessions/messages/tool-calls.js'
import type { TaskState } from '../sessions/session-state.js'
import { startChild } from '../sessions/tasks/delegation.js'
import { requestInput } from '../sessions/tasks/input.js'
import { delegateInput } from '../tools/delegate.js'
import type { Verdict } from '../tools/task-tools.js'
import type { Work } from './core.js'

export type Judge = (call: ToolUse) => Verdict

export const requesterGone = { text: 'Not run: the token that sent this task is no longer valid here.', isError: true }

async function delegateOrRefuse(session: LockedSession, task: TaskState, call: ToolUse, actor: Actor | undefined) {
  if (!actor) return finishCall(session, call, requesterGone)
  try {
    await startChild(session, task, call, actor, delegateInput.parse(call.body.input))
  } catch (error) {
    if (!(error instanceof RunwireError) || error.code === 'UNAVAILABLE') throw error
    finishCall(session, call, { text: `Not run (${error.code}): ${error.message}`, isError: true })
  }
}

/**
 * Deals with the leading calls that this worker does not run: refuses them, delegates them, or leaves the task waiting.
 * Answers may arrive at any moment, so all of it is decided under the lock.
 */
export function refuseOrWait({ run, assignment }: Work, judge: Judge, actor: Actor | undefined): Promise<void> {
  return run.write(async (session, task) => {
    const calls = await readOpenCalls(session.tx, [task.id])
    // A call's turn comes once none before it is still to run here.
    let inTurn = true
    let waits = false
    for (const call of calls) {
      const verdict = judge(call)
      if (verdict.do === 'wait' && !call.awaiting) session.changeCall(call, { awaiting: verdict.for })
      if (verdict.do === 'run' && !waits) return
      if (verdict.do === 'run' || (verdict.do === 'wait' && verdict.for === 'APPROVAL')) inTurn = false
      if (inTurn && verdict.do === 'refuse') finishCall(session, call, { text: verdict.reason, isError: true })
      if (inTurn && verdict.do === 'delegate') await delegateOrRefuse(session, task, call, actor)
      waits ||= call.awaiting !== null
    }
    const awaited = calls.filter(({ awaiting }) => awaiting !== null)
    if (waits) requestInput(session, task, awaited, assignment.agent.inputTimeoutSeconds)
  })
}
