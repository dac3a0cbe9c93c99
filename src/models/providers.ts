import type { Provider } from './adapter.js'
import type { Endpoint } from './failures.js'
import { HttpApi } from './http.js'
import type { AiSdkProvider, ProviderOptions } from './options.js'

/** A provider as the settings or the config give it. */
export type ProviderSource = { endpoint: Endpoint } & (
  | { kind: ProviderOptions['kind']; baseUrl: string }
  | { kind: 'ai-sdk'; provider: AiSdkProvider }
)

export const defaultUrls: Record<ProviderOptions['kind'], string> = {
  anthropic: 'https://api.anthropic.com',
  'openai-responses': 'https://api.openai.com/v1',
  'openai-chat': 'https://api.openai.com/v1',
  ollama: 'http://127.0.0.1:11434',
}

/** Its regions have hosts of their own, such as `eu.api.openai.com`. */
export const isOpenAiUrl = (url: string) => /(^|\.)api\.openai\.com$/.test(new URL(url).hostname)

/** An adapter is loaded only if it is used. */
export async function loadProvider(source: ProviderSource): Promise<Provider> {
  const { endpoint } = source
  if (source.kind === 'ai-sdk')
    return new (await import('./ai-sdk/provider.js')).AiSdkProvider(endpoint, source.provider)
  if (source.kind === 'anthropic')
    return new (await import('./anthropic/provider.js')).AnthropicProvider(endpoint, source.baseUrl)
  const api = new HttpApi(endpoint, source.baseUrl)
  if (source.kind === 'ollama') return new (await import('./ollama/provider.js')).OllamaProvider(api)
  if (source.kind === 'openai-chat') return new (await import('./openai/provider.js')).ChatProvider(api)
  return new (await import('./responses/provider.js')).ResponsesProvider(api)
}
