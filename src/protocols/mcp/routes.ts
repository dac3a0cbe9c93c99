import { Hono } from 'hono'
import { forbidden, RunwireError } from '../../lib/errors.js'
import { callerOf, readBody } from '../chat-requests.js'
import type { ProtocolCore } from '../core.js'
import { cors } from '../cors.js'
import { answerJson, httpFor, type NodeEnv, only } from '../http.js'

/** Serves the caller's agents and knowledge as the tools of an MCP server. The SDK is loaded by the first request. */
export const mcpRoutes = (core: ProtocolCore) =>
  new Hono<NodeEnv>()
    .all('/mcp', cors(core.origins, 'POST'), only('POST'), async (c) => {
      const origin = c.req.header('origin')
      if (origin !== undefined && !core.origins.allows(origin) && origin !== new URL(core.publicUrl()).origin)
        throw forbidden('This origin is not in RUNWIRE_CORS_ORIGINS.')
      const caller = await callerOf(core, c)
      const body = await readBody(core, c)
      const { serveMcp } = await import('./server.js')
      return serveMcp(core, c, caller, body)
    })
    .onError((error) => {
      if (!(error instanceof RunwireError)) throw error
      const { status, headers } = httpFor(error.code, error.details)
      const code = error.details.field === 'body' ? -32700 : -32000
      return answerJson(status, { jsonrpc: '2.0', id: null, error: { code, message: error.message } }, headers)
    })
