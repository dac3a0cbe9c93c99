import type { Generated, Selectable } from 'kysely'
import type { Tables } from '../../db/query.js'

declare module '../../db/query.js' {
  interface Tables {
    triggers: {
      id: string
      workspaceId: string
      agentId: string
      name: string
      kind: 'CRON' | 'WEBHOOK'
      prompt: string
      cron: string | null
      timezone: string | null
      nextRunAt: Date | null
      secretHash: string | null
      enabled: boolean
      tokenId: string
      tokenHash: string
      createdAt: Generated<Date>
      updatedAt: Generated<Date>
    }
    firings: { taskId: string; triggerId: string; keyHash: string | null; createdAt: Date }
  }
}

export type Trigger = Omit<Selectable<Tables['triggers']>, 'secretHash' | 'tokenHash' | 'createdAt'>
