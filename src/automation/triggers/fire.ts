import { audit } from '../../access/audit.js'
import { actorOfToken } from '../../access/authenticate.js'
import { announce } from '../../access/changes.js'
import { authorize } from '../../access/rules.js'
import { query } from '../../db/query.js'
import type { Transaction } from '../../db/transaction.js'
import type { SessionCore } from '../../sessions/core.js'
import { reachAgent, startSession } from '../../sessions/sessions.js'
import { queueTask } from '../../sessions/tasks/queue-task.js'
import type { Trigger } from './tables.js'

export async function countUnfinished(tx: Transaction, { id, agentId }: Trigger): Promise<number> {
  const unfinished = query
    .selectFrom('tasks')
    .innerJoin('firings', 'firings.taskId', 'tasks.id')
    .select('tasks.id')
    .where('agentId', '=', agentId)
    .where('completedAt', 'is', null)
  return (await tx.all(unfinished.where('triggerId', '=', id))).length
}

/** Queues a task of a locked trigger, in a session of its own, as the token that last changed it. Gives its id. */
export async function fire(
  core: SessionCore,
  tx: Transaction,
  trigger: Trigger,
  keyHash: string | null = null,
): Promise<string> {
  const { id: triggerId, name, prompt } = trigger
  const actor = await actorOfToken(tx, trigger.tokenId)
  const [agent, standing] = await reachAgent(tx, actor, trigger.agentId)
  authorize(standing, 'administer')
  const session = startSession(core, tx, agent, { visibility: 'WORKSPACE', defaultTitle: name })
  const task = queueTask(session, actor, { source: 'TRIGGER', prompt, metadata: { triggerId, triggerName: name } })
  const firing = { taskId: task.id, triggerId, keyHash, createdAt: task.createdAt }
  // After the session has written the task.
  tx.beforeCommit(() => tx.write(query.insertInto('firings').values(firing)))
  audit(tx, standing, 'fireTrigger', task.id, { triggerId, sessionId: session.id })
  announce(tx, standing, { type: 'TRIGGER', action: 'UPDATED', id: triggerId })
  return task.id
}
