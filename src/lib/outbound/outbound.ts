import { z } from 'zod'
import { badInput } from '../errors.js'
import { httpUrl } from '../input.js'
import { matchesWildcard } from '../text.js'
import type { Answer, OutboundRequest } from './exchange.js'

/** An address that an admin gives. */
export const outboundUrl = httpUrl
  .max(2000)
  .pipe(z.string().transform((text) => new URL(text)))
  .refine(({ username, password }) => !username && !password, 'must not hold a user name or password')

/** A TypeError, as `fetch` throws when it gets no answer. */
export class Unanswered extends TypeError {}

/** `Retry-After` holds seconds or a date. */
export function askedWaitSeconds(answer: Answer): number {
  const header = (answer.status !== null && answer.headers['retry-after']) || ''
  return (/^\d+$/.test(header) ? Number(header) : (Date.parse(header) - Date.now()) / 1000) || 0
}

const smallRequest = { timeoutSeconds: 10, mostBytes: 256 * 1024 }

/** Requests to addresses that the operator did not choose. They reach no private network unless the operator allows it. */
export class Outbound {
  /** `allowedHosts` holds names or `name:port`, with `*` as a wildcard. */
  constructor(private readonly allowedHosts: readonly string[]) {}

  /** Refuses an address that is plainly private. Other names are judged each time that they are looked up. */
  async check(field: string, url: URL): Promise<void> {
    const { namesPrivateAddress, privateRefusal } = await import('./address-guard.js')
    if (!this.allows(url) && namesPrivateAddress(url)) throw badInput(field, privateRefusal)
  }

  async send(url: URL, request: OutboundRequest): Promise<Answer> {
    return (await import('./exchange.js')).exchange(url, this.allows(url), request)
  }

  /** For small documents, such as keys and tokens. It follows no redirect. */
  readonly fetch = async (url: string | URL, init: RequestInit = {}): Promise<Response> => {
    const { data: checked } = outboundUrl.safeParse(String(url))
    if (!checked) throw new Unanswered('The address is not an http or https URL.')
    const headers = Object.fromEntries(new Headers(init.headers))
    const request = { ...smallRequest, method: init.method ?? 'GET', headers, body: init.body?.toString() }
    const answer = await this.send(checked, { ...request, newConnection: true })
    if (answer.status === null || answer.failure) throw new Unanswered(`${checked.host}: ${answer.failure}`)
    const given = Object.entries(answer.headers).map(([name, value]): [string, string] => [name, String(value)])
    return new Response(answer.body.length > 0 ? new Uint8Array(answer.body) : null, {
      status: answer.status,
      headers: given,
    })
  }

  private allows({ hostname, port, protocol }: URL): boolean {
    const withPort = `${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`
    return this.allowedHosts.some((host) => matchesWildcard(host, hostname) || matchesWildcard(host, withPort))
  }
}
