import { SetupError } from '../lib/errors.js'
import { Embedder } from '../models/embedder.js'
import { Models } from '../models/registry.js'
import type { Settings } from './settings.js'

export async function loadModels(settings: Settings): Promise<Models> {
  const idleMs = settings.RUNWIRE_MODEL_IDLE_SECONDS * 1000
  const { ANTHROPIC_API_KEY: apiKey, ANTHROPIC_BASE_URL: baseUrl } = settings
  const openai = { apiKey: settings.OPENAI_API_KEY, baseUrl: settings.OPENAI_BASE_URL, idleMs }
  const models = await Models.load({
    defaultModel: settings.RUNWIRE_MODEL,
    anthropic: apiKey ? { apiKey, baseUrl, idleMs } : undefined,
    openai: openai.apiKey || openai.baseUrl ? openai : undefined,
    ollama: settings.OLLAMA_HOST ? { url: settings.OLLAMA_HOST, idleMs } : undefined,
  })
  const missing = settings.RUNWIRE_ROLE !== 'api' && models.missingSettingFor(models.defaultModel)
  if (missing) throw new SetupError(`RUNWIRE_MODEL is ${models.defaultModel}, which needs ${missing} to be set.`)
  return models
}

export function chooseEmbedder(settings: Settings): Embedder | undefined {
  const { OPENAI_API_KEY: apiKey, OPENAI_BASE_URL: baseUrl, OLLAMA_HOST: ollama } = settings
  const id = settings.RUNWIRE_EMBEDDING_MODEL ?? (apiKey ? 'openai/text-embedding-3-small' : 'none')
  if (id === 'none') return undefined
  if (id.startsWith('ollama/') && ollama)
    return new Embedder(id, { name: 'Ollama', urlSetting: 'OLLAMA_HOST' }, `${ollama}/v1`)
  if (id.startsWith('openai/') && (apiKey || baseUrl)) {
    const endpoint = { name: 'The embedding service', urlSetting: 'OPENAI_BASE_URL', apiKey }
    return new Embedder(id, endpoint, baseUrl ?? 'https://api.openai.com/v1')
  }
  const needed = id.startsWith('ollama/') ? 'OLLAMA_HOST' : 'OPENAI_API_KEY or OPENAI_BASE_URL'
  throw new SetupError(`RUNWIRE_EMBEDDING_MODEL is ${id}, which needs ${needed} to be set.`)
}
