import { sql } from 'kysely'
import type { Actor, Standing } from '../access/actor.js'
import { readerOf } from '../access/reader.js'
import { agentsSeenBy, seesAgent } from '../access/rules.js'
import type { Executor } from '../db/executor.js'
import { byCreation, type Listing } from '../db/paging.js'
import { query } from '../db/query.js'
import type { Agent } from './tables.js'

export type AgentStatus = 'IDLE' | 'WORKING' | 'BLOCKED' | 'PAUSED' | 'OFFLINE'

const agents = query.selectFrom('agents').selectAll('agents')

export const readAgents = readerOf(seesAgent, (id) => agents.where('id', '=', id).where('deletedAt', 'is', null))

/** For the agents of visible sessions, which may since have been deleted or made private. */
export const readNamedAgents = readerOf(
  () => true,
  (id) => agents.where('id', '=', id),
)

export const readAgentsOfSkills = readerOf(seesAgent, (skillId) =>
  agents
    .innerJoin('agentSkills', 'agentSkills.agentId', 'agents.id')
    .select('skillId')
    .where('skillId', '=', skillId)
    .orderBy('createdAt')
    .orderBy('id'),
)

export const workspaceAgents = (standing: Standing): Listing<Agent> => ({
  order: byCreation('agents', 'asc'),
  rows: (workspaceId) =>
    agents.where('workspaceId', '=', workspaceId).where('deletedAt', 'is', null).where(agentsSeenBy(standing)),
})

/** For agents that the actor has reached. */
export function readAgentStatuses(db: Executor, _actor: Actor, ids: readonly string[]) {
  const anyTask = (status: string, also = sql`true`) => sql`exists (
    select from tasks where agent_id = agents.id and completed_at is null and status = ${sql.lit(status)} and source <> 'EVAL' and ${also}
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
