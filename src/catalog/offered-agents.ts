import { sql } from 'kysely'
import type { Actor } from '../access/actor.js'
import { seesAgent } from '../access/rules.js'
import type { Executor } from '../db/executor.js'
import { anyOf, query } from '../db/query.js'

const mostOffered = 1000

/** The agents that an actor may talk to, in all of their workspaces, the oldest first. `named` is a name or an id. */
export async function readOfferedAgents(db: Executor, actor: Actor, named?: string) {
  const { workspaceId, agentIds } = actor.token
  const joined = query.selectFrom('members').select('workspaceId').where('userId', '=', actor.userId)
  let agents = query
    .selectFrom('agents')
    .select(['id', 'workspaceId', 'ownerId', 'visibility', 'name', 'description', 'createdAt'])
    .where('deletedAt', 'is', null)
  agents = workspaceId ? agents.where('workspaceId', '=', workspaceId) : agents.where('workspaceId', 'in', joined)
  if (agentIds) agents = agents.where('id', '=', anyOf(agentIds))
  if (named !== undefined) agents = agents.where(sql<boolean>`(id = ${named} or lower(name) = lower(${named}))`)
  return actor.filter(db, await db.all(agents.orderBy('createdAt').orderBy('id').limit(mostOffered)), seesAgent)
}

export type OfferedAgent = Awaited<ReturnType<typeof readOfferedAgents>>[number]
