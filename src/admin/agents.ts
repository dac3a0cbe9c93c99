import { sql } from 'kysely'
import type { Actor } from '../access/actor.js'
import { deleteTriggersOfAgent } from '../automation/triggers/triggers.js'
import { changeAgent, markAgentDeleted } from '../catalog/agents.js'
import { publishAgain } from '../catalog/drafts.js'
import type { Agent } from '../catalog/tables.js'
import { query } from '../db/query.js'
import { holdsCase } from '../evals/case-conversation.js'
import type { SessionCore } from '../sessions/core.js'
import { admitBeforeCommit } from '../sessions/tasks/admission.js'
import { cancelMatching } from '../sessions/tasks/cancel.js'
import { eraseSessions } from './erase-sessions.js'

export function updateAgent(core: SessionCore, actor: Actor, id: string, input: object): Promise<Agent> {
  return core.db.transaction(async (tx) => {
    const agent = await changeAgent(tx, core, actor, id, input)
    admitBeforeCommit(core, tx, id)
    return agent
  })
}

/** A task that slips in meanwhile is cancelled when its run would open, or by upkeep. */
export async function deleteAgent(core: SessionCore, actor: Actor, id: string): Promise<void> {
  await core.db.transaction(async (tx) => {
    await markAgentDeleted(tx, actor, id)
    deleteTriggersOfAgent(tx, id)
    tx.write(query.deleteFrom('evalCases').where('agentId', '=', id))
  })
  await cancelMatching(core, sql`agent_id = ${id}`, actor.userId)
  await eraseSessions(core, sql`agent_id = ${id} and ${holdsCase}`, { lane: 'patient' })
}

export const publishAgentVersion = (core: SessionCore, actor: Actor, id: string): Promise<Agent> =>
  core.db.transaction(async (tx) => {
    const agent = await publishAgain(tx, core, actor, id)
    admitBeforeCommit(core, tx, agent.id)
    return agent
  })
