// The package exports these, so they must not lead to the types of the server's insides.

export const providerKinds = ['anthropic', 'openai-responses', 'openai-chat', 'ollama'] as const

/** A server that speaks one of the four protocols that are built in. */
export interface ProviderOptions {
  kind: (typeof providerKinds)[number]
  /** Default: the vendor's own address. It ends in `/v1` for the two OpenAI kinds, and not for the others. */
  baseUrl?: string
  apiKey?: string
  /** Sent with every request. */
  headers?: Record<string, string>
}

/** What a package such as `@ai-sdk/amazon-bedrock` makes, from AI SDK 6 on. */
export interface AiSdkProvider {
  languageModel(id: string): { specificationVersion: string }
}

/** US dollars for a million tokens. Cached tokens cost as much as input unless they have prices of their own. */
export interface Price {
  input: number
  output: number
  cacheRead?: number
  cacheWrite?: number
  /** US dollars for a thousand web searches. */
  webSearches?: number
}

/** What is given here overrides the provider's list of models and the price library. */
export interface ModelOptions {
  contextTokens?: number
  maxOutputTokens?: number
  price?: Price
  supportsTools?: boolean
  supportsImages?: boolean
  /** The name that the price library knows it by, for a deployment or an alias: `gpt-5.4`. */
  sameAs?: string
  /** For a model of an AI SDK provider: passed to it with every call. */
  providerOptions?: Record<string, Record<string, unknown>>
}
