import { defaultMaxTokens, type ModelSettings } from '../models/provider.js'
import type { Assignment } from '../sessions/runs/open-run.js'

/** Estimates are not exact, and providers add a little of their own. */
const safety = 0.95
const smallestBudget = 500

export interface Budget {
  /** What a request may hold, by our estimate. */
  tokens: number
  /** The agent's settings, with the size of the answer brought within the window. */
  settings: ModelSettings
  answerTokens: number
  /** The model and its configured budget. What refusals have taught holds only while these stay the same. */
  basis: string
  /** `tokens` comes from a refusal, so it allows for the provider's way of counting already. */
  learned: boolean
}

export function budgetFor(assignment: Assignment, modelWindow: number): Budget {
  const {
    contextTokens: window = modelWindow,
    maxTokens,
    temperature,
    thinking,
    effort,
  } = assignment.agent.runtimeConfig
  const answerTokens = Math.floor(maxTokens ? Math.min(maxTokens, window / 2) : Math.min(defaultMaxTokens, window / 4))
  const settings = {
    maxTokens: maxTokens && answerTokens,
    thinking: typeof thinking === 'number' && thinking >= answerTokens ? undefined : thinking,
    temperature,
    effort,
  }
  const tokens = Math.floor((window - answerTokens) * safety)
  const basis = `${assignment.model} ${tokens}`
  const learned = assignment.compaction?.basis === basis ? assignment.compaction.learnedBudget : null
  return { tokens: learned ?? tokens, settings, answerTokens, basis, learned: learned !== null }
}

/** The budget to keep to, now that the provider has refused a request that we estimated at `estimate`. */
export function budgetAfterRefusal(
  { answerTokens }: Budget,
  estimate: number,
  overflow: { tokens: number; window: number } | undefined,
): number {
  const room = overflow && overflow.window - Math.min(answerTokens, overflow.window / 4)
  const share = overflow && room ? Math.min((room / overflow.tokens) * safety, 0.9) : 0.5
  return Math.max(smallestBudget, Math.floor(estimate * share))
}
