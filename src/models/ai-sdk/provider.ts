import type {
  APICallError,
  LanguageModelV3,
  LanguageModelV3CallOptions,
  LanguageModelV3ProviderTool,
  LanguageModelV3StreamPart,
} from '@ai-sdk/provider'
import { messageOf } from '../../lib/errors.js'
import { loosened } from '../../lib/schema-forms.js'
import { unlessAborted } from '../../lib/wait.js'
import type { Provider } from '../adapter.js'
import { connectionFailed, type Endpoint, quote, refused, silent } from '../failures.js'
import { type ImageLimits, imageTypes } from '../images.js'
import { allBut, type MaySend, OptionalFields } from '../optional-fields.js'
import type { AiSdkProvider as Package } from '../options.js'
import { type ModelRequest, ProviderError, type ResponseStop, type WebSearch } from '../provider.js'
import { type Sent, sentWith } from '../remedies.js'
import type { ResponseBuilder } from '../response-builder.js'
import { type SchemaSubset, takesSchema } from '../schema-subset.js'
import { toPrompt } from './prompt.js'
import { StreamReader } from './stream-reader.js'

const specificationVersions = ['v3', 'v4']

/** These two are what every vendor takes. Bedrock's limits on images are the lowest. */
const schemas: SchemaSubset = { keywords: {}, closedObjects: true, allRequired: true }
const imageLimits: ImageLimits = {
  types: imageTypes.filter((type) => type !== 'image/gif'),
  count: 20,
  pixels: 8000,
  imageBytes: 5_000_000,
  requestBytes: 16_000_000,
}

type SearchTool = (args: object) => Pick<LanguageModelV3ProviderTool, 'id' | 'args'>

/** Version 4 has one setting for reasoning. Version 3 takes it only as `providerOptions`. */
const reasoningOf = ({ settings: { thinking, effort } }: ModelRequest) =>
  thinking === false ? 'none' : (effort ?? (thinking ? 'medium' : undefined))

/** Any provider package of the AI SDK, called through the interface that they share. */
export class AiSdkProvider implements Provider {
  private readonly optional = new OptionalFields()
  private readonly searchTool: SearchTool | undefined

  constructor(
    private readonly endpoint: Endpoint,
    private readonly provider: Package,
  ) {
    const { tools } = provider as { tools?: Record<string, SearchTool> }
    this.searchTool = tools?.webSearch ?? tools?.googleSearch
  }

  respond(request: ModelRequest, response: ResponseBuilder, signal: AbortSignal): Promise<ResponseStop> {
    return this.optional.call(request.model, response, async (maySend) => {
      const reader = new StreamReader(this.endpoint, response, request.model)
      const call = new AbortController()
      const idle = setTimeout(() => call.abort(silent(this.endpoint)), this.endpoint.idleMs)
      const abortSignal = AbortSignal.any([signal, call.signal])
      let sent = sentWith(request, { tools: false, schema: false })
      const stream = async () => {
        const model = this.modelOf(request.model)
        const options = this.optionsOf(request, model, maySend)
        sent = { ...sent, tools: Boolean(options.tools), schema: Boolean(options.responseFormat) }
        // Raw chunks are signs of life.
        const { stream: parts } = await model.doStream({ ...options, abortSignal, includeRawChunks: true })
        for await (const part of parts as unknown as AsyncIterable<LanguageModelV3StreamPart>) {
          abortSignal.throwIfAborted()
          idle.refresh()
          reader.read(part)
        }
      }
      try {
        // A package may hang where it does not heed the signal, as in fetching credentials.
        await unlessAborted(stream(), abortSignal)
      } catch (error) {
        abortSignal.throwIfAborted()
        throw this.explain(error, request.model, sent, reader.exceptionStatus)
      } finally {
        clearTimeout(idle)
        call.abort()
      }
      return reader.finish()
    })
  }

  bodyOf = (request: ModelRequest, quirks: readonly string[]) =>
    this.optionsOf(request, this.modelOf(request.model), allBut(quirks))
  imageLimits = () => imageLimits
  hostOf = (model: string) => ({ id: this.modelOf(model).provider })

  /** Each package has its own words for a search's limits, so only a search with none is made. */
  searchesWeb = (search: WebSearch) => this.searchTool !== undefined && Object.keys(search).length === 0

  private modelOf(name: string): LanguageModelV3 {
    const model = this.provider.languageModel(name)
    if (specificationVersions.includes(model.specificationVersion)) return model as LanguageModelV3
    const advice = 'use its package for AI SDK 6 or 7'
    throw new ProviderError(
      `${this.endpoint.name} has version ${model.specificationVersion} of the interface (${advice})`,
      'none',
    )
  }

  private optionsOf(request: ModelRequest, model: LanguageModelV3, maySend: MaySend) {
    const { facts, settings, outputSchema: schema } = request
    const tools: LanguageModelV3CallOptions['tools'] = request.tools.map(({ name, description, inputSchema }) => ({
      type: 'function',
      name,
      description,
      inputSchema: loosened({ properties: {}, ...inputSchema }),
    }))
    const search = request.webSearch && this.searchTool?.({})
    if (search) tools.push({ type: 'provider', name: 'web_search', id: search.id, args: search.args })
    const offersTools = tools.length > 0 && !request.forbidTools
    const marksCache = Boolean(facts.needsCacheMarks) && maySend('cache marks', /cach/i)
    // Without a cap Bedrock stops at 4,096 tokens, but it refuses one above the model's own.
    const defaultCap = () => (maySend('cap', /max(imum)?.?(output.?)?tokens/i) ? request.answerTokens : undefined)
    const options: LanguageModelV3CallOptions = {
      prompt: toPrompt(request, model.specificationVersion, marksCache),
      maxOutputTokens: settings.maxTokens ?? defaultCap(),
      temperature: settings.temperature,
      providerOptions: facts.providerOptions as LanguageModelV3CallOptions['providerOptions'],
      ...(offersTools ? { tools } : takesSchema(schemas, schema) && { responseFormat: { type: 'json', schema } }),
    }
    return { ...options, reasoning: reasoningOf(request) }
  }

  private explain(error: unknown, model: string, sent: Sent, exceptionStatus = 500): ProviderError {
    if (error instanceof ProviderError) return error
    const {
      statusCode: status,
      responseHeaders,
      responseBody: details,
      message,
    } = Object(error) as Partial<APICallError>
    const reason = message ?? messageOf(error)
    if (status && status >= 400) {
      return refused(this.endpoint, model, { status, reason, details, headers: new Headers(responseHeaders), sent })
    }
    // Such an error is about the request or the credentials, and comes before anything is sent.
    const isLasting = /^AI_(LoadAPIKey|LoadSetting|Invalid[AP]|Unsupported|NoSuchModel)/
    if (error instanceof Error && (isLasting.test(error.name) || /credential/i.test(reason)))
      return new ProviderError(`${this.endpoint.name} cannot be called: ${quote(this.endpoint, reason)}`, 'none')
    if (error instanceof Error) return connectionFailed(this.endpoint, error)
    return refused(this.endpoint, model, { status: exceptionStatus, reason, headers: undefined, sent })
  }
}
