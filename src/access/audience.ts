import type { Audience } from './tables.js'

export const agentAudienceColumns = ['agents.ownerId as agentOwnerId', 'agents.visibility as agentVisibility'] as const

/** For a query that joins `sessions` to its `agents`: with the workspace's id, these make an Audience. */
export const audienceColumns = ['sessions.ownerId', 'sessions.visibility', ...agentAudienceColumns] as const

export const audienceOf = ({ workspaceId, ownerId, visibility, agentId, agentOwnerId, agentVisibility }: Audience) => ({
  workspaceId,
  ownerId,
  visibility,
  agentId,
  agentOwnerId,
  agentVisibility,
})
