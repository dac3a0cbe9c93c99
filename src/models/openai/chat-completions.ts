import OpenAI from 'openai'
import { connectionFailed, type Endpoint, refused } from '../failures.js'
import { type ModelRequest, ProviderError, type ResponseStop } from '../provider.js'
import { type Sent, sentWith } from '../remedies.js'
import type { ResponseBuilder } from '../response-builder.js'
import { StreamReader } from './stream-reader.js'

/** The SDK keeps only a body's `error`. Mistral and vLLM have none, and Gemini wraps it in a list. */
class Client extends OpenAI {
  protected override makeStatusError(status: number, body: object, message: string | undefined, headers: Headers) {
    const [first]: ({ error?: unknown } | undefined)[] = [body].flat()
    return super.makeStatusError(status, { error: first?.error ?? first }, message, headers)
  }
}

/** One server that speaks OpenAI's protocol. */
export class ChatCompletions {
  private readonly client: OpenAI

  constructor(
    private readonly endpoint: Endpoint,
    baseURL: string,
    private readonly idleMs: number,
  ) {
    this.client = new Client({
      baseURL,
      // The SDK insists on a key, which a local server does not have.
      apiKey: endpoint.apiKey ?? 'unused',
      defaultHeaders: endpoint.apiKey ? {} : { Authorization: null },
      adminAPIKey: null,
      organization: null,
      project: null,
      maxRetries: 0,
      timeout: idleMs,
      logLevel: 'off',
    })
  }

  async listModels(signal: AbortSignal): Promise<string[]> {
    return (await this.client.models.list({ signal })).data.map(({ id }) => id)
  }

  async stream(
    request: ModelRequest,
    body: OpenAI.ChatCompletionCreateParamsStreaming,
    response: ResponseBuilder,
    signal: AbortSignal,
  ): Promise<ResponseStop> {
    const answersResults = request.turns.at(-1)?.parts[0]?.type === 'result'
    const reader = new StreamReader(response, this.endpoint.name, answersResults)
    // The SDK's own time-out ends with the headers, and it never takes its listener off a signal.
    const call = new AbortController()
    const abort = () => call.abort()
    signal.throwIfAborted()
    signal.addEventListener('abort', abort)
    const idle = setTimeout(abort, this.idleMs)
    try {
      for await (const chunk of await this.client.chat.completions.create(body, { signal: call.signal })) {
        idle.refresh()
        reader.read(chunk)
      }
    } catch (error) {
      const sent = sentWith(request, { tools: 'tools' in body, schema: 'response_format' in body })
      if (!call.signal.aborted) throw this.explain(error, request.model, sent)
    } finally {
      clearTimeout(idle)
      signal.removeEventListener('abort', abort)
    }
    signal.throwIfAborted()
    if (call.signal.aborted) {
      const advice = 'RUNWIRE_MODEL_IDLE_SECONDS sets how long it may be'
      throw new ProviderError(`${this.endpoint.name} was silent for ${this.idleMs / 1000} s (${advice}).`, 'retry')
    }
    return reader.finish()
  }

  private explain(error: unknown, model: string, sent: Sent): ProviderError {
    if (!(error instanceof OpenAI.APIError) || error instanceof OpenAI.APIConnectionError) {
      return connectionFailed(this.endpoint, error)
    }
    // An error inside a stream has no status, though gateways give the one behind it as the code.
    const code = Number(error.code)
    const inStream = code >= 400 && code < 600 ? code : error.type === 'invalid_request_error' ? 400 : 500
    const failure = refused(this.endpoint, model, {
      status: error.status ?? inStream,
      reason: error.message.replace(`${error.status} `, ''),
      details: JSON.stringify(error.error),
      headers: error.headers,
      sent,
    })
    // It comes as a 429, but no wait cures it.
    return error.code === 'insufficient_quota' ? new ProviderError(failure.message, 'none') : failure
  }
}
