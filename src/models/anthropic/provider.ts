import Anthropic from '@anthropic-ai/sdk'
import { tryParseJson } from '../../lib/json.js'
import type { Provider } from '../adapter.js'
import type { ModelFacts } from '../facts.js'
import { connectionFailed, type Endpoint, quote, refused, silent } from '../failures.js'
import { fetchFor } from '../http.js'
import { allBut, OptionalFields } from '../optional-fields.js'
import { type ModelRequest, ProviderError, type ResponseStop } from '../provider.js'
import { readEvents } from '../read-body.js'
import { type Sent, sentWith } from '../remedies.js'
import type { ResponseBuilder } from '../response-builder.js'
import { factsOf } from './facts.js'
import { imageLimits, toAnthropicRequest } from './request.js'
import { StreamReader } from './stream-reader.js'

const busyStreamErrors = ['overloaded_error', 'rate_limit_error']
const passingStreamErrors = [...busyStreamErrors, 'api_error', 'timeout_error']

/** How often a response that the provider paused in its web search is carried on. */
const mostResumptions = 5
const thinksUnasked = 'thinks unasked'

export class AnthropicProvider implements Provider {
  readonly leastContextTokens = 200_000
  readonly capsAnswers = true
  private readonly client: Anthropic
  private readonly optional = new OptionalFields()
  /** The models that were seen to think unasked, and so unseen. */
  private readonly thinkingUnasked = new Set<string>()

  constructor(
    private readonly endpoint: Endpoint,
    private readonly baseUrl: string,
  ) {
    this.client = new Anthropic({
      // The SDK insists on a key, where a gateway may take a header of its own.
      apiKey: endpoint.apiKey ?? 'unused',
      defaultHeaders: { ...(!endpoint.apiKey && { 'x-api-key': null }), ...endpoint.headers },
      authToken: null,
      baseURL: baseUrl,
      fetch: fetchFor(endpoint),
      // The SDK cannot retry inside a stream, and obeys a retry-after of any length. The worker retries instead.
      maxRetries: 0,
      timeout: endpoint.idleMs,
      logLevel: 'off',
      openTelemetry: false,
    })
  }

  async respond(request: ModelRequest, response: ResponseBuilder, signal: AbortSignal): Promise<ResponseStop> {
    const paused: Anthropic.ContentBlock[] = []
    for (let resumptions = 0; resumptions <= mostResumptions; resumptions++) {
      const reader = new StreamReader(this.endpoint, response)
      await this.optional.call(request.model, response, async (maySend) => {
        if (this.thinkingUnasked.has(request.model)) response.quirks = [...response.quirks, thinksUnasked]
        const body = toAnthropicRequest(request, maySend, response.quirks.includes(thinksUnasked))
        if (paused.length > 0)
          body.messages.push({ role: 'assistant', content: paused as Anthropic.ContentBlockParam[] })
        try {
          await this.stream(body, signal, reader)
        } catch (error) {
          signal.throwIfAborted()
          const sent = sentWith(request, { tools: 'tools' in body, schema: !!body.output_config?.format })
          throw this.explain(error, request.model, sent)
        }
        const hidThinking = reader.content.some((block) => block.type === 'thinking' && !block.thinking)
        if (hidThinking && !body.thinking) this.thinkingUnasked.add(request.model)
      })
      signal.throwIfAborted()
      const stop = reader.finish()
      if (stop !== 'PAUSED') return stop
      paused.push(...reader.content.filter((block) => block.type !== 'text' || block.text.trim()))
    }
    return 'MAX_TOKENS'
  }

  /** The SDK's own iterator would take a tenth of a streaming node's CPU. */
  private async stream(body: Anthropic.MessageCreateParamsStreaming, signal: AbortSignal, reader: StreamReader) {
    // The SDK leaves its listener on the signal when it does not read the body, so each call has its own.
    const response = await this.client.messages.create(body, { signal: AbortSignal.any([signal]) }).asResponse()
    await readEvents(response, ({ event, data }) => {
      if (event !== 'error') return event && reader.read(JSON.parse(data))
      const failure = tryParseJson(data) as Anthropic.ErrorResponse | undefined
      throw new Anthropic.APIError(undefined, failure, data, response.headers, failure?.error?.type)
    })
  }

  bodyOf = (request: ModelRequest, quirks: readonly string[]) =>
    toAnthropicRequest(request, allBut(quirks), quirks.includes(thinksUnasked))
  imageLimits = () => imageLimits
  searchesWeb = () => true
  hostOf = () => ({ url: this.baseUrl })

  async listModels(signal: AbortSignal): Promise<Map<string, ModelFacts>> {
    const { data } = await this.client.models.list({ limit: 1000 }, { signal })
    return new Map(data.filter(({ lifecycle }) => lifecycle !== 'retired').map((model) => [model.id, factsOf(model)]))
  }

  /** The list leaves out aliases, such as `claude-haiku-4-5`. */
  async describe(model: string, signal: AbortSignal): Promise<ModelFacts> {
    return factsOf(await this.client.models.retrieve(model, {}, { signal }))
  }

  private explain(error: unknown, model: string, sent: Sent): ProviderError {
    if (error instanceof Anthropic.APIConnectionTimeoutError) return silent(this.endpoint)
    if (!(error instanceof Anthropic.APIError) || error instanceof Anthropic.APIConnectionError) {
      return connectionFailed(this.endpoint, error)
    }
    const { status, headers, type } = error
    const reason = error.apiMessage ?? error.message
    if (status !== undefined)
      return refused(this.endpoint, model, { status, reason, headers, details: type ?? '', sent })
    const lasting = sent.images && type === 'invalid_request_error' ? 'dropImages' : 'none'
    const remedy = !type || passingStreamErrors.includes(type) ? 'retry' : lasting
    const failure = new ProviderError(`${this.endpoint.name}'s stream failed: ${quote(this.endpoint, reason)}`, remedy)
    return Object.assign(failure, { outage: busyStreamErrors.includes(type ?? '') })
  }
}
