import type { ImageLimits } from './images.js'
import type { ModelRequest, ResponseStop } from './provider.js'
import type { ResponseBuilder } from './response-builder.js'

export interface Provider {
  /** Streams one response into `response`, with no retries. A stream that breaks off throws a ProviderError. */
  respond(request: ModelRequest, response: ResponseBuilder, signal: AbortSignal): Promise<ResponseStop>
  /** The names of its chat models, without the provider's prefix. */
  listModels(signal: AbortSignal): Promise<string[]>
  /** A provider without this is sent no images. */
  imageLimits?(model: string): ImageLimits
  /** For a provider whose context window is a setting of its server. Undefined if that cannot be told now. */
  learnContextTokens?(model: string, signal: AbortSignal): Promise<number | undefined>
}
