import type { Actor, Standing } from '../../access/actor.js'
import { audit } from '../../access/audit.js'
import { authorize, isAdmin } from '../../access/rules.js'
import { query } from '../../db/query.js'
import type { Transaction } from '../../db/transaction.js'
import { conflict } from '../../lib/errors.js'
import type { SessionCore } from '../core.js'
import type { LockedSession } from '../locked-session.js'
import { firstAfterEffects } from '../messages/effects.js'
import { removeMessagesFrom, setLeftOut } from '../messages/history.js'
import { lockVisibleSession } from '../sessions.js'
import type { Task } from '../tables.js'
import { queueTask } from './queue-task.js'

/** A regenerated answer starts again after its last side effect. After a failure, all finished calls stay. */
async function firstToRemove(tx: Transaction, task: Task): Promise<number | null> {
  const messages = query.selectFrom('messages').select(['sequence', 'removed']).where('sessionId', '=', task.sessionId)
  const asked = await tx.first(messages.where('id', '=', task.userMessageId))
  if (!asked) return null
  if (asked.removed) throw conflict("The task's message has been replaced by an edit.")
  const last = messages.where('removed', '=', false).orderBy('sequence', 'desc').limit(1)
  if (task.status !== 'COMPLETED') return (await tx.one(last.where('kind', '!=', 'ASSISTANT'))).sequence + 1
  // The messages that steered it stay.
  const steering = last
    .where('kind', '=', 'USER')
    .where('taskId', 'is not', null)
    .where('sequence', '>', asked.sequence)
  return firstAfterEffects(tx, task.sessionId, ((await tx.first(steering)) ?? asked).sequence)
}

export function retryTask(core: SessionCore, actor: Actor, id: string): Promise<Task> {
  return core.db.transaction(async (tx) => {
    const tasks = query.selectFrom('tasks')
    const named = await tx.first(tasks.select('sessionId').where('id', '=', id))
    const [session, standing] = await lockVisibleSession(core, tx, actor, named?.sessionId, 'Task')
    authorize(standing, 'converse', session.state)
    const retried = await tx.one(tasks.selectAll().where('id', '=', id))
    // A task that was cancelled before it started, and was not steered, has left nothing in the conversation.
    const later = tasks
      .select('id')
      .where('sessionId', '=', session.id)
      .where('queuedSequence', '>', retried.queuedSequence)
      .where((task) => task('runCount', '>', 0).or('steeredAt', 'is not', null).or('completedAt', 'is', null))
    if (await tx.first(later.limit(1))) throw conflict("Only a session's latest task can be retried.")
    if (retried.source === 'DELEGATION') throw conflict('A delegated task cannot be retried. Retry its parent.')
    if (session.head) throw conflict('The session has an unfinished task.')
    return queueRetry(session, standing, actor, retried)
  })
}

/** For the latest task of a session that is idle, and in which the actor may converse. */
export async function queueRetry(session: LockedSession, standing: Standing, actor: Actor, retried: Task) {
  const { id, source, prompt, attached, userMessageId, issueKey, priority, metadata, outputSchema } = retried
  const request = { source, prompt, attached, userMessageId, issueKey, priority, metadata, outputSchema }
  const from = await firstToRemove(session.tx, retried)
  const { followsVersion, agentVersionId } = retried
  const version = followsVersion && isAdmin(standing) && { followsVersion, agentVersionId }
  const task = queueTask(session, actor, { ...request, ...version, retryOfId: id })
  if (from !== null) await removeMessagesFrom(session, task.id, from)
  // The model may be another by now.
  setLeftOut(session, [userMessageId], false)
  audit(session.tx, standing, 'retryTask', task.id, { sessionId: session.id, retryOf: id })
  return task
}
