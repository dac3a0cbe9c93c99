import type { IncomingHttpHeaders } from 'node:http'
import type { CORSOptions } from 'graphql-yoga'

export const preflightSeconds = 7200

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

  /** Browsers do not apply CORS to WebSockets, so the server does. Other clients send no origin. */
  mayOpenSocket({ origin, host }: IncomingHttpHeaders): boolean {
    return origin === undefined || this.allows(origin) || origin.replace(/^https?:\/\//, '') === host
  }

  /** For a redirect that carries a secret. `*` would let anyone name their own site, so it covers only the user's machine. */
  mayReturnTo({ origin, hostname, port }: URL, ownUrl: string): boolean {
    const isLocal = ['localhost', '127.0.0.1', '[::1]'].includes(hostname)
    const own = new URL(ownUrl)
    return origin === own.origin || this.listed.has(origin) || (isLocal && (this.listed.has('*') || port === own.port))
  }

  allows(origin: string): boolean {
    return this.listed.has('*') || this.listed.has(origin)
  }
}
