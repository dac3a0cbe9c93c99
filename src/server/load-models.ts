import { sql } from 'kysely'
import type { Database } from '../db/database.js'
import { SetupError } from '../lib/errors.js'
import { Embedder } from '../models/embedder.js'
import { HttpApi } from '../models/http.js'
import { defaultUrls, isOpenAiUrl, type ProviderSource } from '../models/providers.js'
import { demoModel, Models, splitModelId } from '../models/registry.js'
import { isAiSdkProvider, type ModelsConfig } from './config.js'
import type { Settings } from './settings.js'

const openAiEmbeddings = 'openai/text-embedding-3-small'

/** The packages of the AI SDK read the process's own environment, and a config usually does too. */
const keysInEnvironment = () =>
  Object.entries(process.env).flatMap(([name, value = '']) =>
    /KEY|TOKEN|SECRET/i.test(name) && value.length >= 12 ? value : [],
  )

/** The providers that the environment's settings make, and then the config's. */
export function providerSources(settings: Settings, config: ModelsConfig): Map<string, ProviderSource> {
  const idleMs = settings.RUNWIRE_MODEL_IDLE_SECONDS * 1000
  const sources = new Map<string, ProviderSource>()
  const { ANTHROPIC_API_KEY, ANTHROPIC_WORKSPACE_ID, OPENAI_API_KEY, OPENAI_BASE_URL, OLLAMA_HOST } = settings
  const fromSettings = (name: string, prefix: string, apiKey: string | undefined) => ({
    name,
    urlSetting: `${prefix}_BASE_URL`,
    keySetting: `${prefix}_API_KEY`,
    apiKey,
    idleMs,
  })
  if (ANTHROPIC_API_KEY) {
    const workspace = ANTHROPIC_WORKSPACE_ID && { 'anthropic-workspace-id': ANTHROPIC_WORKSPACE_ID }
    const headers = { ...settings.ANTHROPIC_CUSTOM_HEADERS, ...workspace }
    const endpoint = { ...fromSettings('Anthropic', 'ANTHROPIC', ANTHROPIC_API_KEY), headers }
    sources.set('anthropic', {
      kind: 'anthropic',
      baseUrl: settings.ANTHROPIC_BASE_URL ?? defaultUrls.anthropic,
      endpoint,
    })
  }
  if (OPENAI_API_KEY || OPENAI_BASE_URL) {
    const baseUrl = OPENAI_BASE_URL ?? defaultUrls['openai-responses']
    const isOwn = isOpenAiUrl(baseUrl)
    const endpoint = fromSettings(isOwn ? 'OpenAI' : 'The OpenAI-compatible server', 'OPENAI', OPENAI_API_KEY)
    sources.set('openai', { kind: isOwn ? 'openai-responses' : 'openai-chat', baseUrl, endpoint })
  }
  if (OLLAMA_HOST) {
    const endpoint = { name: 'Ollama', urlSetting: 'OLLAMA_HOST', idleMs }
    sources.set('ollama', { kind: 'ollama', baseUrl: OLLAMA_HOST, endpoint })
  }
  for (const [name, given] of config.providers) {
    const key = `providers.${name}`
    const endpoint = { name: `The provider ${name}`, urlSetting: key, idleMs }
    if (isAiSdkProvider(given)) {
      sources.set(name, {
        kind: 'ai-sdk',
        provider: given,
        endpoint: { ...endpoint, possibleKeys: keysInEnvironment() },
      })
    } else {
      const { kind, baseUrl = defaultUrls[kind], apiKey, headers } = given
      const named = { urlSetting: `${key}.baseUrl`, keySetting: `${key}.apiKey`, apiKey: apiKey || undefined, headers }
      sources.set(name, { kind, baseUrl, endpoint: { ...endpoint, ...named } })
    }
  }
  return sources
}

function defaultModelOf(sources: Map<string, ProviderSource>, config: ModelsConfig): string {
  if (sources.get('anthropic')?.kind === 'anthropic') return 'anthropic/claude-sonnet-5-5'
  if (sources.get('openai')?.kind === 'openai-responses') return 'openai/gpt-5.4'
  const [[name, source] = []] = sources
  if (!source) return demoModel
  const example = [...config.models.keys()].find((id) => id.startsWith(`${name}/`)) ?? `${name}/MODEL`
  throw new SetupError(
    `Set RUNWIRE_MODEL to a model that the server of ${source.endpoint.urlSetting} has, such as ${example}.`,
  )
}

export async function loadModels(settings: Settings, config: ModelsConfig): Promise<Models> {
  const sources = providerSources(settings, config)
  const configured = new Map(config.models)
  for (const [id, price] of Object.entries(settings.RUNWIRE_MODEL_PRICES))
    configured.set(id, { price, ...configured.get(id) })
  const models = await Models.load(sources, configured, settings.RUNWIRE_MODEL ?? defaultModelOf(sources, config))

  const named = [
    ['RUNWIRE_MODEL', models.defaultModel],
    ...[...config.models.keys()].map((id) => [`The key ${id} of models`, id]),
  ]
  for (const [key, id = ''] of named) if (models.faultOf(id)) throw new SetupError(`${key} ${models.faultOf(id)}.`)
  const missing = settings.RUNWIRE_ROLE !== 'api' && models.missingSettingFor(models.defaultModel)
  if (missing) throw new SetupError(`RUNWIRE_MODEL is ${models.defaultModel}, which needs ${missing} to be set.`)
  return models
}

/** For the model that RUNWIRE_EMBEDDING_MODEL names, unless another is given. */
export function embedderOf(settings: Settings, config: ModelsConfig, id = settings.RUNWIRE_EMBEDDING_MODEL) {
  if (!id || id === 'none') return undefined
  const { provider } = splitModelId(id)
  const source = providerSources(settings, config).get(provider)
  if (source?.kind === 'ollama') return new Embedder(id, new HttpApi(source.endpoint, `${source.baseUrl}/v1`))
  if (source?.kind === 'openai-chat' || source?.kind === 'openai-responses')
    return new Embedder(id, new HttpApi({ ...source.endpoint, name: 'The embedding service' }, source.baseUrl))
  const needed = { ollama: 'OLLAMA_HOST', openai: 'OPENAI_API_KEY or OPENAI_BASE_URL' }[provider]
  if (needed && !source) throw new SetupError(`RUNWIRE_EMBEDDING_MODEL is ${id}, which needs ${needed} to be set.`)
  throw new SetupError(
    'RUNWIRE_EMBEDDING_MODEL must name a provider of the kind openai-chat, openai-responses or ollama.',
  )
}

/** Unasked, documents go only to OpenAI itself, or to a server that has embedded some of them already. */
export async function defaultEmbedder(settings: Settings, config: ModelsConfig, db: Database) {
  const { RUNWIRE_EMBEDDING_MODEL, OPENAI_API_KEY, OPENAI_BASE_URL } = settings
  if (RUNWIRE_EMBEDDING_MODEL || !OPENAI_API_KEY || config.providers.has('openai')) return undefined
  const inUse = sql`select from knowledge_docs where embedded_with = ${openAiEmbeddings} limit 1`
  const isWanted = !OPENAI_BASE_URL || isOpenAiUrl(OPENAI_BASE_URL) || (await db.first(inUse))
  return isWanted ? embedderOf(settings, config, openAiEmbeddings) : undefined
}
