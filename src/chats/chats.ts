import { sql } from 'kysely'
import type { Actor } from '../access/actor.js'
import type { Executor } from '../db/executor.js'
import { query } from '../db/query.js'
import type { SessionCore } from '../sessions/core.js'
import { reachAgent } from '../sessions/sessions.js'
import { cancelTask } from '../sessions/tasks/cancel.js'

// A chat is a session that a client names itself. The name holds for one user and one agent.

export interface ChatAddress {
  agentId: string
  /** The client's own id for it, or the id of one of the caller's sessions. */
  chatId: string
}

/** The caller has reached the agent. */
export async function findChat(db: Executor, actor: Actor, { agentId, chatId }: ChatAddress) {
  const own = sql`select id from sessions where owner_id = ${actor.userId} and agent_id = ${agentId}`
  const session = await db.first(
    sql<{ id: string }>`${own} and chat_id = ${chatId} union all ${own} and id = ${chatId}`,
  )
  return session?.id
}

/** Undefined for a chat that has not begun. */
export async function reachChat(db: Executor, actor: Actor, address: ChatAddress) {
  const [, sessionId] = await Promise.all([reachAgent(db, actor, address.agentId), findChat(db, actor, address)])
  if (!sessionId) return undefined
  const tasks = query.selectFrom('tasks').select('id').where('sessionId', '=', sessionId)
  const unfinished = await db.all(tasks.where('completedAt', 'is', null).orderBy('queuedSequence'))
  return { sessionId, unfinishedIds: unfinished.map(({ id }) => id) }
}

/** Cancels the chat's unfinished tasks, the last first so that none of them starts. Gives whether it had any. */
export async function stopChat(core: SessionCore, actor: Actor, address: ChatAddress): Promise<boolean> {
  const ids = (await reachChat(core.db, actor, address))?.unfinishedIds ?? []
  for (const id of ids.toReversed()) await cancelTask(core, actor, id)
  return ids.length > 0
}
