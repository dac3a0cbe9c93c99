import type { IncomingHttpHeaders } from 'node:http'
import type { CORSOptions } from 'graphql-yoga'
import type { MiddlewareHandler } from 'hono'
import type { NodeEnv } from './http.js'

const preflightSeconds = 7200

/** Which pages a browser may call from. Tokens are never cookies, so no request is sent with credentials. */
export class Origins {
  private readonly listed: Set<string>

  constructor(listed: readonly string[], publicUrl: string | undefined) {
    this.listed = new Set(publicUrl ? [...listed, new URL(publicUrl).origin] : listed)
  }

  corsFor(origin: string | null): CORSOptions {
    if (origin === null || !this.allows(origin)) return false
    return {
      origin: [origin],
      methods: ['GET', 'POST'],
      exposedHeaders: ['retry-after'],
      credentials: false,
      maxAge: preflightSeconds,
    }
  }

  /** CORS for a protocol's routes. The headers go on Node's response, so that streams and refusals have them too. */
  cors(methods: string, requestHeaders: string): MiddlewareHandler<NodeEnv> {
    return async ({ req, env: { outgoing } }, next) => {
      const origin = req.header('origin')
      outgoing.setHeader('vary', 'origin')
      if (origin !== undefined && this.allows(origin)) {
        outgoing
          .setHeader('access-control-allow-origin', origin)
          .setHeader('access-control-allow-methods', methods)
          .setHeader('access-control-allow-headers', requestHeaders)
          .setHeader('access-control-expose-headers', 'retry-after')
          .setHeader('access-control-max-age', preflightSeconds)
      }
      return req.method === 'OPTIONS' ? new Response(null, { status: 204 }) : next()
    }
  }

  /** Browsers do not apply CORS to WebSockets, so the server does. Other clients send no origin. */
  mayOpenSocket({ origin, host }: IncomingHttpHeaders): boolean {
    return origin === undefined || this.allows(origin) || origin.replace(/^https?:\/\//, '') === host
  }

  private allows(origin: string): boolean {
    return this.listed.has('*') || this.listed.has(origin)
  }
}
