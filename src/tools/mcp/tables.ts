import type { Generated } from 'kysely'
import type { ToolSpec } from '../../models/provider.js'

export interface ListedTool extends ToolSpec {
  readOnly: boolean
  /** Why it cannot be offered to a model, if so. */
  fault?: string
}

declare module '../../db/query.js' {
  interface Tables {
    mcpConfig: { version: number; sealedServers: string }
    mcpToolLists: { server: string; workspaceId: string | null; stamp: string; list: { tools: ListedTool[] } }
    mcpClients: { key: string; sealed: string; createdAt: Generated<Date> }
    mcpFlows: {
      stateHash: string
      workspaceId: string
      userId: string
      server: string
      address: string
      sealed: string
      codeHash: string | null
      expiresAt: Date
    }
    mcpGrants: {
      id: string
      workspaceId: string
      userId: string | null
      server: string
      address: string
      sealed: string
      version: Generated<number>
      refreshingUntil: Date | null
      wantedScope: string | null
    }
    mcpConnections: {
      sessionId: string
      server: string
      nodeId: string
      openUntil: Date | null
      toolCount: number
      error: string | null
      recordedAt: Date
    }
  }
}
