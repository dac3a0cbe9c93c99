import { sql } from 'kysely'
import type { Actor } from '../access/actor.js'
import { deleteTriggersOfAgent } from '../automation/triggers/triggers.js'
import { changeAgent, markAgentDeleted } from '../catalog/agents.js'
import type { Agent } from '../catalog/tables.js'
import type { SessionCore } from '../sessions/core.js'
import { admitBeforeCommit } from '../sessions/tasks/admission.js'
import { cancelMatching } from '../sessions/tasks/cancel.js'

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
  })
  await cancelMatching(core, sql`agent_id = ${id}`, actor.userId)
}
