import Anthropic from '@anthropic-ai/sdk'
import type { Provider } from '../adapter.js'
import { connectionFailed, type Endpoint, quote, refused } from '../failures.js'
import type { ImageLimits } from '../images.js'
import { type ModelRequest, ProviderError, type ResponseStop } from '../provider.js'
import { type Sent, sentWith } from '../remedies.js'
import type { ResponseBuilder } from '../response-builder.js'
import { imageLimits, toAnthropicRequest } from './request.js'
import { StreamReader } from './stream-reader.js'

export interface AnthropicOptions {
  apiKey: string
  baseUrl: string | undefined
  /** How long a response may stay silent. */
  idleMs: number
}

const passingStreamErrors = ['overloaded_error', 'api_error', 'rate_limit_error', 'timeout_error']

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
    const body = toAnthropicRequest(request)
    try {
      for await (const event of await this.client.messages.create(body, { signal })) {
        reader.read(event)
      }
    } catch (error) {
      signal.throwIfAborted()
      const sent = sentWith(request, { tools: 'tools' in body, schema: !!body.output_config?.format })
      throw this.explain(error, request.model, sent)
    }
    signal.throwIfAborted()
    return reader.finish()
  }

  imageLimits(): ImageLimits {
    return imageLimits
  }

  async listModels(signal: AbortSignal): Promise<string[]> {
    return (await this.client.models.list({ limit: 1000 }, { signal })).data.map(({ id }) => id)
  }

  private explain(error: unknown, model: string, sent: Sent): ProviderError {
    if (!(error instanceof Anthropic.APIError) || error instanceof Anthropic.APIConnectionError) {
      return connectionFailed(this.endpoint, error)
    }
    const { status, headers, type } = error
    const reason = error.apiMessage ?? error.message
    if (status === undefined) {
      const lasting = sent.images && type === 'invalid_request_error' ? 'dropImages' : 'none'
      const remedy = !type || passingStreamErrors.includes(type) ? 'retry' : lasting
      return new ProviderError(`Anthropic's stream failed: ${quote(this.endpoint, reason)}`, remedy)
    }
    return refused(this.endpoint, model, { status, reason, headers, sent })
  }
}
