import type { LookupAddress } from 'node:dns'
import http, { type IncomingHttpHeaders } from 'node:http'
import https from 'node:https'
import type { LookupFunction } from 'node:net'
import { namesPrivateAddress, PrivateAddress, privateRefusal } from './address-guard.js'
import { anyAddressesOf, publicAddressesOf } from './look-up.js'

export interface OutboundRequest {
  method: string
  headers: Record<string, string>
  body?: string
  /** For the whole exchange, the response's body included. */
  timeoutSeconds: number
  mostBytes: number
  signal?: AbortSignal
  /** For a request that cannot be sent twice: a kept connection may turn out to have been closed. */
  newConnection?: boolean
}

/** `failure` never quotes the URL or the response, either of which may hold a secret. */
export type Answer = { failure?: string; cause?: 'timedOut' | 'tooLarge' | 'guard' } & (
  | { status: number; headers: IncomingHttpHeaders; body: Buffer }
  | { status: null; failure: string; connected: boolean }
)

/** Less than the five seconds after which many servers close an idle connection. */
const idleMs = 4000
/** Node gives all but a name's last address 250 ms to connect, which is too little for a distant one. */
const autoSelectFamilyAttemptTimeout = 2000

const guarded = { failure: `The host ${privateRefusal}.`, cause: 'guard' } as const

/** The socket connects to the very addresses that were judged, so a name cannot change in between. */
function agentsFor(addressesOf: (hostname: string) => Promise<LookupAddress[]>) {
  const lookup: LookupFunction = (hostname, _options, done) =>
    addressesOf(hostname).then(
      (all) => done(null, all),
      (error: Error) => done(error, []),
    )
  const agents = (keepAlive: boolean) => {
    const options = { keepAlive, timeout: idleMs, autoSelectFamily: true, autoSelectFamilyAttemptTimeout, lookup }
    return { http: new http.Agent(options), https: new https.Agent(options) }
  }
  return { kept: agents(true), single: agents(false) }
}

const [toPublic, toAny] = [agentsFor(publicAddressesOf), agentsFor(anyAddressesOf)]

/** One request, with no redirect. An answer with a status has a `failure` too if its body is not whole. */
export function exchange(url: URL, allowPrivate: boolean, given: OutboundRequest): Promise<Answer> {
  const { method, body, timeoutSeconds, mostBytes, signal } = given
  if (!allowPrivate && namesPrivateAddress(url)) return Promise.resolve({ status: null, connected: false, ...guarded })
  const agents = (allowPrivate ? toAny : toPublic)[given.newConnection ? 'single' : 'kept']
  const isSecure = url.protocol === 'https:'
  const [client, agent] = isSecure ? [https, agents.https] : [http, agents.http]
  const headers = { 'user-agent': 'Runwire', ...given.headers }
  return new Promise((resolve) => {
    let head: { status: number; headers: IncomingHttpHeaders } | undefined
    let connected = false
    const chunks: Buffer[] = []
    const end = (fault?: Pick<Answer, 'cause'> & { failure: string }) => {
      clearTimeout(timer)
      if (fault) request.destroy()
      if (head) resolve({ ...head, body: Buffer.concat(chunks.splice(0)), ...fault })
      else if (fault) resolve({ status: null, connected, ...fault })
    }
    const fail = (error: NodeJS.ErrnoException) =>
      end(
        error instanceof PrivateAddress ? guarded : { failure: `The request failed with ${error.code ?? error.name}.` },
      )
    const timer = setTimeout(
      () => end({ failure: `No ${head ? 'whole ' : ''}answer came within ${timeoutSeconds} s.`, cause: 'timedOut' }),
      timeoutSeconds * 1000,
    )
    const request = client.request(url, { method, headers, agent, signal }, (response) => {
      head = { status: response.statusCode ?? 0, headers: response.headers }
      let bytes = 0
      response.on('data', (chunk: Buffer) => {
        bytes += chunk.length
        if (bytes <= mostBytes) chunks.push(chunk)
        else end({ failure: `The answer is over ${mostBytes} bytes.`, cause: 'tooLarge' })
      })
      response.on('error', fail).on('end', () => end())
    })
    request.on('socket', (socket) => {
      connected = request.reusedSocket
      if (!connected) socket.once(isSecure ? 'secureConnect' : 'connect', () => (connected = true))
    })
    request.on('error', fail).on('close', () => head || end({ failure: 'The connection closed with no answer.' }))
    request.end(body)
  })
}
