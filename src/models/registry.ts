import { LRUCache } from 'lru-cache'
import { unique } from '../lib/collections.js'
import { SetupError } from '../lib/errors.js'
import type { Provider } from './adapter.js'
import type { AnthropicOptions } from './anthropic/provider.js'
import { assumedContextTokens } from './context-windows.js'
import { DemoProvider } from './demo.js'
import type { OllamaOptions } from './ollama/provider.js'
import type { OpenAiOptions } from './openai/provider.js'
import { ProviderError } from './provider.js'

export interface ModelsOptions {
  defaultModel: string | undefined
  anthropic: AnthropicOptions | undefined
  openai: OpenAiOptions | undefined
  ollama: OllamaOptions | undefined
}

export interface ListedModel {
  id: string
  provider: string
  isDefault: boolean
}

const demoModel = 'offline/demo'
const enabledBy = new Map([
  ['anthropic', 'ANTHROPIC_API_KEY'],
  ['openai', 'OPENAI_API_KEY or OPENAI_BASE_URL'],
  ['ollama', 'OLLAMA_HOST'],
])

const lookupTimeoutMs = 3000
const keptMs = 60_000
/** A lookup that gave nothing is made again sooner. */
const missKeptMs = 2000

function split(modelId: string): { provider: string; model: string } {
  const [provider = '', ...rest] = modelId.split('/')
  return { provider, model: rest.join('/') }
}

function defaultByKeys({ anthropic, openai, ollama }: ModelsOptions): string {
  if (anthropic) return 'anthropic/claude-sonnet-5-5'
  if (openai && !openai.baseUrl) return 'openai/gpt-5.4'
  if (!openai && !ollama) return demoModel
  const [setting, example] = openai ? ['OPENAI_BASE_URL', 'openai/MODEL'] : ['OLLAMA_HOST', 'ollama/llama3.2']
  throw new SetupError(`Set RUNWIRE_MODEL to a model that the server of ${setting} has, such as ${example}.`)
}

/** Keeps a provider's answers. While it gives none, the last one stands. */
function cachedLookup<Answer>(ask: (key: string, signal: AbortSignal) => Promise<Answer | undefined>) {
  const cache = new LRUCache<string, { answer: Answer | undefined }>({
    max: 1000,
    ttl: keptMs,
    ignoreFetchAbort: true,
    fetchMethod: async (key, stale, { options }) => {
      const answer = await ask(key, AbortSignal.timeout(lookupTimeoutMs)).catch(() => undefined)
      if (answer === undefined) options.ttl = missKeptMs
      return { answer: answer ?? stale?.answer }
    },
  })
  return async (key: string) => (await cache.fetch(key))?.answer
}

/** The configured providers. A model's id is `provider/model`. */
export class Models {
  private readonly modelsOf = cachedLookup(async (name, signal) => this.providers.get(name)?.listModels(signal))
  private readonly learnedContextOf = cachedLookup(async (modelId, signal) => {
    const { provider, model } = this.resolve(modelId)
    return provider.learnContextTokens?.(model, signal)
  })

  private constructor(
    private readonly providers: Map<string, Provider>,
    readonly defaultModel: string,
  ) {}

  /** An SDK is loaded only if its provider is configured. */
  static async load(options: ModelsOptions): Promise<Models> {
    const providers = new Map<string, Provider>([['offline', new DemoProvider()]])
    if (options.anthropic) {
      const { AnthropicProvider } = await import('./anthropic/provider.js')
      providers.set('anthropic', new AnthropicProvider(options.anthropic))
    }
    if (options.openai) {
      const { OpenAiProvider } = await import('./openai/provider.js')
      providers.set('openai', new OpenAiProvider(options.openai))
    }
    if (options.ollama) {
      const { OllamaProvider } = await import('./ollama/provider.js')
      providers.set('ollama', new OllamaProvider(options.ollama))
    }
    return new Models(providers, options.defaultModel ?? defaultByKeys(options))
  }

  /** Why this id can name no model, if so. It does not ask for a key, which a node that only serves the API lacks. */
  static faultOf(modelId: string): string | undefined {
    const { provider, model } = split(modelId)
    if (modelId === demoModel || (enabledBy.has(provider) && /^\S+$/.test(model))) return undefined
    const forms = [...enabledBy.keys()].map((name) => `${name}/MODEL`)
    return `must be ${forms.join(', ')} or ${demoModel}`
  }

  /** The setting that this node lacks to call the model, if any. */
  missingSettingFor(modelId: string): string | undefined {
    const { provider } = split(modelId)
    return this.providers.has(provider) ? undefined : enabledBy.get(provider)
  }

  /** The model's context window. It never throws, and asks no provider but Ollama. */
  async contextTokensOf(modelId: string): Promise<number> {
    const { provider, model } = split(modelId)
    const canLearn = this.providers.get(provider)?.learnContextTokens !== undefined
    return (canLearn && (await this.learnedContextOf(modelId))) || assumedContextTokens(provider, model)
  }

  /** The default, then what the providers list. One that is down gives its last list, or none. */
  async list(): Promise<ListedModel[]> {
    const lists = await Promise.all(
      [...this.providers.keys()].map(
        async (name) => (await this.modelsOf(name))?.map((model) => `${name}/${model}`) ?? [],
      ),
    )
    return unique([this.defaultModel, ...lists.flat().sort()]).map((id) => ({
      id,
      provider: split(id).provider,
      isDefault: id === this.defaultModel,
    }))
  }

  resolve(modelId: string): { provider: Provider; model: string } {
    const { provider: name, model } = split(modelId)
    const provider = this.providers.get(name)
    if (provider) return { provider, model }
    throw new ProviderError(`The model ${modelId} needs ${enabledBy.get(name)} to be set on the server.`, 'none')
  }
}
