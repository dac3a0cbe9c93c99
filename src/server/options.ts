import type { AiSdkProvider, ModelOptions, ProviderOptions } from '../models/options.js'
import type { CustomTool } from '../tools/custom-tool.js'

/** What `createServer` takes, and what `runwire.config.mjs` exports. Every node needs the same tools, providers and models. */
export interface ServerOptions {
  /** The settings, by the names of their environment variables. Default: `process.env`. */
  env?: Record<string, string | undefined>
  /** Tools that agents can be given, beside the built-in ones. */
  tools?: readonly CustomTool[]
  /** By the name that starts the ids of their models. One named `anthropic`, `openai` or `ollama` replaces the settings'. */
  providers?: Record<string, ProviderOptions | AiSdkProvider>
  /** Windows, prices and capabilities, by model id. */
  models?: Record<string, ModelOptions>
  /** Takes the log, one line of JSON at a time. Default: standard error. */
  logTo?: { write(line: string): void }
}
