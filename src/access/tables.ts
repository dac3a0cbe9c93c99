import type { Generated, Selectable } from 'kysely'
import type { Tables } from '../db/query.js'
import type { JsonObject } from '../lib/json.js'

export type Role = 'OWNER' | 'ADMIN' | 'MEMBER'
export type Visibility = 'WORKSPACE' | 'PRIVATE'

/** The facts that decide who sees a session and all that it holds. */
export interface Audience {
  workspaceId: string
  ownerId: string | null
  visibility: Visibility
  agentId: string
  agentOwnerId: string
  agentVisibility: Visibility
}

declare module '../db/query.js' {
  interface Tables {
    installation: { secretFingerprint: string; operatorTokenId: string; firstWorkspaceId: string }
    workspaces: {
      id: string
      name: string
      monthlyBudgetUsd: number | null
      endUserDailyBudgetUsd: number | null
      createdAt: Generated<Date>
      deletedAt: Date | null
    }
    users: {
      id: string
      name: string
      email: string | null
      isOperator: Generated<boolean>
      workspaceId: string | null
      endUserId: string | null
      groups: Generated<string[]>
      groupsAt: Date | null
    }
    identityProviders: {
      id: string
      workspaceId: string
      issuer: string
      audience: string
      jwksUrl: string
      agentIds: string[]
      canApprove: boolean
      idClaim: string
      idPrefix: string
      nameClaim: string
      groupsClaim: string | null
      keys: JsonObject | null
      keysError: string | null
      createdAt: Generated<Date>
      updatedAt: Generated<Date>
    }
    erasures: { idHash: string; workspaceId: string; userId: string | null; erasedAt: Generated<Date> }
    profiles: { workspaceId: string; userId: string; name: string }
    members: { id: string; workspaceId: string; userId: string; role: Role; createdAt: Generated<Date> }
    tokens: {
      id: string
      hash: string
      name: string
      userId: string
      workspaceId: string | null
      cappedBy: Generated<string[]>
      parentId: string | null
      agentIds: string[] | null
      groups: string[] | null
      canApprove: Generated<boolean>
      readOnly: Generated<boolean>
      expiresAt: Date | null
      usedAt: Date | null
      revokedAt: Date | null
      createdAt: Generated<Date>
    }
    auditEntries: {
      id: string
      workspaceId: string
      userId: string | null
      action: string
      targetId: string | null
      details: JsonObject
      createdAt: Generated<Date>
    }
  }
}

export type Workspace = Selectable<Tables['workspaces']>
export type Member = Selectable<Tables['members']>
export type Token = Selectable<Tables['tokens']>
export type IdentityProvider = Omit<Selectable<Tables['identityProviders']>, 'keys'>
export type AuditEntry = Selectable<Tables['auditEntries']>
