import type { AnthropicOptions } from './anthropic/provider.js'
import { DemoProvider } from './demo.js'
import { type Provider, ProviderError } from './provider.js'

export interface ModelsOptions {
  defaultModel: string | undefined
  anthropic: AnthropicOptions | undefined
}

const demoModel = 'offline/demo'
const enabledBy = new Map([['anthropic', 'ANTHROPIC_API_KEY']])

function split(modelId: string): { provider: string; model: string } {
  const [provider = '', ...rest] = modelId.split('/')
  return { provider, model: rest.join('/') }
}

/** The configured providers. A model's id is `provider/model`. */
export class Models {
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
    const byKeys = options.anthropic ? 'anthropic/claude-sonnet-5-6' : demoModel
    return new Models(providers, options.defaultModel ?? byKeys)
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

  resolve(modelId: string): { provider: Provider; model: string } {
    const { provider: name, model } = split(modelId)
    const provider = this.providers.get(name)
    if (provider) return { provider, model }
    throw new ProviderError(`The model ${modelId} needs ${enabledBy.get(name)} to be set on the server.`, 'none')
  }
}
