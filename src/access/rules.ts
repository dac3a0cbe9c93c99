import { type RawBuilder, sql } from 'kysely'
import { forbidden } from '../lib/errors.js'
import type { Standing } from './actor.js'
import type { Audience, Visibility } from './tables.js'

// Who sees what. A rule that filters lists stands twice, side by side: for one row, and as SQL.

export const isMember = ({ role }: Standing) => role !== 'END_USER'
export const isAdmin = ({ role }: Standing) => role === 'ADMIN' || role === 'OWNER'

export function seesAgent(standing: Standing, agent: { id: string; ownerId: string; visibility: Visibility }): boolean {
  if (!isMember(standing)) return standing.agentIds.includes(agent.id)
  return isAdmin(standing) || agent.visibility === 'WORKSPACE' || agent.ownerId === standing.userId
}

/** Reads `agents`. */
export function agentsSeenBy(standing: Standing): RawBuilder<boolean> {
  if (!isMember(standing)) return sql`agents.id = any(${standing.agentIds})`
  if (isAdmin(standing)) return sql`true`
  return sql`(agents.visibility = 'WORKSPACE' or agents.owner_id = ${standing.userId})`
}

type OfAgent = Pick<Audience, 'agentId' | 'agentOwnerId' | 'agentVisibility'>

const agentOf = (row: OfAgent) => ({
  id: row.agentId,
  ownerId: row.agentOwnerId,
  visibility: row.agentVisibility,
})

/** Whether one may read an agent's settings, and whatever quotes them. Having a session with it is not enough. */
export const inspectsAgent = (standing: Standing | null, row: OfAgent) =>
  standing !== null && isMember(standing) && seesAgent(standing, agentOf(row))

export function seesSession(standing: Standing, session: Audience): boolean {
  const owns = session.ownerId === standing.userId
  const agent = agentOf(session)
  if (!isMember(standing)) return owns && seesAgent(standing, agent)
  return isAdmin(standing) || owns || (session.visibility === 'WORKSPACE' && seesAgent(standing, agent))
}

/** Reads `sessions`, joined to its `agents`. */
export function sessionsSeenBy(standing: Standing): RawBuilder<boolean> {
  const owns = sql`sessions.owner_id = ${standing.userId}`
  if (!isMember(standing)) return sql`(${owns} and ${agentsSeenBy(standing)})`
  if (isAdmin(standing)) return sql`true`
  return sql`(${owns} or (sessions.visibility = 'WORKSPACE' and ${agentsSeenBy(standing)}))`
}

/** Reads `sessions`, joined to its `agents`. */
export const sessionsSeenByEveryMember = sql<boolean>`
  (sessions.visibility = 'WORKSPACE' and agents.visibility = 'WORKSPACE')`

// Who may change what they see.

interface Subject {
  ownerId?: string | null
  requesterId?: string
  mcpEnvNames?: readonly string[]
}

interface Permission {
  allows(standing: Standing, subject: Subject): boolean
  refusal: string
}

const permissions = {
  administer: { allows: isAdmin, refusal: "Only the workspace's admins may do this." },
  own: { allows: ({ role }) => role === 'OWNER', refusal: "Only the workspace's owners may do this." },
  actAsMember: { allows: isMember, refusal: 'An end user may not do this.' },
  converse: {
    allows: (standing, { ownerId, mcpEnvNames }) =>
      !mcpEnvNames?.length || isAdmin(standing) || ownerId === standing.userId,
    refusal: 'Only its owner and admins may add to a session that has an mcpEnv.',
  },
  changeSession: {
    allows: (standing, { ownerId }) => isAdmin(standing) || ownerId === standing.userId,
    refusal: "Only the session's owner and admins may change it.",
  },
  steerTask: {
    allows: (standing, { ownerId, requesterId }) =>
      isAdmin(standing) || [ownerId, requesterId].includes(standing.userId),
    refusal: "Only the task's requester, the session's owner and admins may do this.",
  },
  decideToolUse: {
    allows: (standing, { requesterId }) =>
      isMember(standing) ? isAdmin(standing) || requesterId === standing.userId : standing.canApprove,
    refusal: "Only the task's requester and admins may decide, and an end user only with canApprove.",
  },
} satisfies Record<string, Permission>

export type Action = keyof typeof permissions

export function requireWritable({ readOnly }: { readOnly: boolean }): void {
  if (readOnly) throw forbidden('This token is read-only.')
}

/** For reads that only admins may make. */
export function requireAdmin(standing: Standing): void {
  if (!isAdmin(standing)) throw forbidden(permissions.administer.refusal)
}

/** Every change in a workspace passes through here. */
export function authorize(standing: Standing, action: Action, subject: Subject = {}): void {
  requireWritable(standing)
  const { allows, refusal }: Permission = permissions[action]
  if (!allows(standing, subject)) throw forbidden(refusal)
}
