import type { LookupAddress } from 'node:dns'
import http from 'node:http'
import https from 'node:https'
import type { LookupFunction } from 'node:net'
import { namesPrivateAddress, PrivateAddress, privateRefusal } from './address-guard.js'
import type { WebhookCore } from './core.js'
import { anyAddressesOf, publicAddressesOf } from './look-up.js'

/** `failure` never quotes the URL or the response, either of which may hold a secret. */
export type Answer = { status: number; retryAfter?: string } | { status: null; failure: string }

const mostResponseBytes = 16 * 1024
/** Less than the five seconds after which many servers close an idle connection. */
const idleMs = 4000
/** Node gives all but a name's last address 250 ms to connect, which is too little for a distant one. */
const autoSelectFamilyAttemptTimeout = 2000

const refused: Answer = { status: null, failure: `The host ${privateRefusal}.` }

/** The socket connects to the very addresses that were judged, so a name cannot change in between. */
function agentsFor(addressesOf: (hostname: string) => Promise<LookupAddress[]>) {
  const lookup: LookupFunction = (hostname, _options, done) =>
    addressesOf(hostname).then(
      (all) => done(null, all),
      (error: Error) => done(error, []),
    )
  const options = { keepAlive: true, timeout: idleMs, autoSelectFamily: true, autoSelectFamilyAttemptTimeout, lookup }
  return { http: new http.Agent(options), https: new https.Agent(options) }
}

const [guarded, unguarded] = [agentsFor(publicAddressesOf), agentsFor(anyAddressesOf)]

/** One POST, with no redirect. The status is the answer, whatever then becomes of the response's body. */
export function post(
  { allowPrivate, timeoutSeconds }: WebhookCore['webhookSettings'],
  url: URL,
  { headers, body }: { headers: Record<string, string>; body: string },
  signal: AbortSignal,
): Promise<Answer> {
  if (!allowPrivate && namesPrivateAddress(url)) return Promise.resolve(refused)
  const agents = allowPrivate ? unguarded : guarded
  const [client, agent] = url.protocol === 'https:' ? [https, agents.https] : [http, agents.http]
  return new Promise((resolve) => {
    let answer: Answer | undefined
    const request = client.request(url, { method: 'POST', headers, agent, signal }, (response) => {
      answer = { status: response.statusCode ?? 0, retryAfter: response.headers['retry-after'] }
      let bytes = 0
      response.on('data', (chunk: Buffer) => {
        bytes += chunk.length
        if (bytes > mostResponseBytes) request.destroy()
      })
    })
    const finish = () => {
      clearTimeout(timer)
      resolve(answer ?? { status: null, failure: 'The connection closed with no answer.' })
    }
    const timer = setTimeout(() => {
      answer ??= { status: null, failure: `No answer came within ${timeoutSeconds} s.` }
      request.destroy()
      finish()
    }, timeoutSeconds * 1000)
    request.on('error', (error: NodeJS.ErrnoException) => {
      answer ??=
        error instanceof PrivateAddress
          ? refused
          : { status: null, failure: `The request failed with ${error.code ?? error.name}.` }
    })
    request.on('close', finish).end(body)
  })
}
