import { z } from 'zod'
import { longestRunSeconds, longestWaitSeconds } from '../jobs/queues.js'
import { allowedToolRule, permissionModes } from '../lib/claude-permissions.js'
import { httpUrl, jsonObject, label, parseInput } from '../lib/input.js'
import { efforts } from '../models/facts.js'
import { defaultMaxTokens } from '../models/provider.js'
import type { RuntimeConfig } from './tables.js'

export const agentDefaults = {
  description: '',
  instructions: '',
  visibility: 'WORKSPACE',
  maxConcurrentTasks: 1,
  maxIterations: 25,
  timeoutSeconds: 3600,
  inputTimeoutSeconds: 604_800,
  writePolicy: 'ASK',
} as const

export const defaultTools = ['search_knowledge', 'read_knowledge', 'load_skill', 'view_frames', 'search_transcript']

export const visibility = z.enum(['WORKSPACE', 'PRIVATE'])

export const mostFallbacks = 5

const webSearch = z
  .strictObject({
    maxUses: z.int().min(1).max(100),
    allowedDomains: z.array(z.string().regex(z.regexes.domain)).min(1).max(100),
  })
  .partial()

const cloudConfig = z
  .strictObject({
    maxTokens: z.int().min(1).max(1_000_000),
    temperature: z.number().min(0).max(2),
    thinking: z.union([z.boolean(), z.int().min(1024)], 'must be true, false or a budget of at least 1024 tokens'),
    effort: z.enum(efforts),
    contextTokens: z.int().min(1000).max(100_000_000),
    historyMessages: z.int().min(1).max(1_000_000),
    knowledgeHits: z.int().min(0).max(20),
    chatOnlyFallback: z.boolean(),
    webSearch: z.union(
      [z.boolean(), webSearch],
      'must be true, false or such as {"maxUses": 3, "allowedDomains": ["example.com"]}',
    ),
  })
  .partial()
  .refine(({ thinking, maxTokens = defaultMaxTokens }) => typeof thinking !== 'number' || thinking < maxTokens, {
    path: ['thinking'],
    message: `a budget must be below maxTokens, which is ${defaultMaxTokens} unless set`,
  })

const localConfig = z
  .strictObject({
    permissionMode: z.enum(permissionModes),
    allowedTools: z
      .array(z.string().regex(allowedToolRule, 'must be a rule such as Read or Bash(git diff *)'))
      .max(200),
  })
  .partial()

/** Which settings there are depends on the runtime, which an update may change as well. */
export const parseRuntimeConfig = (runtimeId: string | null, runtimeConfig: unknown): RuntimeConfig =>
  parseInput(z.object({ runtimeConfig: runtimeId ? localConfig : cloudConfig }), { runtimeConfig }).runtimeConfig

/** For a list in which null means none. */
const clearable = <Item extends z.ZodType>(item: Item, most = 200) =>
  z
    .array(item)
    .max(most)
    .nullable()
    .transform((items) => items ?? [])

const toolPattern = z.string().regex(/^[\w*-]{1,128}$/, 'must be a tool name, in which * is a wildcard')
const writePolicy = z.enum(['DENY', 'ASK', 'ALLOW'])

const toolPolicy = z.strictObject({
  tools: toolPattern,
  policy: writePolicy,
  approver: z
    .enum(['REQUESTER', 'STAFF'])
    .nullish()
    .transform((approver) => approver ?? 'REQUESTER'),
})

/** The part of an agent's input that goes into a version. */
export const settingsInput = z.object({
  instructions: z.string(),
  model: label.nullish(),
  fallbackModels: clearable(label, mostFallbacks),
  runtimeConfig: jsonObject.nullable().transform((config) => config ?? {}),
  maxIterations: z.int().min(1).max(10_000),
  maxCostUsd: z.number().min(0).nullish(),
  timeoutSeconds: z.int().min(1).max(longestRunSeconds),
  inputTimeoutSeconds: z.int().min(1).max(longestWaitSeconds),
  tools: clearable(toolPattern),
  knowledgePrefixes: z.array(z.string().min(1).max(500)).max(200).nullish(),
  writePolicy,
  toolPolicies: clearable(toolPolicy),
})

export const agentFields = z.object({
  name: label,
  description: z.string().max(2000),
  avatarUrl: httpUrl.max(2000).nullish(),
  runtimeId: z.string().nullish(),
  visibility,
  maxConcurrentTasks: z.int().min(1).max(10_000),
  skillIds: clearable(z.string()),
})

export const newAgentInput = agentFields.extend({ workspaceId: z.string().optional() })
export const agentChangesInput = agentFields
  .extend({ paused: z.boolean(), ifUpdatedAt: z.date().nullable(), note: z.string().max(2000).nullable() })
  .partial()
