import { parseMarked } from '../../lib/exact-json.js'
import { isBlank } from '../../lib/text.js'
import type { Provider } from '../adapter.js'
import type { ModelFacts } from '../facts.js'
import { endedEarly } from '../failures.js'
import type { HttpApi } from '../http.js'
import type { ImageLimits } from '../images.js'
import { allBut, OptionalFields } from '../optional-fields.js'
import type { ModelRequest, ResponseStop } from '../provider.js'
import { sentWith } from '../remedies.js'
import type { ResponseBuilder } from '../response-builder.js'
import { toOllamaRequest } from './request.js'
import { type Line, StreamReader } from './stream-reader.js'

interface Shown {
  /** The Modelfile's parameters, one a line. */
  parameters?: string
  model_info?: Record<string, unknown>
  capabilities?: string[]
  /** Set for a model that runs in Ollama's cloud. */
  remote_host?: string
}

interface Listed {
  models: { name: string; context_length?: number; remote_host?: string }[]
}

/** Ollama refuses GIF and states no other limit. These numbers spare a local server's memory. */
const imageLimits: ImageLimits = {
  types: ['image/jpeg', 'image/png', 'image/webp'],
  count: 20,
  pixels: 8000,
  imageBytes: 16_000_000,
  requestBytes: 16_000_000,
}

const free = { input: 0, output: 0 }

const withoutDefaultTag = (model: string) => model.replace(/:latest$/, '')

export class OllamaProvider implements Provider {
  private readonly optional = new OptionalFields()

  constructor(private readonly api: HttpApi) {}

  respond(request: ModelRequest, response: ResponseBuilder, signal: AbortSignal): Promise<ResponseStop> {
    const { api } = this
    const { model } = request
    return this.optional.call(model, response, async (maySend) => {
      const body = toOllamaRequest(request, maySend)
      const call = { model, signal, sent: sentWith(request, { tools: 'tools' in body, schema: 'format' in body }) }
      const reader = new StreamReader(api.endpoint, response)
      const read = (text: string) => {
        const line = parseMarked(text) as Line | undefined
        if (!line) throw endedEarly(api.endpoint)
        if (line.error) throw api.refusal(call, line)
        reader.read(line)
      }
      let unfinished = ''
      await api.stream('api/chat', body, call, (text) => {
        const lines = text.split('\n')
        lines[0] = unfinished + lines[0]
        unfinished = lines.pop() ?? ''
        for (const line of lines) if (!isBlank(line)) read(line)
      })
      if (!isBlank(unfinished)) read(unfinished)
      return reader.finish()
    })
  }

  bodyOf = (request: ModelRequest, quirks: readonly string[]) => toOllamaRequest(request, allBut(quirks))
  imageLimits = () => imageLimits

  async listModels(signal: AbortSignal): Promise<Map<string, ModelFacts>> {
    const { models } = await this.api.ask<Listed>('api/tags', undefined, signal)
    return new Map(
      models.filter(({ name }) => !name.includes('embed')).map(({ name }) => [withoutDefaultTag(name), {}]),
    )
  }

  /** The Modelfile's `num_ctx` prevails. The server's default shows only while the model is loaded. */
  async describe(model: string, signal: AbortSignal): Promise<ModelFacts> {
    const [shown, loaded] = await Promise.all([
      this.api.ask<Shown>('api/show', { model }, signal),
      this.loadedWindow(model, signal),
    ])
    const configured = Number(/^num_ctx\s+(\d+)/m.exec(shown.parameters ?? '')?.[1])
    const trained = Number(shown.model_info?.[`${shown.model_info['general.architecture']}.context_length`])
    const isLocal = !shown.remote_host && new URL(this.api.baseUrl).hostname !== 'ollama.com'
    const localWindow = configured ? Math.min(configured, trained || configured) : loaded
    return {
      contextTokens: isLocal ? localWindow : trained || undefined,
      supportsTools: shown.capabilities?.includes('tools'),
      supportsImages: shown.capabilities?.includes('vision'),
      price: isLocal ? free : undefined,
    }
  }

  /** A chat with no message loads the model, which the call that follows would have to do anyway. */
  async measureWindow(model: string, signal: AbortSignal): Promise<number | undefined> {
    await this.api.ask('api/chat', { model, messages: [], stream: false }, signal)
    return this.loadedWindow(model, signal)
  }

  private async loadedWindow(model: string, signal: AbortSignal): Promise<number | undefined> {
    const running = await this.api.ask<Listed>('api/ps', undefined, signal).catch(() => undefined)
    return running?.models.find(({ name }) => withoutDefaultTag(name) === withoutDefaultTag(model))?.context_length
  }
}
