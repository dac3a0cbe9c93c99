import type { ModelOptions } from './options.js'

export const efforts = ['low', 'medium', 'high', 'xhigh', 'max'] as const
export type Effort = (typeof efforts)[number]

export type ThinkingType = 'adaptive' | 'enabled' | 'disabled' | 'between_tools'

/** What is known of a model. A field that is left out is not known. */
export interface ModelFacts extends ModelOptions {
  supportsSchemas?: boolean
  supportsWebSearch?: boolean
  supportsCitations?: boolean
  /** The values that Anthropic's `thinking.type` may have. */
  thinkingTypes?: ThinkingType[]
  efforts?: Effort[]
  /** It caches a prompt only up to a mark in the request, as Claude does. */
  needsCacheMarks?: boolean
  /** How the price library knows it. Its prices have tiers and dates, so they are worked out for each call. */
  listing?: { providerId: string; model: string }
}

/** For a window that nothing tells. A guess that is too high is put right by a refusal, and one that is too low never. */
export const guessedContextTokens = 128_000

/** Of each field, the last value that is known. */
export const mergeFacts = (...sources: (ModelFacts | undefined)[]): ModelFacts =>
  Object.fromEntries(sources.flatMap((facts) => Object.entries(facts ?? {})).filter(([, value]) => value != null))
