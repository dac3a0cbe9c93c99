import type { Generated, Insertable } from 'kysely'
import type { Tables } from '../db/query.js'
import type { Usage } from '../models/provider.js'

declare module '../db/query.js' {
  interface Tables {
    usageRecords: Usage & {
      id: string
      workspaceId: string
      /** These four are null for a call to an embedding model. */
      agentId: string | null
      userId: string | null
      sessionId: string | null
      taskId: string | null
      chargedAbove: string[] | null
      model: string
      webSearches: Generated<number>
      costUsd: number | null
      assumedUsd: number | null
      createdAt: Generated<Date>
    }
  }
}

export type UsageRecord = Insertable<Tables['usageRecords']>
