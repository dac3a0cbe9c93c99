import type { Generated, Selectable } from 'kysely'
import type { Visibility } from '../access/tables.js'
import type { JsonObject } from '../lib/json.js'
import type { ModelSettings } from '../models/provider.js'

export type WritePolicy = 'DENY' | 'ASK' | 'ALLOW'

export interface RuntimeConfig extends ModelSettings {
  contextTokens?: number
  historyMessages?: number
  knowledgeHits?: number
  chatOnlyFallback?: boolean
  permissionMode?: string
  allowedTools?: string[]
}

interface CatalogTables {
  agents: {
    id: string
    workspaceId: string
    ownerId: string
    name: string
    description: string
    instructions: string
    avatarUrl: string | null
    model: string | null
    /** Null for the CLOUD runtime. */
    runtimeId: string | null
    runtimeConfig: RuntimeConfig
    visibility: Visibility
    paused: Generated<boolean>
    maxConcurrentTasks: number
    maxIterations: number
    maxCostUsd: number | null
    timeoutSeconds: number
    inputTimeoutSeconds: number
    tools: string[]
    writePolicy: WritePolicy
    createdAt: Generated<Date>
    updatedAt: Generated<Date>
    deletedAt: Date | null
  }
  skills: {
    id: string
    workspaceId: string
    name: string
    description: string
    content: string
    /** Of its SKILL.md, without the name and the description. */
    frontMatter: Generated<JsonObject>
    createdAt: Generated<Date>
    updatedAt: Generated<Date>
  }
  skillFiles: { skillId: string; path: string; content: string }
  agentSkills: { agentId: string; skillId: string }
}

export type Agent = Selectable<CatalogTables['agents']>
export type Skill = Selectable<CatalogTables['skills']>

declare module '../db/query.js' {
  interface Tables extends CatalogTables {}
}
