import { tryParseJson } from '../../lib/json.js'
import type { Provider } from '../adapter.js'
import type { HttpApi } from '../http.js'
import { allBut, OptionalFields } from '../optional-fields.js'
import type { ModelRequest, ResponseStop } from '../provider.js'
import { sentWith } from '../remedies.js'
import type { ResponseBuilder } from '../response-builder.js'
import { dialectOf } from './dialect.js'
import { listModels } from './model-list.js'
import { toChatRequest } from './request.js'
import { type Chunk, StreamReader } from './stream-reader.js'

/** Any server with OpenAI's chat completions. */
export class ChatProvider implements Provider {
  private readonly optional = new OptionalFields()

  constructor(private readonly api: HttpApi) {}

  respond(request: ModelRequest, response: ResponseBuilder, signal: AbortSignal): Promise<ResponseStop> {
    const { api } = this
    const { model } = request
    return this.optional.call(model, response, async (maySend) => {
      const body = toChatRequest(request, dialectOf(api.baseUrl, model), maySend)
      const sent = sentWith(request, { tools: 'tools' in body, schema: 'response_format' in body })
      const call = { model, sent, signal }
      const reader = new StreamReader(api.endpoint, response, request.turns.at(-1)?.parts[0]?.type === 'result')
      await api.streamEvents('chat/completions', body, call, (data) => {
        const chunk = tryParseJson(data) as Chunk | undefined
        if (chunk?.error) throw api.refusal(call, chunk)
        if (chunk) reader.read(chunk)
        else reader.readOther(data)
      })
      return reader.finish()
    })
  }

  bodyOf = (request: ModelRequest, quirks: readonly string[]) =>
    toChatRequest(request, dialectOf(this.api.baseUrl, request.model), allBut(quirks))
  imageLimits = (model: string) => dialectOf(this.api.baseUrl, model).images
  hostOf = () => ({ url: this.api.baseUrl })
  listModels = (signal: AbortSignal) => listModels(this.api, signal)
}
