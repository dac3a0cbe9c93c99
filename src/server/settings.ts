import { resolve } from 'node:path'
import { z } from 'zod'
import { SetupError } from '../lib/errors.js'
import { tryParseJson } from '../lib/json.js'
import { Limit, type Limits, limitDefaults } from '../lib/limit.js'
import { ollamaUrl } from '../models/ollama/host.js'
import { baseUrl, headerLines, headerSafe, priceShape, providerUrl, versionFault } from './setting-shapes.js'

const wholeNumber = (least: number, most = 2 ** 31 - 1) => {
  const problem = `must be a whole number from ${least} to ${most}`
  return z.string().regex(/^\d+$/, problem).transform(Number).pipe(z.number().min(least, problem).max(most, problem))
}
const oneOf = <const Values extends [string, ...string[]]>(...values: Values) =>
  z
    .string()
    .toLowerCase()
    .pipe(z.enum(values, `must be one of ${values.join(', ')}`))
const flag = z.stringbool('must be true or false')
const withoutVersion = z.refine<string>((url) => !url.endsWith('/v1'), versionFault)
const postgresUrl = z.string().regex(/^postgres(ql)?:\/\//, 'must look like postgres://USER:PASSWORD@HOST/DATABASE')
const longSecret = headerSafe.min(16, 'must be at least 16 characters long')

const isOrigin = (text: string) => text === '*' || /^[a-z][a-z\d+.-]*:\/\/[^\s/*]+$/.test(text)
const origins = z
  .string()
  .transform((list) => list.split(',').flatMap((origin) => origin.trim().replace(/\/$/, '').toLowerCase() || []))
  .refine((list) => list.every(isOrigin), 'must be * or origins such as https://app.example.com, with commas between')
const hosts = z
  .string()
  .transform((list) => list.split(',').flatMap((host) => host.trim().toLowerCase() || []))
  .refine(
    (list) => list.every((host) => /^([\w*.-]+|\[[\da-f:]+\])(:\d+)?$/.test(host)),
    'must be hosts such as api.internal, *.svc.local or 10.0.0.5:8000, with commas between',
  )
const days = wholeNumber(0, 36_500)
const priceList = z.string().transform((json, context) => {
  const { data } = z.record(z.string(), priceShape).safeParse(tryParseJson(json))
  if (!data) context.addIssue('must be JSON such as {"anthropic/MODEL": {"input": 3, "output": 15}}')
  return data ?? z.NEVER
})

const variables = z.object({
  PORT: wholeNumber(0, 65_535).default(4000),
  HOST: z.string().default('127.0.0.1'),
  DATABASE_URL: postgresUrl.optional(),
  RUNWIRE_LISTEN_URL: postgresUrl.optional(),
  RUNWIRE_POOL_SIZE: wholeNumber(1, 1000).default(10),
  RUNWIRE_PREPARED_STATEMENTS: flag.default(true),
  RUNWIRE_QUERY_TIMEOUT_SECONDS: wholeNumber(1, 3600).default(10),
  RUNWIRE_DATA_DIR: z.string().default('.runwire'),
  RUNWIRE_ADMIN_TOKEN: longSecret.optional(),
  RUNWIRE_SECRET: longSecret.optional(),
  RUNWIRE_PUBLIC_URL: baseUrl.optional(),
  RUNWIRE_CORS_ORIGINS: origins.default([]),
  RUNWIRE_MODEL_PRICES: priceList.default({}),
  RUNWIRE_ROLE: oneOf('all', 'api', 'worker').default('all'),
  RUNWIRE_LOG_LEVEL: oneOf('debug', 'info', 'warn', 'error', 'silent').default('info'),
  RUNWIRE_LEASE_SECONDS: wholeNumber(10, 3600).default(10),
  RUNWIRE_SHUTDOWN_SECONDS: wholeNumber(0, 86_400).default(20),
  RUNWIRE_WORKER_CONCURRENCY: wholeNumber(1).default(500),
  RUNWIRE_DELTA_DAYS: days.default(0),
  RUNWIRE_DELIVERY_DAYS: days.default(30),
  RUNWIRE_SESSION_DAYS: days.default(0),
  RUNWIRE_AUDIT_DAYS: days.default(0),
  RUNWIRE_CONTEXT_BUILD_DAYS: days.default(0),
  RUNWIRE_MODEL: z.string().optional(),
  RUNWIRE_EMBEDDING_MODEL: z
    .string()
    .regex(/^(none|[\w-]+\/[!-[\]-~]+)$/, 'must be PROVIDER/MODEL or none')
    .optional(),
  RUNWIRE_VECTOR_CACHE_MB: wholeNumber(1, 65_536).default(256),
  RUNWIRE_MODEL_RETRIES: wholeNumber(0, 20).default(4),
  RUNWIRE_MODEL_IDLE_SECONDS: wholeNumber(1, 3600).default(300),
  RUNWIRE_OUTAGE_WAIT_SECONDS: wholeNumber(0, 604_800).default(3600),
  RUNWIRE_MCP_CONFIG: z.string().optional(),
  RUNWIRE_MCP_CONNECT_SECONDS: wholeNumber(1, 3600).default(30),
  RUNWIRE_MCP_CALL_SECONDS: wholeNumber(1, 86_400).default(60),
  RUNWIRE_MCP_IDLE_SECONDS: wholeNumber(1, 86_400).default(300),
  RUNWIRE_ALLOW_PRIVATE_WEBHOOKS: flag.default(false),
  RUNWIRE_ALLOWED_HOSTS: hosts.default([]),
  RUNWIRE_WEBHOOK_TIMEOUT_SECONDS: wholeNumber(1, 300).default(15),
  ANTHROPIC_API_KEY: headerSafe.optional(),
  ANTHROPIC_BASE_URL: providerUrl.check(withoutVersion).optional(),
  ANTHROPIC_WORKSPACE_ID: headerSafe.optional(),
  ANTHROPIC_CUSTOM_HEADERS: headerLines.optional(),
  OPENAI_API_KEY: headerSafe.optional(),
  OPENAI_BASE_URL: providerUrl.optional(),
  OLLAMA_HOST: z
    .string()
    .transform(ollamaUrl)
    .pipe(z.string('must be HOST, HOST:PORT or an http or https URL with no password').check(withoutVersion))
    .optional(),
})

export type Settings = z.output<typeof variables> & { limits: Limits }

const limitSetting = (name: string) => `RUNWIRE_MAX_${name.replace(/[A-Z]/g, '_$&').toUpperCase()}`

export const settingNames = [...Object.keys(variables.shape), ...Object.keys(limitDefaults).map(limitSetting)]

const ofOtherCommands = ['RUNWIRE_URL', 'RUNWIRE_TOKEN', 'RUNWIRE_CLAUDE_PROGRAM']

/** They are not refused, since an MCP config may use them, and Kubernetes sets some for a service named runwire. */
export const unknownSettings = (environment: NodeJS.ProcessEnv) =>
  Object.keys(environment).filter(
    (name) => name.startsWith('RUNWIRE_') && !settingNames.includes(name) && !ofOtherCommands.includes(name),
  )

/** Reads every setting, and refuses all the bad ones by name. It never quotes a value, which may be a secret. */
export function readSettings(environment: NodeJS.ProcessEnv): Settings {
  // An empty variable counts as unset, as compose files and .env files leave them.
  const given = Object.fromEntries(settingNames.map((name) => [name, environment[name]?.trim() || undefined]))
  const parsed = variables.safeParse(given)
  const faults = (parsed.error?.issues ?? []).map(({ path, message }) => `${String(path[0])} ${message}.`)

  const limits = Object.entries(limitDefaults).map(([name, fallback]) => {
    const setting = limitSetting(name)
    const { data = fallback, error } = wholeNumber(1).optional().safeParse(given[setting])
    if (error) faults.push(`${setting} ${error.issues[0]?.message}.`)
    return [name, new Limit(setting, data)]
  })

  if (given.DATABASE_URL && !given.RUNWIRE_SECRET) {
    faults.push('RUNWIRE_SECRET is required with DATABASE_URL. Make one with: openssl rand -hex 32')
  }
  if (!given.DATABASE_URL && parsed.data && parsed.data.RUNWIRE_ROLE !== 'all') {
    faults.push('RUNWIRE_ROLE must be all without DATABASE_URL, since the embedded database serves one process.')
  }
  if (!parsed.data || faults.length > 0) throw new SetupError(faults.join('\n'))
  return { ...parsed.data, RUNWIRE_DATA_DIR: resolve(parsed.data.RUNWIRE_DATA_DIR), limits: Object.fromEntries(limits) }
}
