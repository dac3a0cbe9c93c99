import type { Actor } from '../access/actor.js'
import { audit } from '../access/audit.js'
import { authorize } from '../access/rules.js'
import { query } from '../db/query.js'
import { found } from '../lib/errors.js'
import { copyConversation, readCopiedSettings } from './copy-session.js'
import type { SessionCore } from './core.js'
import { stoodAt } from './messages/history.js'
import { reachSession } from './session-reads.js'
import { lockVisibleSession, reachAgent, startSession } from './sessions.js'
import { notOnLocal } from './tasks/queue-task.js'

export async function forkSession(core: SessionCore, actor: Actor, id: string, throughMessageId?: string | null) {
  const forkId = await core.db.transaction(async (tx) => {
    const [source, standing] = await lockVisibleSession(core, tx, actor, id)
    authorize(standing, 'converse')
    const [agent] = await reachAgent(tx, actor, source.state.agentId)
    if (agent.runtimeId) throw notOnLocal('forkSession')
    const asOf = source.state.lastSequence
    const messages = query.selectFrom('messages').select('sequence').where('sessionId', '=', id).where(stoodAt(asOf))
    const last =
      throughMessageId == null
        ? undefined
        : found(await tx.first(messages.where('id', '=', throughMessageId)), 'Message')

    const fork = startSession(core, tx, agent, { ...(await readCopiedSettings(source)), ownerId: actor.userId })
    fork.actorId = actor.userId
    await copyConversation(source, fork, { asOf, through: last?.sequence ?? asOf })
    audit(tx, standing, 'forkSession', fork.id, { sessionId: id })
    return fork.id
  }, 'patient')
  return reachSession(core.db, actor, forkId)
}
