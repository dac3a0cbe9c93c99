import type { Audience } from './tables.js'

export const agentAudienceColumns = ['agents.ownerId as agentOwnerId', 'agents.visibility as agentVisibility'] as const

/** For a query that joins `sessions` to its `agents`: with the workspace's id, these make an Audience. */
export const audienceColumns = ['sessions.ownerId', 'sessions.visibility', ...agentAudienceColumns] as const

/** An agent is seen by those who would see a session with its owner and visibility. */
export const audienceOfAgent = (
  agent: Pick<Audience, 'workspaceId' | 'visibility'> & { id: string; ownerId: string },
) => audienceOf({ ...agent, agentId: agent.id, agentOwnerId: agent.ownerId, agentVisibility: agent.visibility })

export const audienceOf = ({ workspaceId, ownerId, visibility, agentId, agentOwnerId, agentVisibility }: Audience) => ({
  workspaceId,
  ownerId,
  visibility,
  agentId,
  agentOwnerId,
  agentVisibility,
})
