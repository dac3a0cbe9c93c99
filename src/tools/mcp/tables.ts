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
