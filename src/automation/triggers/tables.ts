import type { Generated, Selectable } from 'kysely'

interface TriggerTables {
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
  }
  firings: { taskId: string; triggerId: string; keyHash: string | null; createdAt: Date }
}

export type Trigger = Omit<Selectable<TriggerTables['triggers']>, 'secretHash' | 'tokenHash' | 'createdAt'>

declare module '../../db/query.js' {
  interface Tables extends TriggerTables {}
}
