import { tryParseJson } from '../../lib/json.js'
import type { Provider } from '../adapter.js'
import { endedEarly } from '../failures.js'
import type { HttpApi } from '../http.js'
import { type ImageLimits, pdfType } from '../images.js'
import { imageLimits } from '../openai/dialect.js'
import { listModels } from '../openai/model-list.js'
import { allBut, OptionalFields } from '../optional-fields.js'
import type { ModelRequest, ResponseStop } from '../provider.js'
import { sentWith } from '../remedies.js'
import type { ResponseBuilder } from '../response-builder.js'
import { toResponsesRequest } from './request.js'
import { type StreamEvent, StreamReader } from './stream-reader.js'

/** OpenAI's Responses API, with nothing stored at OpenAI. */
export class ResponsesProvider implements Provider {
  private readonly optional = new OptionalFields()

  constructor(private readonly api: HttpApi) {}

  respond(request: ModelRequest, response: ResponseBuilder, signal: AbortSignal): Promise<ResponseStop> {
    const { api } = this
    const { model } = request
    return this.optional.call(model, response, async (maySend) => {
      const body = toResponsesRequest(request, maySend)
      const call = { model, signal, sent: sentWith(request, { tools: 'tools' in body, schema: 'text' in body }) }
      const reader = new StreamReader(api.endpoint, response)
      await api.streamEvents('responses', body, call, (data) => {
        // Gateways add a `[DONE]`.
        if (!data.startsWith('{')) return
        const event = tryParseJson(data) as StreamEvent | undefined
        if (!event) throw endedEarly(api.endpoint)
        if (event.type === 'error' || 'error' in event) throw api.refusal(call, event)
        reader.read(event)
        if (event.type === 'response.failed') throw api.refusal(call, event.response.error)
      })
      return reader.finish()
    })
  }

  bodyOf = (request: ModelRequest, quirks: readonly string[]) => toResponsesRequest(request, allBut(quirks))
  imageLimits = (): ImageLimits => ({ ...imageLimits, types: [...imageLimits.types, pdfType] })
  searchesWeb = () => true
  hostOf = () => ({ url: this.api.baseUrl })
  listModels = (signal: AbortSignal) => listModels(this.api, signal)
}
