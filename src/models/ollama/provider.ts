import type { Provider } from '../adapter.js'
import type { ImageLimits } from '../images.js'
import { ChatCompletions } from '../openai/chat-completions.js'
import type { Dialect } from '../openai/dialect.js'
import { toChatRequest } from '../openai/request.js'
import type { ModelRequest, ModelSettings, ResponseStop } from '../provider.js'
import type { ResponseBuilder } from '../response-builder.js'
import { anyValue, oneOf } from '../schema-subset.js'

export interface OllamaOptions {
  url: string
  /** How long a response may stay silent. */
  idleMs: number
}

interface Shown {
  /** The Modelfile's parameters, one a line. */
  parameters?: string
  model_info?: Record<string, unknown>
}

interface Running {
  models: { name: string; context_length?: number }[]
}

const dialect: Dialect = {
  maxTokensField: 'max_tokens',
  schemas: {
    keywords: { format: oneOf('date-time', 'time', 'date', 'uuid'), minItems: anyValue, maxItems: anyValue },
    closedObjects: false,
    allRequired: false,
  },
  // Ollama refuses GIF and states no other limit. These numbers spare a local server's memory.
  images: {
    types: ['image/jpeg', 'image/png', 'image/webp'],
    count: 20,
    pixels: 8000,
    imageBytes: 16_000_000,
    requestBytes: 16_000_000,
  },
  schemaWithTools: false,
  obeysToolChoice: false,
  asksForUsage: true,
  mistralHistory: false,
  needsReasoningField: false,
  needsSignedCalls: false,
}

const withoutDefaultTag = (model: string) => model.replace(/:latest$/, '')

/** Ollama's levels end at `high`, and `none` turns thinking off. */
function effortOf({ thinking, effort }: ModelSettings) {
  if (thinking === false) return 'none'
  return effort === 'xhigh' || effort === 'max' ? 'high' : effort
}

/** Chats through Ollama's OpenAI-compatible endpoint, and learns the context size from its own API. */
export class OllamaProvider implements Provider {
  private readonly chat: ChatCompletions

  constructor(private readonly options: OllamaOptions) {
    this.chat = new ChatCompletions({ name: 'Ollama', urlSetting: 'OLLAMA_HOST' }, `${options.url}/v1`, options.idleMs)
  }

  respond(request: ModelRequest, response: ResponseBuilder, signal: AbortSignal): Promise<ResponseStop> {
    const body = {
      max_tokens: request.answerTokens,
      ...toChatRequest(request, dialect),
      reasoning_effort: effortOf(request.settings),
    } as const
    return this.chat.stream(request, body, response, signal)
  }

  imageLimits(): ImageLimits {
    return dialect.images
  }

  async listModels(signal: AbortSignal): Promise<string[]> {
    return (await this.chat.listModels(signal)).filter((model) => !model.includes('embed')).map(withoutDefaultTag)
  }

  /** The Modelfile's `num_ctx` prevails. The server's default shows only while the model is loaded. */
  async learnContextTokens(model: string, signal: AbortSignal): Promise<number | undefined> {
    const [shown, running] = await Promise.all([
      this.ask<Shown>('show', { method: 'POST', body: JSON.stringify({ model }), signal }),
      this.ask<Running>('ps', { signal }),
    ])
    const configured = Number(/^num_ctx\s+(\d+)/m.exec(shown.parameters ?? '')?.[1])
    const trained = Number(shown.model_info?.[`${shown.model_info['general.architecture']}.context_length`])
    if (configured) return Math.min(configured, trained || configured)
    return running.models.find(({ name }) => withoutDefaultTag(name) === withoutDefaultTag(model))?.context_length
  }

  private async ask<Answer>(route: string, init: RequestInit): Promise<Answer> {
    const response = await fetch(`${this.options.url}/api/${route}`, init)
    return (await response.json()) as Answer
  }
}
