import type { JsonObject } from '../lib/json.js'
import type { Prompt } from '../models/provider.js'
import type { ContextOptions, ModelContext } from './build-context.js'
import { repair } from './repair.js'

/** What stays the same from call to call of one version with one model. */
export interface Setup extends Pick<Prompt, 'settings' | 'answerTokens' | 'webSearch'> {
  options: ContextOptions
}

/** What one call does without, after a refusal or as the task's last. */
export interface Omissions {
  unseal?: boolean
  forbidTools?: boolean
  dropSchema?: boolean
}

/** Gives the request, and the hash that its sealed blocks are bound to. */
export function promptOf(context: ModelContext, setup: Setup, omissions: Omissions, schema: JsonObject | null) {
  const { settings, answerTokens, webSearch, options } = setup
  const { system, tools } = context.preamble
  const { unseal = false, forbidTools = false, dropSchema } = omissions
  const preamble = JSON.stringify([options.images.model, settings, system, tools, ...(webSearch ? [webSearch] : [])])
  const { turns, prefix } = repair(context.exchanges, { preamble, summary: context.summary, unseal })
  const outputSchema = (!dropSchema && schema) || undefined
  const request: Prompt = { system, tools, forbidTools, turns, settings, answerTokens, outputSchema, webSearch }
  return { request, prefix }
}
