import type { ModelFacts } from '../facts.js'
import type { HttpApi } from '../http.js'
import type { Price } from '../options.js'
import { countOf } from '../token-counts.js'

/** An entry of `/models`. OpenAI gives only the id, and every other server has fields of its own. */
interface Entry {
  id: string
  /** vLLM. */
  max_model_len?: number
  /** llama.cpp. */
  meta?: { n_ctx?: number }
  /** Groq and Vercel. */
  context_window?: number
  /** LiteLLM. */
  max_input_tokens?: number
  /** Mistral. */
  max_context_length?: number
  capabilities?: { function_calling?: boolean; vision?: boolean; completion_chat?: boolean }
  /** OpenRouter, and the first also Together and Moonshot. */
  context_length?: number
  supported_parameters?: string[]
  architecture?: { input_modalities?: string[] }
  /** US dollars for one token. A router's are -1. */
  pricing?: Partial<Record<'prompt' | 'completion' | 'input_cache_read' | 'input_cache_write', string>>
}

/** The list does not say what each model is for. */
const notForChat = /embed|whisper|tts|dall-e|moderation|transcribe|realtime|gpt-image|^sora|^(babbage|davinci)-/

function priceOf({
  prompt,
  completion,
  input_cache_read,
  input_cache_write,
}: Entry['pricing'] = {}): Price | undefined {
  const perMillion = (text: string | undefined) => (Number(text ?? -1) >= 0 ? Number(text) * 1e6 : undefined)
  const [input, output, cacheRead, cacheWrite] = [prompt, completion, input_cache_read, input_cache_write].map(
    perMillion,
  )
  return input === undefined || output === undefined ? undefined : { input, output, cacheRead, cacheWrite }
}

function factsOf(entry: Entry): ModelFacts {
  const { max_model_len, meta, max_input_tokens, context_length, context_window, max_context_length } = entry
  const windows = [max_model_len, meta?.n_ctx, max_input_tokens, context_length, context_window, max_context_length]
  return {
    contextTokens: windows.map(countOf).find(Boolean),
    supportsTools: entry.capabilities?.function_calling ?? entry.supported_parameters?.includes('tools'),
    supportsImages: entry.capabilities?.vision ?? entry.architecture?.input_modalities?.includes('image'),
    price: priceOf(entry.pricing ?? undefined),
  }
}

export async function listModels(api: HttpApi, signal: AbortSignal): Promise<Map<string, ModelFacts>> {
  const answer = await api.ask<{ data: Entry[] } | Entry[]>('models', undefined, signal)
  const entries = Array.isArray(answer) ? answer : answer.data
  const forChat = entries.filter(({ id, capabilities }) => capabilities?.completion_chat ?? !notForChat.test(id))
  return new Map(forChat.map((entry) => [entry.id, factsOf(entry)]))
}
