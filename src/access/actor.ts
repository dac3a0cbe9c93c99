import type { Executor } from '../db/executor.js'
import { anyOf, query } from '../db/query.js'
import { groupBy, unique } from '../lib/collections.js'
import { found } from '../lib/errors.js'
import type { TraceHeaders } from '../lib/tracer.js'
import type { Role } from './tables.js'

/** A user, with the limits of the token that they came with. A task stores this, and so outlasts the token's expiry. */
export interface Principal {
  /** These two are the token's, and tell whether it has been revoked or replaced. */
  id: string
  hash: string
  userId: string
  cappedBy: string[]
  agentIds: string[] | null
  canApprove: boolean
  readOnly: boolean
  /** For an end user. */
  groups?: string[] | null
  /** For a JWT, which has no row: its identity provider. */
  providerId?: string
}

/** A token that has been accepted, with what matters of its user. */
export interface Credential extends Principal {
  workspaceId: string | null
  parentId: string | null
  expiresAt: Date | null
  isOperator: boolean
  endUserId?: string | null
  /** Set for a daemon's token, which has no user and no standing anywhere. */
  runtimeId?: string
}

export interface Membership {
  workspaceId: string
  userId: string
  role: Role
}

/** What an actor is in one workspace. Every rule is a function of this. */
export interface Standing {
  workspaceId: string
  userId: string
  role: Role | 'END_USER'
  readOnly: boolean
  /** For an end user: the agents that their token names, and whether it may approve. */
  agentIds: readonly string[]
  canApprove: boolean
}

export const partyOf = (workspaceId: string, userId: string) => `${workspaceId} ${userId}`

const rolesByRank: Role[] = ['MEMBER', 'ADMIN', 'OWNER']
export const rankOf = (role: Standing['role']) => (role === 'END_USER' ? -1 : rolesByRank.indexOf(role))

/** Whoever a domain function acts for: one token, with its rights as they were when it was accepted. */
export class Actor {
  private readonly standings = new Map<string, Standing | null>()
  /** The token's workspace, else the one that its user joined first. */
  readonly defaultWorkspaceId: string | undefined
  /** The trace that its request is part of. */
  trace?: TraceHeaders

  /** `memberships` covers the token's workspace, or else the first few of its user's. */
  constructor(
    readonly token: Credential,
    memberships: readonly Membership[],
  ) {
    this.defaultWorkspaceId = token.workspaceId ?? memberships[0]?.workspaceId
    const known = token.workspaceId ? [token.workspaceId] : memberships.map(({ workspaceId }) => workspaceId)
    this.learn(unique(known), memberships)
  }

  get userId(): string {
    return this.token.userId
  }

  get principal(): Principal {
    const { id, hash, userId, cappedBy, agentIds, canApprove, readOnly, groups, providerId } = this.token
    return { id, hash, userId, cappedBy, agentIds, canApprove, readOnly, groups, providerId }
  }

  /** Whom limits count: the user in their workspace, whichever of their tokens this is. */
  get party(): string {
    return partyOf(this.defaultWorkspaceId ?? '', this.userId)
  }

  get isEndUser(): boolean {
    return this.token.agentIds !== null
  }

  get isOperator(): boolean {
    return this.token.isOperator && this.token.workspaceId === null
  }

  /** For a workspace that has been looked up, as that of every row that a read function returns has. */
  standing(workspaceId: string): Standing | null {
    return this.standings.get(workspaceId) ?? null
  }

  async lookUp(db: Executor, workspaceIds: readonly string[]): Promise<void> {
    if (this.token.workspaceId !== null) return
    const unknown = unique(workspaceIds.filter((id) => id !== null && !this.standings.has(id)))
    if (unknown.length === 0) return
    const memberships = query
      .selectFrom('members')
      .select(['workspaceId', 'userId', 'role'])
      .where('userId', '=', this.userId)
      .where('workspaceId', '=', anyOf(unknown))
    this.learn(unknown, await db.all(memberships))
  }

  /** The standing in the named workspace or the default one. NOT_FOUND for an outsider. */
  async enter(db: Executor, workspaceId: string | null | undefined): Promise<Standing> {
    const id = found(workspaceId ?? this.defaultWorkspaceId, 'Workspace')
    await this.lookUp(db, [id])
    return found(this.standing(id), 'Workspace')
  }

  /** Keeps the rows that `sees` allows. */
  async filter<Row extends { workspaceId: string }>(
    db: Executor,
    rows: readonly Row[],
    sees: (standing: Standing, row: Row) => boolean,
  ): Promise<Row[]> {
    const workspaceIds = rows.map((row) => row.workspaceId)
    await this.lookUp(db, workspaceIds)
    return rows.filter((row) => {
      const standing = this.standing(row.workspaceId)
      return standing !== null && sees(standing, row)
    })
  }

  /** The row with the standing in its workspace. NOT_FOUND if it is missing or hidden, which look the same. */
  async reach<Row extends { workspaceId: string }>(
    db: Executor,
    row: Row | undefined,
    sees: (standing: Standing, row: Row) => boolean,
    what: string,
  ): Promise<[Row, Standing]> {
    const visible = found((await this.filter(db, row ? [row] : [], sees))[0], what)
    return [visible, found(this.standing(visible.workspaceId), what)]
  }

  private learn(workspaceIds: readonly string[], memberships: readonly Membership[]): void {
    const byWorkspace = groupBy(memberships, ({ workspaceId }) => workspaceId)
    for (const workspaceId of workspaceIds) {
      const role = this.roleAmong(byWorkspace.get(workspaceId) ?? [])
      const { userId, readOnly, agentIds, canApprove } = this.token
      this.standings.set(
        workspaceId,
        role && { workspaceId, userId, role, readOnly, agentIds: agentIds ?? [], canApprove },
      )
    }
  }

  /** The lowest role of the token's user and of those who made it. An end user's lasts while its makers are admins. */
  private roleAmong(memberships: readonly Membership[]): Standing['role'] | null {
    const userIds = this.isEndUser ? this.token.cappedBy : [this.userId, ...this.token.cappedBy]
    const ranks = userIds.map((id) => rankOf(memberships.find(({ userId }) => userId === id)?.role ?? 'END_USER'))
    const lowest = Math.min(...ranks)
    if (this.isEndUser) return lowest >= rankOf('ADMIN') ? 'END_USER' : null
    return rolesByRank[lowest] ?? null
  }
}
