import { dollars, duration, namesOf } from '../ui/format.js'
import type { AgentSettingsFragment } from './agents.generated.js'
import { linesOf } from './tool-policies.js'
import type { VersionFragment, WholeVersionFragment } from './versions.generated.js'

export const writePolicies = { ASK: 'Ask before each call', ALLOW: 'Allow without asking', DENY: 'Deny' }

/** Texts by the names that a person knows them by. */
export type Words = Record<string, string | undefined>

/** What a version holds, less its instructions and the text of its skills. */
export const settingsInWords = (of: AgentSettingsFragment | VersionFragment): Words => ({
  Model: of.model ?? 'Default',
  'Fallback models': of.fallbackModels?.join(', ') || 'None',
  Tools: of.tools?.join(', ') || 'None',
  Skills: namesOf(of.skills ?? []),
  'Write policy': of.writePolicy ? writePolicies[of.writePolicy] : undefined,
  Exceptions: linesOf(of.toolPolicies).join(', ') || 'None',
  Documents: of.knowledgePrefixes ? of.knowledgePrefixes.join(', ') || 'None' : 'All',
  'Runtime settings': Object.keys(of.runtimeConfig ?? {}).length > 0 ? JSON.stringify(of.runtimeConfig) : 'None',
  'Model calls per task': String(of.maxIterations),
  'Cost per task': of.maxCostUsd === null ? 'No limit' : dollars(of.maxCostUsd),
  'Time per task': duration(of.timeoutSeconds),
  'Wait for input': duration(of.inputTimeoutSeconds),
})

export const versionInWords = (version: VersionFragment): Words => ({
  Instructions: version.instructions,
  ...settingsInWords(version),
})

export const skillsInWords = (skills: WholeVersionFragment['skills']): Words =>
  Object.fromEntries(
    skills.flatMap(({ name, description, content, files }) => [
      [`${name}/SKILL.md`, `${description}\n\n${content}`],
      ...files.map((file) => [`${name}/${file.path}`, file.content]),
    ]),
  )

export const namesThatDiffer = (before: Words, after: Words) =>
  Object.keys({ ...after, ...before }).filter((name) => before[name] !== after[name])
