import { sql } from 'kysely'
import type { Actor, Standing } from '../access/actor.js'
import { agentsSeenBy, seesAgent } from '../access/rules.js'
import type { Database } from '../db/database.js'
import { byCreation, type Listing } from '../db/paging.js'
import { anyOf, query } from '../db/query.js'
import type { Agent } from './tables.js'

export type AgentStatus = 'IDLE' | 'WORKING' | 'BLOCKED' | 'PAUSED' | 'OFFLINE'

const agents = query.selectFrom('agents').selectAll('agents')

export async function readAgents(db: Database, actor: Actor, ids: readonly string[]): Promise<Agent[]> {
  return actor.filter(db, await db.all(agents.where('id', '=', anyOf(ids)).where('deletedAt', 'is', null)), seesAgent)
}

/** For the agents of visible sessions, which may since have been deleted or made private. */
export async function readNamedAgents(db: Database, actor: Actor, ids: readonly string[]): Promise<Agent[]> {
  return actor.filter(db, await db.all(agents.where('id', '=', anyOf(ids))), () => true)
}

export async function readAgentsOfSkills(db: Database, actor: Actor, skillIds: readonly string[]) {
  const rows = agents
    .innerJoin('agentSkills', 'agentSkills.agentId', 'agents.id')
    .select('skillId')
    .where('skillId', '=', anyOf(skillIds))
    .orderBy('createdAt')
    .orderBy('id')
  return actor.filter(db, await db.all(rows), seesAgent)
}

export const workspaceAgents = (standing: Standing): Listing<Agent> => ({
  order: byCreation('agents', 'asc'),
  rows: (workspaceId) =>
    agents.where('workspaceId', '=', workspaceId).where('deletedAt', 'is', null).where(agentsSeenBy(standing)),
})

/** For agents that the actor has reached. */
export function readAgentStatuses(db: Database, _actor: Actor, ids: readonly string[]) {
  const anyTask = (status: string, also = sql`true`) => sql`exists (
    select from tasks where agent_id = agents.id and completed_at is null and status = ${sql.lit(status)} and ${also}
  )`
  return db.all(sql<{ id: string; status: AgentStatus }>`
    select id, case
      when deleted_at is not null then 'OFFLINE'
      when paused then 'PAUSED'
      when exists (select from runtimes where id = runtime_id and not online) then 'OFFLINE'
      when ${anyTask('RUNNING')} or ${anyTask('DISPATCHED')} then 'WORKING'
      when ${anyTask('WAITING', sql`awaits_input`)} then 'BLOCKED'
      else 'IDLE'
    end as status
    from agents where id = any(${ids})`)
}
