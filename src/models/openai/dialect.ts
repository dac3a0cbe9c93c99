import { type ImageLimits, imageTypes } from '../images.js'
import { anyValue, commonFormats, oneOf, type SchemaSubset } from '../schema-subset.js'

/** How one server's chat completions differ from another's. */
export interface Dialect {
  /** OpenAI's reasoning models refuse `max_tokens`, and most other servers know nothing else. */
  maxTokensField: 'max_tokens' | 'max_completion_tokens'
  images: ImageLimits
  /** Elsewhere a schema binds all of the output, so that the model can no longer write a call. */
  schemaWithTools: boolean
  /** Mistral's API reports usage unasked, and refuses fields that it does not know. */
  asksForUsage: boolean
  /** Mistral's models take only call ids of nine letters or digits, and no user message right after a result. */
  mistralHistory: boolean
  /** DeepSeek and Kimi refuse an assistant message with no `reasoning_content` while they think and have tools. */
  needsReasoningField: boolean
  /** From version 3, Gemini refuses a step of the current turn whose calls have no signature. */
  needsSignedCalls: boolean
}

export const strictSchemas: SchemaSubset = {
  keywords: {
    format: oneOf(...commonFormats),
    minimum: anyValue,
    maximum: anyValue,
    exclusiveMinimum: anyValue,
    exclusiveMaximum: anyValue,
    multipleOf: anyValue,
    minItems: anyValue,
    maxItems: anyValue,
  },
  closedObjects: true,
  allRequired: true,
}

/** OpenAI scales a large image down. Gemini takes the smallest request, of 20 MB. */
export const imageLimits: ImageLimits = {
  types: imageTypes,
  count: 500,
  pixels: Number.POSITIVE_INFINITY,
  imageBytes: 16_000_000,
  requestBytes: 16_000_000,
}
const mistralImages: ImageLimits = { ...imageLimits, count: 8, pixels: 10_000, imageBytes: 10_000_000 }

export function dialectOf(baseUrl: string, model: string): Dialect {
  const { hostname } = new URL(baseUrl)
  const isOpenAi = /(^|\.)(api\.openai|openai\.azure)\.com$/.test(hostname) || /^(gpt-\d|o\d)/.test(model)
  const isMistralApi = hostname.endsWith('.mistral.ai')
  return {
    maxTokensField: isOpenAi ? 'max_completion_tokens' : 'max_tokens',
    images: isMistralApi ? mistralImages : imageLimits,
    schemaWithTools: isOpenAi,
    asksForUsage: !isMistralApi,
    mistralHistory: isMistralApi || /stral|[im]xtral/i.test(model),
    needsReasoningField: /^(deepseek|kimi)-/.test(model),
    needsSignedCalls: /(^|\/)gemini-(?![12]\.)/.test(model),
  }
}
