import type { Generated } from 'kysely'

interface RuntimeTables {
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

export interface Runtime extends Pick<RuntimeTables['runtimes'], 'id' | 'workspaceId' | 'name' | 'lastSeenAt'> {
  mode: 'CLOUD' | 'LOCAL'
  online: boolean
}

declare module '../db/query.js' {
  interface Tables extends RuntimeTables {}
}
