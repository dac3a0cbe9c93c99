import type { Generated, Selectable } from 'kysely'
import type { Visibility } from '../access/tables.js'
import type { Tables } from '../db/query.js'
import type { JsonObject } from '../lib/json.js'
import type { ModelSettings, WebSearch } from '../models/provider.js'

export type WritePolicy = 'DENY' | 'ASK' | 'ALLOW'

export type Approver = 'REQUESTER' | 'STAFF'

/** Takes the write policy's place for the tools that match. */
export type ToolPolicy = { tools: string; policy: WritePolicy; approver: Approver }

export interface RuntimeConfig extends ModelSettings {
  contextTokens?: number
  historyMessages?: number
  knowledgeHits?: number
  chatOnlyFallback?: boolean
  webSearch?: boolean | WebSearch
  permissionMode?: string
  allowedTools?: string[]
}

/** What shapes a run, beside its skills. A change to any of these publishes a version. */
export interface AgentSettings {
  instructions: string
  model: string | null
  fallbackModels: string[]
  runtimeConfig: RuntimeConfig
  tools: string[]
  /** Null for all documents. */
  knowledgePrefixes: string[] | null
  writePolicy: WritePolicy
  toolPolicies: ToolPolicy[]
  maxIterations: number
  maxCostUsd: number | null
  timeoutSeconds: number
  inputTimeoutSeconds: number
}

/** What a SKILL.md holds. `frontMatter` is without the name and the description. */
export interface SkillText {
  name: string
  description: string
  frontMatter: JsonObject
  content: string
}

declare module '../db/query.js' {
  interface Tables {
    agents: {
      id: string
      workspaceId: string
      ownerId: string
      name: string
      description: string
      avatarUrl: string | null
      /** The published one. */
      versionId: string
      /** Null for the CLOUD runtime. */
      runtimeId: string | null
      visibility: Visibility
      paused: Generated<boolean>
      maxConcurrentTasks: number
      createdAt: Generated<Date>
      updatedAt: Generated<Date>
      deletedAt: Date | null
    }
    agentVersions: AgentSettings & {
      id: string
      workspaceId: string
      agentId: string
      number: number
      skillRevisionIds: string[]
      /** It has never been published. */
      isDraft: boolean
      note: string | null
      authorId: string | null
      createdAt: Generated<Date>
    }
    skills: {
      id: string
      workspaceId: string
      name: string
      description: string
      revisionId: string
      createdAt: Generated<Date>
      updatedAt: Generated<Date>
    }
    skillRevisions: SkillText & { id: string; skillId: string; workspaceId: string }
    skillFiles: { revisionId: string; path: string; content: string }
    agentSkills: { agentId: string; skillId: string }
    runtimes: {
      id: string
      workspaceId: string
      name: string
      tokenHash: string
      online: Generated<boolean>
      lastSeenAt: Date | null
      createdAt: Generated<Date>
    }
    daemonSessions: { sessionId: string; runtimeId: string; agentSessionId: string | null; workDir: string | null }
  }
}

export type Agent = Selectable<Tables['agents']>
/** Without its instructions, which may be large and are read only when asked for. */
export type AgentVersion = Omit<Selectable<Tables['agentVersions']>, 'instructions'>
export type Skill = Selectable<Tables['skills']>

export interface Runtime extends Pick<Tables['runtimes'], 'id' | 'workspaceId' | 'name' | 'lastSeenAt'> {
  mode: 'CLOUD' | 'LOCAL'
  online: boolean
}
