import Anthropic from '@anthropic-ai/sdk'
import { connectionFailed, type Endpoint, quote, refused } from '../failures.js'
import { type ModelRequest, type Provider, ProviderError, type ResponseStop } from '../provider.js'
import type { ResponseBuilder } from '../response-builder.js'
import { toAnthropicRequest } from './request.js'
import { StreamReader } from './stream-reader.js'

export interface AnthropicOptions {
  apiKey: string
  baseUrl: string | undefined
  /** How long a response may stay silent. */
  idleMs: number
}

const passingStreamErrors = ['overloaded_error', 'api_error', 'rate_limit_error', 'timeout_error']
const sealedBlockRefusal = /thinking|signature|server_tool_use|_tool_result/i

export class AnthropicProvider implements Provider {
  private readonly client: Anthropic
  private readonly endpoint: Endpoint

  constructor({ apiKey, baseUrl, idleMs }: AnthropicOptions) {
    this.endpoint = { name: 'Anthropic', urlSetting: 'ANTHROPIC_BASE_URL', keySetting: 'ANTHROPIC_API_KEY', apiKey }
    this.client = new Anthropic({
      apiKey,
      authToken: null,
      baseURL: baseUrl ?? 'https://api.anthropic.com',
      // The SDK cannot retry inside a stream, and obeys a retry-after of any length. The worker retries instead.
      maxRetries: 0,
      timeout: idleMs,
      streamIdleTimeout: idleMs,
      logLevel: 'off',
      openTelemetry: false,
    })
  }

  async respond(request: ModelRequest, response: ResponseBuilder, signal: AbortSignal): Promise<ResponseStop> {
    const reader = new StreamReader(response)
    try {
      for await (const event of await this.client.messages.create(toAnthropicRequest(request), { signal })) {
        reader.read(event)
      }
    } catch (error) {
      signal.throwIfAborted()
      throw this.explain(error, request.model)
    }
    signal.throwIfAborted()
    return reader.finish()
  }

  private explain(error: unknown, model: string): ProviderError {
    if (!(error instanceof Anthropic.APIError) || error instanceof Anthropic.APIConnectionError) {
      return connectionFailed(this.endpoint, error)
    }
    const { status, headers, type } = error
    const reason = error.apiMessage ?? error.message
    if (status === undefined) {
      const remedy = !type || passingStreamErrors.includes(type) ? 'retry' : 'none'
      return new ProviderError(`Anthropic's stream failed: ${quote(this.endpoint, reason)}`, remedy)
    }
    const remedy = status === 400 && sealedBlockRefusal.test(reason) ? 'unseal' : undefined
    return refused(this.endpoint, model, { status, reason, headers, remedy })
  }
}
