import { sql } from 'kysely'
import type { Actor } from '../../access/actor.js'
import { query } from '../../db/query.js'
import type { Transaction } from '../../db/transaction.js'
import { unique } from '../../lib/collections.js'
import { found } from '../../lib/errors.js'
import { LockedSession } from '../locked-session.js'
import type { Part } from '../messages/parts.js'
import type { ToolUse, ToolUseWait } from '../messages/tables.js'
import type { CallOutcome } from '../messages/tool-calls.js'
import { finishCall } from '../messages/tool-calls.js'
import { addOwnMessage } from '../runs/begin-run.js'
import { readBrief } from '../runs/brief.js'
import type { TaskState } from '../session-state.js'
import type { Task } from '../tables.js'
import { readAwaited } from './lineage.js'
import { answerCalls } from './waiting.js'

/** Why a call gives way to a message that has come since the model asked for it. */
export const givingWay = ({ awaiting }: Pick<ToolUse, 'awaiting' | 'status'>, begun = false): CallOutcome => ({
  text:
    awaiting === 'CLIENT_RESULT' && begun
      ? 'No result: the user sent a new message while this call waited for the client, which may have run it.'
      : `Not run: the user sent a new message${awaiting === 'APPROVAL' ? ' while this call waited for approval' : ' first'}.`,
  isError: true,
})

/** Whether the message can join the task that is under way, which keeps its own version and schema. */
export function maySteer(
  { head, state }: LockedSession,
  actor: Actor,
  asked: { agentVersionId?: string; outputSchema?: object },
) {
  const { agentVersionId = head?.agentVersionId, outputSchema } = asked
  const isOwn = head?.requesterId === actor.userId && !state.agentRuntimeId && !state.keptFor
  return isOwn && agentVersionId === head.agentVersionId && !outputSchema
}

async function endWaits(session: LockedSession, task: TaskState): Promise<void> {
  const refuse = (locked: LockedSession, reasons: (ToolUseWait | null)[]) =>
    answerCalls(locked, (calls) => {
      const begun = locked.head?.status === 'WAITING'
      for (const call of calls) if (reasons.includes(call.awaiting)) finishCall(locked, call, givingWay(call, begun))
    })
  const below = (await readAwaited(session.tx, task.id)).filter(({ own }) => !own)
  await refuse(session, ['APPROVAL', 'CLIENT_RESULT'])
  for (const id of unique(below.map(({ sessionId }) => sessionId)).sort()) {
    const child = await LockedSession.lock(session.core, session.tx, id)
    if (child) await refuse(child, ['APPROVAL'])
  }
}

/** Adds a message to the session's current task, which cannot end until its model has read it. */
export async function steer(session: LockedSession, id: string, parts: Part[]): Promise<Task> {
  const { tx, core } = session
  const task = found(session.head, 'Task')
  const { unread } = await tx.one(sql<{ unread: number }>`
    select count(*)::int as unread from messages where session_id = ${session.id} and kind = 'USER' and task_id = ${task.id} and sequence > (
      select coalesce(max(sequence), 0) from messages where session_id = ${session.id} and kind = 'ASSISTANT'
    )`)
  core.limits.sessionTasks.check(unread + 1, 'The number of messages that the task has yet to answer')

  if (task.runCount === 0) await addOwnMessage(session, task, found(await readBrief(tx, task.id), 'Task'))
  else await endWaits(session, task)
  const { sequence } = session.addMessage(task.id, 'USER', { steers: true, authorId: task.requesterId, parts }, { id })
  session.change({ turnCount: session.state.turnCount + 1 })
  session.changeTask(task, { steeredAt: sequence })
  return {
    ...(await tx.one(query.selectFrom('wholeTasks').selectAll().where('id', '=', task.id))),
    ...task,
    userMessageId: id,
  }
}

/** The task that took a steering message, which it names in the place of its own. */
export async function readSteered(tx: Transaction, messageId: string): Promise<Task> {
  const taskId = query.selectFrom('messages').select('taskId').where('id', '=', messageId)
  const task = await tx.first(query.selectFrom('wholeTasks').selectAll().where('id', '=', taskId))
  return { ...found(task, 'Session'), userMessageId: messageId }
}
