import { Hono } from 'hono'
import type { SessionCore } from '../sessions/core.js'
import { oauthPaths, returnFromConsent } from '../tools/mcp/oauth/flows.js'
import { answer, answerJson, type NodeEnv, only } from './http.js'

/** Where an MCP server's authorization server sends browsers back, and reads who its client is. */
export const mcpOAuthRoutes = (core: SessionCore) =>
  new Hono<NodeEnv>()
    .all(oauthPaths.callback, only('GET'), async ({ req }) => {
      const next = await returnFromConsent(core, req.query())
      if (!next) return answer(400, 'This authorization has expired or has been used. Go back, and begin again.\n')
      return answer(302, '', { location: next.href, 'referrer-policy': 'no-referrer' })
    })
    .all(oauthPaths.client, only('GET'), async () => {
      const { clientMetadataFor } = await import('../tools/mcp/oauth/protocol.js')
      const metadata = clientMetadataFor(core.publicUrl() + oauthPaths.callback)
      return answerJson(200, {
        ...metadata,
        client_id: core.publicUrl() + oauthPaths.client,
        token_endpoint_auth_method: 'none',
      })
    })
