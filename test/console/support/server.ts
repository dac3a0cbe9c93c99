import { configFile } from '../../mcp/support/mcp.ts'
import { tool, useRunwire } from '../../support/runwire.ts'

export const mcpConfig = configFile()

export const runwire = useRunwire({
  env: {
    RUNWIRE_MODEL: 'offline/demo',
    RUNWIRE_MAX_DOCUMENT_BYTES: '1000',
    RUNWIRE_MAX_MESSAGE_BYTES: '4096',
    RUNWIRE_MCP_CONFIG: mcpConfig,
    RUNWIRE_ALLOW_PRIVATE_WEBHOOKS: 'true',
  },
  tools: [tool('write', ({ file }) => `Wrote ${file}`)],
})
export const { api } = runwire

/** A caller whose only workspace is a new, empty one. */
export async function inNewWorkspace(name) {
  const { workspace } = await api.mutate('createWorkspace', { name }, 'workspace { id }')
  return api.as((await api.mutate('createToken', { name, workspaceId: workspace.id }, 'secret')).secret)
}
