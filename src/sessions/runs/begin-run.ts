import type { LockedSession } from '../locked-session.js'
import { discardDraft } from '../messages/drafts.js'
import { readPastEffects } from '../messages/effects.js'
import { fromUser } from '../messages/parts.js'
import type { Message } from '../messages/tables.js'
import type { TaskState } from '../session-state.js'
import type { Run } from '../tables.js'
import { endTaskEarly } from '../tasks/ending.js'
import type { Brief } from './brief.js'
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

/** Makes this the session's current run. The first fixes the task's version, and adds its message, which it gives. */
export async function beginRun(
  session: LockedSession,
  task: TaskState,
  brief: Brief,
  run: Pick<Run, 'id' | 'runtimeId' | 'leaseUntil'>,
): Promise<Message<'USER'>[]> {
  const number = task.runCount + 1
  const row = { ...run, sessionId: session.id, taskId: task.id, number, startedAt: session.now, endedAt: null }
  session.tx.insert('runs', { ...row, lost: false })
  session.change({ currentRunId: run.id, lastWrite: 0, lastDeltaBatch: 0 })
  session.changeTask(task, { runCount: number, runtimeId: run.runtimeId, agentVersionId: brief.agent.versionId })
  session.append(task.id, 'RunStarted', { runId: run.id })
  return addOwnMessage(session, task, brief)
}

/** Adds the task's message to the conversation and gives it, unless it is there already. */
export async function addOwnMessage(session: LockedSession, task: TaskState, brief: Brief): Promise<Message<'USER'>[]> {
  const { messageStored, mayFollowEdit, prompt, attached, outputSchema: schema, userMessageId: id } = brief.task
  if (messageStored) return []

  const parts = [...fromUser([{ type: 'text', text: prompt }]), ...(attached?.parts ?? [])]
  if (schema) parts.push({ origin: 'application', type: 'outputSchema', schema })
  if (mayFollowEdit) parts.push(...(await readPastEffects(session.tx, session.id)))
  session.change({ turnCount: session.state.turnCount + 1 })
  return [
    session.addMessage(task.id, 'USER', { authorId: task.requesterId, parts }, { id, clientId: attached?.clientId }),
  ]
}
