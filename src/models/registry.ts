import { LRUCache } from 'lru-cache'
import { unique } from '../lib/collections.js'
import { badInput } from '../lib/errors.js'
import type { Provider } from './adapter.js'
import { DemoProvider } from './demo.js'
import { guessedContextTokens, type ModelFacts, mergeFacts } from './facts.js'
import { libraryFacts } from './library.js'
import type { ModelOptions } from './options.js'
import { Outages } from './outages.js'
import { ProviderError } from './provider.js'
import { loadProvider, type ProviderSource } from './providers.js'

export interface ListedModel {
  id: string
  provider: string
  isDefault: boolean
}

export const demoModel = 'offline/demo'

/** An id may name these on a node that lacks their setting, as one that only serves the API does. */
const enabledBy = new Map([
  ['anthropic', 'ANTHROPIC_API_KEY'],
  ['openai', 'OPENAI_API_KEY or OPENAI_BASE_URL'],
  ['ollama', 'OLLAMA_HOST'],
])
/** Daemons report Claude's usage to nodes that have no key for it. */
const pricedWithoutKey = ['anthropic', 'openai']

const lookupTimeoutMs = 3000
const keptMs = 60_000
/** A lookup that gave nothing is made again sooner. */
const missKeptMs = 10_000

export function splitModelId(modelId: string): { provider: string; model: string } {
  const [provider = '', ...rest] = modelId.split('/')
  return { provider, model: rest.join('/') }
}

/** Keeps a provider's answers, and renews them in the background. While it gives none, the last one stands. */
function cachedLookup<Answer>(ask: (key: string, signal: AbortSignal) => Promise<Answer | undefined>) {
  const cache = new LRUCache<string, { answer: Answer | undefined }>({
    max: 1000,
    ttl: keptMs,
    allowStale: true,
    ignoreFetchAbort: true,
    fetchMethod: async (key, stale, { options }) => {
      const answer = await ask(key, AbortSignal.timeout(lookupTimeoutMs)).catch(() => undefined)
      if (answer === undefined) options.ttl = missKeptMs
      return { answer: answer ?? stale?.answer }
    },
  })
  return async (key: string, allowStale = true) => (await cache.fetch(key, { allowStale }))?.answer
}

/** The configured providers, and what is known of their models. A model's id is `provider/model`. */
export class Models {
  readonly outages = new Outages()
  private readonly listOf = cachedLookup(async (name, signal) => this.providers.get(name)?.listModels?.(signal))
  private readonly measuredWindows = new LRUCache<string, number>({ max: 1000, ttl: keptMs })

  private readonly described = cachedLookup(async (modelId, signal) => {
    const { provider, model } = this.resolve(modelId)
    return provider.describe?.(model, signal)
  })

  private readonly inLibrary = cachedLookup(async (modelId) => {
    const { provider: name, model } = splitModelId(modelId)
    const sameAs = this.configured.get(modelId)?.sameAs
    const provider = this.providers.get(name)
    const host = provider ? provider.hostOf?.(model) : pricedWithoutKey.includes(name) && { id: name }
    return host || sameAs ? libraryFacts(host || {}, sameAs ?? model) : {}
  })

  private constructor(
    private readonly providers: Map<string, Provider>,
    readonly configured: ReadonlyMap<string, ModelOptions>,
    readonly defaultModel: string,
  ) {}

  static async load(
    sources: ReadonlyMap<string, ProviderSource>,
    configured: ReadonlyMap<string, ModelOptions>,
    defaultModel: string,
  ): Promise<Models> {
    const providers = new Map<string, Provider>([['offline', new DemoProvider()]])
    for (const [name, source] of sources) providers.set(name, await loadProvider(source))
    return new Models(providers, configured, defaultModel)
  }

  /** Why this id can name no model, if so. */
  faultOf(modelId: string): string | undefined {
    const names = unique([...enabledBy.keys(), ...this.providers.keys()]).filter((name) => name !== 'offline')
    const { provider, model } = splitModelId(modelId)
    if (modelId === demoModel || (names.includes(provider) && /^\S+$/.test(model))) return undefined
    return `must be ${names.map((name) => `${name}/MODEL`).join(', ')} or ${demoModel}`
  }

  check(field: string, modelId: string | null | undefined): void {
    const fault = modelId != null && this.faultOf(modelId)
    if (fault) throw badInput(field, fault)
  }

  /** What this node lacks to call the model, if anything. */
  missingSettingFor(modelId: string): string | undefined {
    const { provider } = splitModelId(modelId)
    return this.providers.has(provider) ? undefined : (enabledBy.get(provider) ?? `providers.${provider}`)
  }

  /** The config overrides what the provider says, and that the price library. It never throws. */
  async factsOf(modelId: string): Promise<ModelFacts> {
    const { provider: name, model } = splitModelId(modelId)
    const [inLibrary, listed] = await Promise.all([this.inLibrary(modelId), this.listOf(name)])
    const fromList = listed?.get(model)
    const described = fromList?.contextTokens ? undefined : await this.described(modelId)
    const measured = { contextTokens: this.measuredWindows.get(modelId) }
    return mergeFacts(inLibrary, fromList, measured, described, this.configured.get(modelId))
  }

  /** The window that histories are fitted to. Undefined for a model that has to be loaded before that is known. */
  windowOf(modelId: string, { contextTokens }: ModelFacts): number | undefined {
    const provider = this.providers.get(splitModelId(modelId).provider)
    if (contextTokens || provider?.measureWindow) return contextTokens
    return provider?.leastContextTokens ?? guessedContextTokens
  }

  /** For a model that is about to be called, and so may be loaded. */
  async factsForCall(modelId: string, signal: AbortSignal): Promise<ModelFacts & { contextTokens: number }> {
    const { provider, model } = this.resolve(modelId)
    const facts = await this.factsOf(modelId)
    const known = this.windowOf(modelId, facts)
    // If this fails, the call will too, and will say why.
    const measured = known ? undefined : await provider.measureWindow?.(model, signal).catch(() => undefined)
    if (measured) this.measuredWindows.set(modelId, measured)
    return { ...facts, contextTokens: known ?? measured ?? guessedContextTokens }
  }

  /** The default, then what the providers list and the config names. One that is down gives its last list, or none. */
  async list(): Promise<ListedModel[]> {
    const listed = async (name: string) =>
      [...((await this.listOf(name, false))?.keys() ?? [])].map((model) => `${name}/${model}`)
    const lists = await Promise.all([...this.providers.keys()].map(listed))
    const named = [...this.configured.keys()].filter((id) => !this.missingSettingFor(id) && !id.includes('embed'))
    return unique([this.defaultModel, ...[...lists.flat(), ...named].sort()]).map((id) => ({
      id,
      provider: splitModelId(id).provider,
      isDefault: id === this.defaultModel,
    }))
  }

  resolve(modelId: string): { provider: Provider; model: string } {
    const { provider: name, model } = splitModelId(modelId)
    const provider = this.providers.get(name)
    if (provider) return { provider, model }
    const missing = this.missingSettingFor(modelId)
    throw new ProviderError(`The model ${modelId} needs ${missing} to be set on the server.`, 'none')
  }
}
