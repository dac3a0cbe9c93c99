import { createParser } from 'eventsource-parser'
import { unmark } from '../lib/exact-json.js'
import { isPlainObject, tryParseJson } from '../lib/json.js'
import { firstChars } from '../lib/text.js'
import { connectionFailed, type Endpoint, refused } from './failures.js'
import { type Declined, type Dispatcher, dispatcherFor, post } from './post.js'
import { ProviderError } from './provider.js'
import type { Sent } from './remedies.js'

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

const bearer = (apiKey: string) => ({ authorization: `Bearer ${apiKey}` })

/** A provider's server that takes JSON. Marked numbers are sent exactly. */
export class HttpApi {
  private readonly dispatcher: Dispatcher
  private readonly headers: Record<string, string>

  constructor(
    readonly endpoint: Endpoint,
    readonly baseUrl: string,
    own: Record<string, string> = endpoint.apiKey ? bearer(endpoint.apiKey) : {},
  ) {
    this.dispatcher = dispatcherFor(endpoint.idleMs)
    const headers = new Headers({ 'content-type': 'application/json', 'user-agent': 'Runwire', accept: '*/*', ...own })
    for (const [name, value] of Object.entries(endpoint.headers ?? {})) headers.set(name, value)
    this.headers = { ...Object.fromEntries(headers), 'accept-encoding': 'identity' }
  }

  /** A GET, or with a body a POST. */
  send(path: string, body: object | undefined, signal: AbortSignal): Promise<Response> {
    const { headers, dispatcher } = this
    const posted = body && { method: 'POST', body: unmark(JSON.stringify(body)) }
    return fetch(`${this.baseUrl}/${path}`, { ...posted, headers, signal, dispatcher } as RequestInit)
  }

  async ask<Answer>(path: string, body: object | undefined, signal: AbortSignal): Promise<Answer> {
    const response = await this.send(path, body, signal)
    const text = await response.text()
    if (!response.ok) throw new Error(`${this.endpoint.name} answered ${response.status}.`)
    return JSON.parse(text)
  }

  /** Hands the text of the answer to `read` as it comes. Whatever fails, it throws a ProviderError or the abort's reason. */
  stream(path: string, body: object, call: StreamedCall, read: (text: string) => void): Promise<void> {
    return this.explained(call, () => this.post(path, body, call, read))
  }

  /** The same for server-sent events that have data. */
  streamEvents(path: string, body: object, call: StreamedCall, read: (data: string, event?: string) => void) {
    return this.explained(call, async () => {
      const parser = createParser({ onEvent: ({ data, event }) => data && read(data, event) })
      await this.post(path, body, call, (text) => parser.feed(text))
      // Some servers close without the blank line that ends their last event.
      parser.feed('\n\n')
    })
  }

  private async post(path: string, body: object, call: StreamedCall, read: (text: string) => void): Promise<void> {
    const request = { url: new URL(`${this.baseUrl}/${path}`), headers: this.headers, signal: call.signal }
    const declined = await post(this.dispatcher, { ...request, body: unmark(JSON.stringify(body)) }, read)
    if (declined) throw this.refusal(call, tryParseJson(declined.text) ?? declined.text, declined)
  }

  private async explained({ signal }: StreamedCall, work: () => Promise<void>): Promise<void> {
    try {
      await work()
    } catch (error) {
      signal.throwIfAborted()
      throw error instanceof ProviderError ? error : connectionFailed(this.endpoint, error)
    }
  }

  /** For the body of a refusal, or without `response` for an error inside a stream. */
  refusal({ model, sent }: StreamedCall, body: unknown, response?: Declined): ProviderError {
    const error = errorIn(body)
    const details = firstChars(JSON.stringify(error), 4000)
    const reason = typeof error.message === 'string' ? error.message : details
    const status = response?.status ?? statusOf(error)
    return refused(this.endpoint, model, { status, reason, details, headers: response?.headers, sent })
  }
}
