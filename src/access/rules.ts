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
  /** Of a call: a policy leaves it to staff, and whether the caller sees the agent that made it. */
  needsStaff?: boolean
  seesAgent?: boolean
}

interface Permission {
  allows(standing: Standing, subject: Subject): boolean
  refusal: string
}

/** As a member of staff, who need not see the session. */
export const mayDecideAsStaff = (standing: Standing, { requesterId, seesAgent = false }: Subject) =>
  isAdmin(standing) || (isMember(standing) && seesAgent && requesterId !== standing.userId)

/** Unless it needs staff, the call is in a session that the caller sees. */
export function mayDecide(standing: Standing, call: Subject): boolean {
  if (call.needsStaff) return mayDecideAsStaff(standing, call)
  return isMember(standing) ? isAdmin(standing) || call.requesterId === standing.userId : standing.canApprove
}

/** Reads `tasks`, joined to its `sessions` and `agents`. */
export function callsDecidedBy(standing: Standing, needsStaff: RawBuilder<boolean>): RawBuilder<boolean> {
  if (isAdmin(standing)) return sql`true`
  if (!isMember(standing)) return sql`(${standing.canApprove} and ${sessionsSeenBy(standing)} and not ${needsStaff})`
  const requested = sql`tasks.requester_id = ${standing.userId}`
  return sql`case when ${needsStaff} then not ${requested} and ${agentsSeenBy(standing)}
    else ${requested} and ${sessionsSeenBy(standing)} end`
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
    allows: mayDecide,
    refusal:
      "Only admins and the task's requester may decide, and an end user only with canApprove. " +
      'Where a policy asks for staff, only admins and members other than the requester may.',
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
