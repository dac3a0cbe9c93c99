import type { IncomingHttpHeaders } from 'node:http'
import type { CORSOptions } from 'graphql-yoga'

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

  /** For a plain stream, and for its preflight. */
  streamHeadersFor(origin: string | undefined): Map<string, string> {
    const headers = new Map([['vary', 'origin']])
    if (origin === undefined || !this.allows(origin)) return headers
    return headers
      .set('access-control-allow-origin', origin)
      .set('access-control-allow-methods', 'GET')
      .set('access-control-allow-headers', 'authorization, cache-control, content-type, last-event-id')
      .set('access-control-expose-headers', 'retry-after')
      .set('access-control-max-age', String(preflightSeconds))
  }

  /** Browsers do not apply CORS to WebSockets, so the server does. Other clients send no origin. */
  mayOpenSocket({ origin, host }: IncomingHttpHeaders): boolean {
    return origin === undefined || this.allows(origin) || origin.replace(/^https?:\/\//, '') === host
  }

  private allows(origin: string): boolean {
    return this.listed.has('*') || this.listed.has(origin)
  }
}
