import { query } from '../../db/query.js'
import type { LockedSession } from '../locked-session.js'
import { discardDraft } from '../messages/drafts.js'
import type { Message } from '../messages/tables.js'
import type { TaskState } from '../session-state.js'
import type { Run, Task } from '../tables.js'
import { endTaskEarly } from '../tasks/ending.js'
import { closeRun } from './close-run.js'

// What a worker's run and a daemon's have in common.

const mostLostRuns = 3

/** Gives false if that was the last run that the task may lose, and has failed it. */
export async function writeOffLostRun(session: LockedSession, task: TaskState, holder: 'worker' | 'daemon') {
  closeRun(session, true)
  session.changeTask(task, { lostRuns: task.lostRuns + 1 })
  if (task.lostRuns < mostLostRuns) {
    await discardDraft(session, task, `The ${holder} was lost.`)
    return true
  }
  const message = `The task lost its ${holder} ${mostLostRuns} times.`
  await endTaskEarly(session, task, { status: 'FAILED', code: 'RUNTIME_LOST', message })
  return false
}

/** Makes this the session's current run. */
export function beginRun(
  session: LockedSession,
  task: TaskState,
  run: Pick<Run, 'id' | 'runtimeId' | 'leaseUntil'>,
  changes: Partial<Task>,
): void {
  const { now } = session
  const number = task.runCount + 1
  const row = { ...run, sessionId: session.id, taskId: task.id, number, startedAt: now, endedAt: null, lost: false }
  session.tx.write(query.insertInto('runs').values(row))
  session.change({ currentRunId: run.id, runWrites: 0 })
  session.changeTask(task, { ...changes, runCount: number })
  session.append(task.id, 'RunStarted', { runId: run.id })
}

type Request = Pick<Task, 'prompt' | 'attached' | 'pageContext' | 'outputSchema' | 'userMessageId'>

/** A task's message joins the conversation with its first run. */
export function addUserMessage(session: LockedSession, task: TaskState, request: Request): Message<'USER'> {
  const body = {
    authorId: task.requesterId,
    text: request.prompt,
    attachments: request.attached?.blocks,
    pageContext: request.pageContext ?? undefined,
    outputSchema: request.outputSchema ?? undefined,
  }
  session.change({ turnCount: session.state.turnCount + 1 })
  return session.addMessage(task.id, 'USER', body, { id: request.userMessageId })
}
