import type { ModelRequest, Provider, ResponseStop } from '../provider.js'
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

/** OpenAI, or any server with its chat completions. */
export class OpenAiProvider implements Provider {
  private readonly baseUrl: string
  private readonly chat: ChatCompletions

  constructor({ apiKey, baseUrl, idleMs }: OpenAiOptions) {
    const name = baseUrl ? 'The OpenAI-compatible server' : 'OpenAI'
    const endpoint = { name, urlSetting: 'OPENAI_BASE_URL', keySetting: 'OPENAI_API_KEY', apiKey }
    this.baseUrl = baseUrl ?? 'https://api.openai.com/v1'
    this.chat = new ChatCompletions(endpoint, this.baseUrl, idleMs)
  }

  respond(request: ModelRequest, response: ResponseBuilder, signal: AbortSignal): Promise<ResponseStop> {
    return this.chat.stream(request, toChatRequest(request, dialectOf(this.baseUrl, request.model)), response, signal)
  }

  async listModels(signal: AbortSignal): Promise<string[]> {
    return (await this.chat.listModels(signal)).filter((model) => !notForChat.test(model))
  }
}
