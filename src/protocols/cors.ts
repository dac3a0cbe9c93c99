import type { MiddlewareHandler } from 'hono'
import { type Origins, preflightSeconds } from '../access/origins.js'
import type { NodeEnv } from './http.js'

/**
 * CORS for a protocol's routes. The headers go on Node's response, so that streams and refusals have them too.
 * Without `requestHeaders` it allows any, since other makers' clients add their own.
 */
export const cors =
  (origins: Origins, methods: string, requestHeaders?: string): MiddlewareHandler<NodeEnv> =>
  async ({ req, env: { outgoing } }, next) => {
    const origin = req.header('origin')
    outgoing.setHeader('vary', 'origin')
    if (origin !== undefined && origins.allows(origin)) {
      outgoing
        .setHeader('access-control-allow-origin', origin)
        .setHeader('access-control-allow-methods', methods)
        .setHeader('access-control-allow-headers', requestHeaders ?? req.header('access-control-request-headers') ?? '')
        .setHeader('access-control-expose-headers', 'retry-after, x-should-retry, mcp-session-id, www-authenticate')
        .setHeader('access-control-max-age', preflightSeconds)
    }
    return req.method === 'OPTIONS' ? new Response(null, { status: 204 }) : next()
  }
