import type Anthropic from '@anthropic-ai/sdk'
import { tryParseJson } from '../../lib/json.js'
import type { Provider } from '../adapter.js'
import type { ModelFacts } from '../facts.js'
import { type Endpoint, quote } from '../failures.js'
import { HttpApi } from '../http.js'
import { allBut, OptionalFields } from '../optional-fields.js'
import { type ModelRequest, ProviderError, type ResponseStop } from '../provider.js'
import { type Sent, sentWith } from '../remedies.js'
import type { ResponseBuilder } from '../response-builder.js'
import { factsOf } from './facts.js'
import { imageLimits, toAnthropicRequest } from './request.js'
import { StreamReader } from './stream-reader.js'

/** That of the SDK whose types are used here. */
const apiVersion = '2026-10-21'

const busyStreamErrors = ['overloaded_error', 'rate_limit_error']
const passingStreamErrors = [...busyStreamErrors, 'api_error', 'timeout_error']

/** How often a response that the provider paused in its web search is carried on. */
const mostResumptions = 5
const thinksUnasked = 'thinks unasked'

export class AnthropicProvider implements Provider {
  readonly leastContextTokens = 200_000
  readonly capsAnswers = true
  private readonly api: HttpApi
  private readonly optional = new OptionalFields()
  /** The models that were seen to think unasked, and so unseen. */
  private readonly thinkingUnasked = new Set<string>()

  constructor(
    private readonly endpoint: Endpoint,
    baseUrl: string,
  ) {
    const key = endpoint.apiKey && { 'x-api-key': endpoint.apiKey }
    this.api = new HttpApi(endpoint, baseUrl, { 'anthropic-version': apiVersion, ...key })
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
        const sent = sentWith(request, { tools: 'tools' in body, schema: !!body.output_config?.format })
        await this.api.streamEvents('v1/messages', body, { model: request.model, sent, signal }, (data, event) => {
          if (event === 'error') throw this.streamFailure(data, sent)
          if (event) reader.read(JSON.parse(data))
        })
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

  bodyOf = (request: ModelRequest, quirks: readonly string[]) =>
    toAnthropicRequest(request, allBut(quirks), quirks.includes(thinksUnasked))
  imageLimits = () => imageLimits
  searchesWeb = () => true
  hostOf = () => ({ url: this.api.baseUrl })

  async listModels(signal: AbortSignal): Promise<Map<string, ModelFacts>> {
    const { data } = await this.api.ask<{ data: Anthropic.ModelInfo[] }>('v1/models?limit=1000', undefined, signal)
    return new Map(data.filter(({ lifecycle }) => lifecycle !== 'retired').map((model) => [model.id, factsOf(model)]))
  }

  /** The list leaves out aliases, such as `claude-haiku-4-5`. */
  async describe(model: string, signal: AbortSignal): Promise<ModelFacts> {
    return factsOf(await this.api.ask(`v1/models/${encodeURIComponent(model)}`, undefined, signal))
  }

  private streamFailure(data: string, sent: Sent): ProviderError {
    const { type, message: reason = data } = (tryParseJson(data) as Anthropic.ErrorResponse | undefined)?.error ?? {}
    const lasting = sent.images && type === 'invalid_request_error' ? 'dropImages' : 'none'
    const remedy = !type || passingStreamErrors.includes(type) ? 'retry' : lasting
    const failure = new ProviderError(`${this.endpoint.name}'s stream failed: ${quote(this.endpoint, reason)}`, remedy)
    return Object.assign(failure, { outage: busyStreamErrors.includes(type ?? '') })
  }
}
