import type { ModelFacts } from './facts.js'

/** Who serves a model, as far as that bears on its price. */
export interface Host {
  url?: string
  /** As an AI SDK provider names itself: `amazon-bedrock`, `azure.responses`. */
  id?: string
}

export const loadLibrary = () => import('@pydantic/genai-prices')

/** What the genai-prices library knows of a model: at this host, or else at its maker's. */
export async function libraryFacts(host: Host, name: string): Promise<ModelFacts> {
  const { calcPrice, findProvider } = await loadLibrary()
  // Gateways put the maker before the name, and some write `4.5` for `4-5`.
  const bare = name.slice(name.lastIndexOf('/') + 1).toLowerCase()
  const maker = findProvider({ modelId: bare })
  const hosts = [host.url && { providerApiUrl: host.url }, host.id && { providerId: host.id.replace(/\..*/, '') }]
  // The library tells no maker for some of OpenAI's names, such as those of its embedding models.
  const openAi = findProvider({ providerId: 'openai' })
  const needsCacheMarks = maker?.id === 'anthropic' || undefined
  for (const provider of [...hosts.map((clue) => clue && findProvider(clue)), maker, openAi]) {
    if (!provider) continue
    for (const model of [name, bare, bare.replaceAll('.', '-')]) {
      const found = calcPrice({ input_tokens: 1 }, model, { providerId: provider.id })
      if (!found) continue
      return {
        contextTokens: found.model.context_window,
        needsCacheMarks: needsCacheMarks ?? (provider.id === 'aws' && 'cache_read_mtok' in found.model_price),
        listing: { providerId: provider.id, model },
      }
    }
  }
  return { needsCacheMarks }
}
