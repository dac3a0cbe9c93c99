import type { Actor } from '../../access/actor.js'
import { audit } from '../../access/audit.js'
import { authorize } from '../../access/rules.js'
import { query } from '../../db/query.js'
import type { Transaction } from '../../db/transaction.js'
import { conflict } from '../../lib/errors.js'
import type { SessionCore } from '../core.js'
import { removeMessagesFrom } from '../messages/history.js'
import type { Message } from '../messages/tables.js'
import { lockVisibleSession } from '../sessions.js'
import type { Task } from '../tables.js'
import { queueTask } from './queue-task.js'

/** A regenerated answer starts afresh. After a failure, finished calls stay, so that they are not made twice. */
async function firstToRemove(tx: Transaction, task: Task): Promise<number | undefined> {
  const messages = query.selectFrom('messages').select(['sequence', 'kind']).where('sessionId', '=', task.sessionId)
  const [asked, lastKept]: (Pick<Message, 'sequence'> | undefined)[] = await Promise.all([
    tx.first(messages.where('id', '=', task.userMessageId)),
    tx.first(
      messages.where('removed', '=', false).where('kind', '!=', 'ASSISTANT').orderBy('sequence', 'desc').limit(1),
    ),
  ])
  const kept = task.status === 'COMPLETED' ? asked : asked && lastKept
  return kept && kept.sequence + 1
}

export function retryTask(core: SessionCore, actor: Actor, id: string): Promise<Task> {
  return core.db.transaction(async (tx) => {
    const named = await tx.first(query.selectFrom('tasks').select('sessionId').where('id', '=', id))
    const [session, standing] = await lockVisibleSession(core, tx, actor, named?.sessionId, 'Task')
    authorize(standing, 'converse', session.state)
    const latest = await tx.one(
      query
        .selectFrom('tasks')
        .selectAll()
        .where('sessionId', '=', session.id)
        .orderBy('queuedSequence', 'desc')
        .limit(1),
    )
    if (latest.id !== id) throw conflict("Only a session's latest task can be retried.")
    if (latest.source === 'DELEGATION') throw conflict('A delegated task cannot be retried. Retry its parent.')
    if (session.head) throw conflict('The session has an unfinished task.')

    const { source, prompt, pageContext, userMessageId, issueKey, priority, metadata, outputSchema } = latest
    const request = { source, prompt, pageContext, userMessageId, issueKey, priority, metadata, outputSchema }
    const task = queueTask(session, actor, { ...request, attached: latest.attached, retryOfId: id })
    const from = await firstToRemove(tx, latest)
    if (from !== undefined) await removeMessagesFrom(session, task.id, from)
    audit(tx, standing, 'retryTask', task.id, { sessionId: session.id, retryOf: id })
    return task
  })
}
