import type { Generated, Insertable } from 'kysely'
import type { Tables } from '../db/query.js'
import type { Usage } from '../models/provider.js'

declare module '../db/query.js' {
  interface Tables {
    usageRecords: Usage & {
      id: string
      workspaceId: string
      agentId: string
      userId: string
      sessionId: string
      taskId: string
      chargedAbove: string[] | null
      model: string
      costUsd: number | null
      createdAt: Generated<Date>
    }
  }
}

export type UsageRecord = Insertable<Tables['usageRecords']>
