import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { z } from 'zod'
import { messageOf, SetupError } from '../lib/errors.js'
import { isPlainObject } from '../lib/json.js'
import { type AiSdkProvider, type ModelOptions, type ProviderOptions, providerKinds } from '../models/options.js'
import type { ServerOptions } from './options.js'
import { headerSafe, priceShape, providerUrl, versionFault } from './setting-shapes.js'

const defaultConfigFile = 'runwire.config.mjs'

export const isAiSdkProvider = (value: unknown): value is AiSdkProvider =>
  typeof Object(value).languageModel === 'function'

const builtInProvider = z
  .strictObject(
    {
      kind: z.enum(providerKinds, `must be one of ${providerKinds.join(', ')}`),
      baseUrl: providerUrl.optional(),
      // An unset variable is often an empty one.
      apiKey: z
        .string()
        .trim()
        .pipe(headerSafe.or(z.literal('')))
        .optional(),
      headers: z
        .record(z.string().regex(/^[\w-]+$/), z.string('must be a string').regex(/^[ -~]+$/, 'must be printable ASCII'))
        .optional(),
    },
    {
      error: ({ code }) =>
        code === 'invalid_type' ? 'must be an AI SDK provider, or { kind, baseUrl, apiKey, headers }' : undefined,
    },
  )
  .refine(({ kind, baseUrl }) => kind.startsWith('openai') || !baseUrl?.endsWith('/v1'), {
    path: ['baseUrl'],
    message: versionFault,
  })

const modelOptions = z
  .strictObject({
    contextTokens: z.int().min(1000).max(100_000_000),
    maxOutputTokens: z.int().min(1),
    price: priceShape,
    supportsTools: z.boolean(),
    supportsImages: z.boolean(),
    sameAs: z.string().min(1),
    providerOptions: z.record(z.string(), z.record(z.string(), z.unknown())),
  })
  .partial()

const callable = z.custom((value) => typeof value === 'function', 'must be a function')

const optionsShape = z
  .object({
    env: z.custom((value) => typeof value === 'object' && value !== null, 'must be an object'),
    tools: z.array(z.custom((tool) => typeof Object(tool).run === 'function', 'must have a function run')),
    logTo: z.looseObject({ write: callable }),
    providers: z.record(z.string(), z.unknown()),
    models: z.record(z.string(), modelOptions),
  })
  .partial()

export interface ModelsConfig {
  providers: Map<string, ProviderOptions | AiSdkProvider>
  models: Map<string, ModelOptions>
}

/** It never quotes a value, which may be a secret. */
function check<Shape extends z.ZodType>(shape: Shape, value: unknown, at: PropertyKey[] = []): z.output<Shape> {
  const { data, error } = shape.safeParse(value)
  if (!error) return data
  const faults = error.issues.flatMap((issue) => {
    const keyOf = (...more: string[]) => z.core.toDotPath([...at, ...issue.path, ...more])
    if (issue.code === 'unrecognized_keys') return issue.keys.map((key) => `${keyOf(key)} is not an option.`)
    return `${keyOf()}${issue.message.startsWith('must') ? '' : ':'} ${issue.message}.`
  })
  throw new SetupError(faults.join('\n'))
}

/** Checks the options of `createServer`, and names the key of what is wrong. */
export function readModelsConfig(options: ServerOptions): ModelsConfig {
  const { providers = {}, models = {} } = check(optionsShape, options)
  const named = Object.entries(providers).map(([name, given]) => {
    if (!/^[a-z][\w-]*$/i.test(name) || name === 'offline')
      throw new SetupError(`providers.${name} must have a name of letters, digits, _ or -, other than offline.`)
    return [name, isAiSdkProvider(given) ? given : check(builtInProvider, given, ['providers', name])] as const
  })
  return { providers: new Map(named), models: new Map(Object.entries(models)) }
}

/** The options in this file, or else in `runwire.config.mjs` if there is one. */
export async function loadConfigFile(given: string | undefined): Promise<ServerOptions> {
  const path = given ?? defaultConfigFile
  if (!existsSync(path)) {
    if (given) throw new SetupError(`The config file ${given} does not exist.`)
    return {}
  }
  try {
    const { default: options } = await import(pathToFileURL(resolve(path)).href)
    if (!isPlainObject(options)) throw new Error('Its default export must be an object of options.')
    check(optionsShape.strict(), options)
    readModelsConfig(options)
    return options
  } catch (error) {
    throw new SetupError(`${path}: ${messageOf(error)}`)
  }
}
