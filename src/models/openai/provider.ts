import type { Provider } from '../adapter.js'
import type { ImageLimits } from '../images.js'
import { type ModelRequest, ProviderError, type ResponseStop } from '../provider.js'
import type { ResponseBuilder } from '../response-builder.js'
import { ChatCompletions } from './chat-completions.js'
import { dialectOf } from './dialect.js'
import { toChatRequest } from './request.js'

export interface OpenAiOptions {
  apiKey: string | undefined
  baseUrl: string | undefined
  /** How long a response may stay silent. */
  idleMs: number
}

/** The list of models does not say what each is for. */
const notForChat = /embed|whisper|tts|dall-e|moderation|transcribe|realtime|gpt-image|^sora|^(babbage|davinci)-/

const refusesReasoningWithTools = (error: unknown) =>
  error instanceof ProviderError && /tools with reasoning_effort are not supported/i.test(error.message)

/** OpenAI, or any server with its chat completions. */
export class OpenAiProvider implements Provider {
  private readonly baseUrl: string
  private readonly chat: ChatCompletions
  /** The models that were found to take tools only while reasoning is off. */
  private readonly toolsWithoutReasoning = new Set<string>()

  constructor({ apiKey, baseUrl, idleMs }: OpenAiOptions) {
    const name = baseUrl ? 'The OpenAI-compatible server' : 'OpenAI'
    const endpoint = { name, urlSetting: 'OPENAI_BASE_URL', keySetting: 'OPENAI_API_KEY', apiKey }
    this.baseUrl = baseUrl ?? 'https://api.openai.com/v1'
    this.chat = new ChatCompletions(endpoint, this.baseUrl, idleMs)
  }

  async respond(request: ModelRequest, response: ResponseBuilder, signal: AbortSignal): Promise<ResponseStop> {
    const body = toChatRequest(request, dialectOf(this.baseUrl, request.model))
    if (!body.tools || !this.toolsWithoutReasoning.has(request.model)) {
      try {
        return await this.chat.stream(request, body, response, signal)
      } catch (error) {
        if (!refusesReasoningWithTools(error)) throw error
      }
    }
    // Leaving the field out is not enough for a model that reasons by default.
    const stop = await this.chat.stream(request, { ...body, reasoning_effort: 'none' }, response, signal)
    this.toolsWithoutReasoning.add(request.model)
    return stop
  }

  imageLimits(model: string): ImageLimits {
    return dialectOf(this.baseUrl, model).images
  }

  async listModels(signal: AbortSignal): Promise<string[]> {
    return (await this.chat.listModels(signal)).filter((model) => !notForChat.test(model))
  }
}
