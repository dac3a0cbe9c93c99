import type { ModelFacts } from './facts.js'
import type { ImageLimits } from './images.js'
import type { Host } from './library.js'
import type { ModelRequest, ResponseStop } from './provider.js'
import type { ResponseBuilder } from './response-builder.js'

export interface Provider {
  /** Streams one response into `response`, with no retries. A stream that breaks off throws a ProviderError. */
  respond(request: ModelRequest, response: ResponseBuilder, signal: AbortSignal): Promise<ResponseStop>
  /** What `respond` sends for this request, given the quirks that it noted in its response. */
  bodyOf(request: ModelRequest, quirks: readonly string[]): unknown
  /** Its chat models by name, without the provider's prefix, and what its list says of each. */
  listModels?(signal: AbortSignal): Promise<Map<string, ModelFacts>>
  /** What it says of one model, beyond its list. */
  describe?(model: string, signal: AbortSignal): Promise<ModelFacts>
  /** For a server that reveals a model's window only once it has loaded the model, which this makes it do. */
  measureWindow?(model: string, signal: AbortSignal): Promise<number | undefined>
  /** Without this, the price library is not asked about its models. */
  hostOf?(model: string): Host
  /** A provider without this is sent no images. */
  imageLimits?(model: string): ImageLimits
  /** Whether it has a web search that keeps to these settings. */
  searchesWeb?(search: NonNullable<ModelRequest['webSearch']>): boolean
  /** The least window that any of its models has, if that is known. */
  readonly leastContextTokens?: number
  /** It sends `answerTokens` as a cap when `maxTokens` is not set. */
  capsAnswers?: true
}
