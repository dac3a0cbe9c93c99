import {
  extractWWWAuthenticateParams,
  type FetchLike,
  SSEClientTransport,
  SseError,
  StreamableHTTPClientTransport,
} from '@modelcontextprotocol/client'
import { unmark } from '../../lib/exact-json.js'
import { atMost } from '../../lib/wait.js'
import type { Launch } from './launch.js'
import type { Redactor } from './redactor.js'
import { type AccessTokens, mostMessageBytes, type TransportOwner, tooLarge, withDigitsKept } from './transport.js'
import { Unusable } from './unusable.js'

type HttpLaunch = Exclude<Launch, { type: 'stdio' }>

const terminateMs = 2000

const endsEvent = (chunk: Uint8Array) => ['\n\n', '\n\r\n'].some((end) => Buffer.from(chunk).includes(end))

/** Passes on whole lines of a stream, or the whole of any other body. */
function keepingDigits(isStream = false): TransformStream<Uint8Array, Uint8Array> {
  let held: Uint8Array[] = []
  const take = () => Buffer.from(withDigitsKept(Buffer.concat(held).toString()))
  return new TransformStream({
    transform(chunk, controller) {
      const end = isStream ? chunk.lastIndexOf(10) + 1 : 0
      if (end > 0) {
        held.push(chunk.subarray(0, end))
        controller.enqueue(take())
        held = []
      }
      held.push(chunk.subarray(end))
    },
    flush: (controller) => controller.enqueue(take()),
  })
}

/** The SDK reads a body or an event of any size into memory. */
export const boundedFetch =
  (owner: TransportOwner): FetchLike =>
  async (url: string | URL, init?: RequestInit) => {
    const response = await fetch(url, typeof init?.body === 'string' ? { ...init, body: unmark(init.body) } : init)
    const isRedirect = response.status >= 300 && response.status < 400
    if (!response.body || isRedirect) return response
    const isStream = response.headers.get('content-type')?.startsWith('text/event-stream')
    let bytes = 0
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, controller) {
        bytes += chunk.length
        if (bytes <= mostMessageBytes) {
          if (isStream && endsEvent(chunk)) bytes = 0
          return controller.enqueue(chunk)
        }
        owner.lose(tooLarge)
        controller.error(new Error(tooLarge))
      },
    })
    return new Response(response.body.pipeThrough(counter).pipeThrough(keepingDigits(isStream)), {
      status: response.status,
      headers: response.headers,
    })
  }

/** A request that was refused for its token has not run, so any request may be sent once more. */
export const authorizedFetch =
  (send: FetchLike, tokens: AccessTokens, redactor: Redactor): FetchLike =>
  async (url, init) => {
    const sendWith = (token: string) => {
      redactor.learn(token)
      const headers = new Headers(init?.headers)
      headers.set('authorization', `Bearer ${token}`)
      return send(url, { ...init, headers })
    }
    const token = await tokens.current()
    let response = await sendWith(token)
    if (response.status === 401) {
      await response.body?.cancel()
      response = await sendWith(await tokens.renew(token))
    }
    const { error, scope = '' } = extractWWWAuthenticateParams(response)
    if (response.status !== 403 || error !== 'insufficient_scope') return response
    await Promise.all([response.body?.cancel(), tokens.want(scope)])
    throw new Unusable('NEEDS_AUTHORIZATION', 'It asks for consent to more than was granted.')
  }

/** Streamable HTTP that ends its session when it closes. */
export class HttpTransport extends StreamableHTTPClientTransport {
  private closed: Promise<void> | undefined

  constructor({ url, headers }: HttpLaunch, fetch: FetchLike) {
    super(new URL(url), { requestInit: { headers }, fetch })
  }

  override close(): Promise<void> {
    this.closed ??= atMost(terminateMs, this.terminateSession())
      .catch(() => {})
      .then(() => super.close())
    return this.closed
  }
}

/** The older transport, whose session lasts as long as its one stream. */
export class SseTransport extends SSEClientTransport {
  constructor(
    { url, headers }: HttpLaunch,
    fetch: FetchLike,
    private readonly owner: TransportOwner,
  ) {
    super(new URL(url), { requestInit: { headers }, fetch })
  }

  override async start(): Promise<void> {
    await super.start()
    // The SDK would open another stream, and so a session that was never initialised.
    this.onerror = (error) => {
      if (error instanceof SseError) this.owner.lose('Its stream of events ended.')
    }
  }
}
