// What the files of a project hold. The server's own checks are reused, so a file is refused before the server sees it.

import { z } from 'zod'
import { agentDefaults, agentFields, defaultTools, settingsInput } from '../../catalog/agent-input.js'
import type { SkillRevision } from '../../catalog/skill-reads.js'
import type { AgentSettings } from '../../catalog/tables.js'
import { caseFields } from '../../evals/case-input.js'
import { knowledgeFileInput } from '../../knowledge/load.js'
import type { TextFile } from '../../lib/file-path.js'
import { filledText, label } from '../../lib/input.js'
import { canonicalJson } from '../../lib/json.js'
import { limitDefaults } from '../../lib/limit.js'
import { newToolInput } from '../../tools/http/http-tools.js'
import type { Entry } from '../folder.js'
import type { Located } from './faults.js'

const trigger = z.strictObject({
  name: label,
  prompt: filledText,
  /** Without one, it is fired by its URL. */
  cron: label.optional(),
  timezone: label.optional(),
  enabled: z.boolean().default(true),
})

export const agentShape = z
  .strictObject({
    ...agentFields.omit({ runtimeId: true, skillIds: true }).shape,
    ...settingsInput.shape,
    /** A LOCAL runtime's name. */
    runtime: label,
    paused: z.boolean(),
    skills: z.array(z.string()).max(200),
    triggers: z.array(trigger).max(limitDefaults.agentTriggers),
  })
  .partial()

/** What a version holds where its file is silent. */
export const versionDefaults: AgentSettings = {
  instructions: '',
  model: null,
  fallbackModels: [],
  runtimeConfig: {},
  tools: defaultTools,
  knowledgePrefixes: null,
  writePolicy: agentDefaults.writePolicy,
  toolPolicies: [],
  maxIterations: agentDefaults.maxIterations,
  maxCostUsd: null,
  timeoutSeconds: agentDefaults.timeoutSeconds,
  inputTimeoutSeconds: agentDefaults.inputTimeoutSeconds,
}

export const profileDefaults = {
  description: '',
  avatarUrl: null as string | null,
  visibility: agentDefaults.visibility as z.output<typeof agentFields>['visibility'],
  maxConcurrentTasks: agentDefaults.maxConcurrentTasks as number,
}

export const toolShape = z
  .strictObject({ ...newToolInput.omit({ workspaceId: true }).shape, url: z.string() })
  .partial({ name: true, readOnly: true, idempotent: true, timeoutSeconds: true })

const evalCase = z.strictObject(caseFields.shape).partial({ conversation: true })
export const casesShape = z.strictObject({
  agent: label.optional(),
  cases: z.array(evalCase).max(limitDefaults.agentEvalCases),
})

/** `knowledge.yaml`: by the path of a file in `knowledge/`. */
export const labelsShape = z.record(
  z.string(),
  z.strictObject(knowledgeFileInput.omit({ fileId: true }).shape).partial(),
)

export type TriggerFile = z.output<typeof trigger>
export type CaseFile = Located<z.output<typeof evalCase> & { agent: string }>
export type ToolFile = Located<Required<z.output<typeof toolShape>>>
export type AgentFile = Located<
  Pick<z.output<typeof agentShape>, 'runtime' | 'paused'> & {
    name: string
    profile: typeof profileDefaults
    settings: AgentSettings
    skills: string[]
    triggers: TriggerFile[]
  }
>
export type SkillFile = Located<SkillRevision & { folder: TextFile[] }>
export type DocFile = Located<
  z.output<typeof labelsShape>[string] & {
    key: string
    entry: Entry
    /** It is sent as a file, which the server reads and keeps. Otherwise it is sent as text. */
    isUpload: boolean
    sha256: string
  }
>

/** The fields of `given` that `like` has, and `like`'s own where they are not given. */
export const picked = <Like extends object>(like: Like, given: object): Like => ({
  ...like,
  ...Object.fromEntries(
    Object.entries(given).filter(([name, value]) => Object.hasOwn(like, name) && value !== undefined),
  ),
})

/** The fields of `wanted` that are otherwise in `stored`. */
export const differing = <Wanted extends object>(wanted: Wanted, stored: object): Partial<Wanted> =>
  Object.fromEntries(
    Object.entries(wanted).filter(
      ([name, value]) => value !== undefined && canonicalJson(value) !== canonicalJson(Reflect.get(stored, name)),
    ),
  ) as Partial<Wanted>
