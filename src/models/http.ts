import { unmark } from '../lib/exact-json.js'
import { isPlainObject, tryParseJson } from '../lib/json.js'
import { firstChars } from '../lib/text.js'
import { connectionFailed, type Endpoint, refused } from './failures.js'
import { ProviderError } from './provider.js'
import { readEvents, readText } from './read-body.js'
import type { Sent } from './remedies.js'

interface Dispatcher {
  dispatch(options: object, handler: unknown): boolean
}

/** Where Node's fetch keeps its connections, and an application its proxy. */
const globalDispatcher = () => Reflect.get(globalThis, Symbol.for('undici.globalDispatcher.1')) as Dispatcher

/** A fetch that gives up after `idleMs` without a byte, and not after Node's 300 s. It sends marked numbers exactly. */
export function fetchFor({ idleMs }: Endpoint): typeof fetch {
  const dispatcher: Dispatcher = {
    dispatch: (options, handler) =>
      globalDispatcher().dispatch({ ...options, headersTimeout: idleMs, bodyTimeout: idleMs }, handler),
  }
  return (url, init) => {
    const body = typeof init?.body === 'string' ? unmark(init.body) : init?.body
    return fetch(url, { ...init, body, dispatcher } as RequestInit)
  }
}

/** What a server says of a failure. Mistral and vLLM have no `error`, Gemini wraps it in a list, and Ollama's is text. */
function errorIn(body: unknown): Record<string, unknown> {
  const [first] = [body].flat()
  const error = (isPlainObject(first) && first.error) || first
  return isPlainObject(error) ? error : { message: error }
}

/** An error inside a stream has no status, though gateways give the one behind it as the code. */
function statusOf({ code, type }: Record<string, unknown>): number {
  if (Number(code) >= 400 && Number(code) < 600) return Number(code)
  const kind = `${code} ${type}`
  if (/rate_limit|too_many_requests/.test(kind)) return 429
  if (/overloaded|slow_down/.test(kind)) return 503
  return /invalid|context_length|policy|image/.test(kind) ? 400 : 500
}

export interface StreamedCall {
  model: string
  sent: Sent
  signal: AbortSignal
}

/** A provider's server that takes JSON, with its key as a bearer token. */
export class HttpApi {
  private readonly fetch: typeof fetch
  private readonly headers: Headers

  constructor(
    readonly endpoint: Endpoint,
    readonly baseUrl: string,
  ) {
    this.fetch = fetchFor(endpoint)
    this.headers = new Headers({ 'content-type': 'application/json' })
    if (endpoint.apiKey) this.headers.set('authorization', `Bearer ${endpoint.apiKey}`)
    for (const [name, value] of Object.entries(endpoint.headers ?? {})) this.headers.set(name, value)
  }

  /** A GET, or with a body a POST. */
  send(path: string, body: object | undefined, signal: AbortSignal): Promise<Response> {
    const post = body && { method: 'POST', body: JSON.stringify(body) }
    return this.fetch(`${this.baseUrl}/${path}`, { ...post, headers: this.headers, signal })
  }

  async ask<Answer>(path: string, body: object | undefined, signal: AbortSignal): Promise<Answer> {
    const response = await this.send(path, body, signal)
    const text = await response.text()
    if (!response.ok) throw new Error(`${this.endpoint.name} answered ${response.status}.`)
    return JSON.parse(text)
  }

  /** Hands the text of the answer to `read` as it comes. Whatever fails, it throws a ProviderError or the abort's reason. */
  stream(path: string, body: object, call: StreamedCall, read: (text: string) => void): Promise<void> {
    return this.post(path, body, call, (response) => readText(response, read))
  }

  /** The same for server-sent events, of which `read` gets the data. */
  streamEvents(path: string, body: object, call: StreamedCall, read: (data: string) => void): Promise<void> {
    return this.post(path, body, call, (response) => readEvents(response, ({ data }) => read(data)))
  }

  private async post(path: string, body: object, call: StreamedCall, read: (response: Response) => Promise<void>) {
    try {
      const response = await this.send(path, body, call.signal)
      if (!response.ok) {
        const text = await response.text()
        throw this.refusal(call, tryParseJson(text) ?? text, response)
      }
      await read(response)
    } catch (error) {
      call.signal.throwIfAborted()
      throw error instanceof ProviderError ? error : connectionFailed(this.endpoint, error)
    }
  }

  /** For the body of a refusal, or without `response` for an error inside a stream. */
  refusal({ model, sent }: StreamedCall, body: unknown, response?: Response): ProviderError {
    const error = errorIn(body)
    const details = firstChars(JSON.stringify(error), 4000)
    const reason = typeof error.message === 'string' ? error.message : details
    const status = response?.status ?? statusOf(error)
    return refused(this.endpoint, model, { status, reason, details, headers: response?.headers, sent })
  }
}
