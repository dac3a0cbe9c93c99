import { afterAll } from 'vitest'
import { configFile } from '../mcp/support/mcp.ts'
import { startProtectedServer } from '../mcp/support/protected-server.ts'
import { startKeyServer } from '../support/key-server.ts'
import { tool, useRunwire } from '../support/runwire.ts'

export const [keyServer, remote] = [await startKeyServer(), await startProtectedServer()]
afterAll(() => [keyServer, remote].forEach((server) => void server.close()))

const mcpConfig = configFile({
  own: { url: remote.url, oauth: 'user', workspaces: '*' },
  shared: { url: remote.url, oauth: 'workspace', workspaces: '*' },
})

export const runwire = useRunwire({
  env: {
    RUNWIRE_ALLOWED_HOSTS: '127.0.0.1',
    RUNWIRE_CORS_ORIGINS: 'https://app.invalid,*',
    RUNWIRE_MAX_END_USER_REQUESTS_PER_MINUTE: '100',
    RUNWIRE_MCP_CONFIG: mcpConfig,
  },
  tools: [
    tool('who', (_input, { endUserId, groups }) => ({ endUserId, groups })),
    tool('echo', (input) => input, { readOnly: true }),
    tool('crash', () => Promise.reject(new Error('Only for staff')), { readOnly: true }),
  ],
})
export const { api } = runwire
