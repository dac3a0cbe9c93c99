import { jsonIn, numberIn, optionalIn, textIn } from '../ui/form-values.js'
import type { Visibility, WritePolicy } from './agents.generated.js'
import { patternsIn } from './tool-patterns.js'
import { policiesIn } from './tool-policies.js'

export const limits = [
  { name: 'maxConcurrentTasks', label: 'Tasks at once', initial: 1, max: 10_000 },
  { name: 'maxIterations', label: 'Model calls per task', initial: 25, max: 10_000 },
  { name: 'timeoutSeconds', label: 'Time per task, in seconds', initial: 3600, max: 7 * 86_400 },
  { name: 'inputTimeoutSeconds', label: 'Wait for input, in seconds', initial: 604_800, max: 180 * 86_400 },
] as const

export const initialTools = ['search_knowledge', 'read_knowledge', 'load_skill', 'view_frames', 'search_transcript']

function prefixesIn(text: string): string[] | null {
  const prefixes = text.split('\n').flatMap((line) => line.trim() || [])
  return prefixes.length > 0 ? prefixes : null
}

/** What the form says, as `createAgent` and `updateAgent` take it. */
export const agentInputOf = (form: FormData) => ({
  name: textIn(form, 'name'),
  description: textIn(form, 'description'),
  instructions: textIn(form, 'instructions'),
  model: optionalIn(form, form.has('model') ? 'model' : 'listedModel'),
  fallbackModels: [...new Set(patternsIn(textIn(form, 'fallbackModels')))],
  runtimeId: optionalIn(form, 'runtimeId'),
  runtimeConfig: jsonIn(form, 'runtimeConfig'),
  tools: [...new Set(patternsIn(textIn(form, 'tools')))],
  knowledgePrefixes: prefixesIn(textIn(form, 'knowledgePrefixes')),
  skillIds: form.getAll('skillIds').map(String),
  writePolicy: textIn(form, 'writePolicy') as WritePolicy,
  toolPolicies: policiesIn(textIn(form, 'toolPolicies')),
  visibility: textIn(form, 'visibility') as Visibility,
  maxCostUsd: numberIn(form, 'maxCostUsd'),
  ...Object.fromEntries(limits.map(({ name }) => [name, numberIn(form, name)])),
})
