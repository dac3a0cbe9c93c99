import type { ToolSpec } from '../../models/provider.js'

export type ListedTool = ToolSpec & { readOnly: boolean }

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
