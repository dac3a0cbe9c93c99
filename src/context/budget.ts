import type { Effort, ModelFacts } from '../models/facts.js'
import { defaultMaxTokens, type ModelSettings, type Overflow } from '../models/provider.js'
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

/** Thinking counts against the output, so more effort needs more room. */
const roomByEffort: Partial<Record<Effort, number>> = { high: 64_000, xhigh: 128_000, max: 128_000 }

/** Where the model's own limit is not known, it is one that every model with such an effort takes. */
function usualAnswerTokens(effort: Effort | undefined, most: number | undefined): number {
  if (most) return Math.min(most, (effort && roomByEffort[effort]) || 32_000)
  return effort === 'xhigh' || effort === 'max' ? 64_000 : defaultMaxTokens
}

export function budgetFor(
  assignment: Assignment,
  model: string,
  facts: ModelFacts & { contextTokens: number },
): Budget {
  const {
    contextTokens = facts.contextTokens,
    maxTokens,
    temperature,
    thinking,
    effort,
  } = assignment.agent.runtimeConfig
  // An agent that raises the window does so for its own model.
  const window = model === assignment.model ? contextTokens : Math.min(contextTokens, facts.contextTokens)
  const answerTokens = Math.floor(
    maxTokens
      ? Math.min(maxTokens, window / 2, facts.maxOutputTokens ?? maxTokens)
      : Math.min(usualAnswerTokens(effort, facts.maxOutputTokens), window / 4),
  )
  const settings = {
    maxTokens: maxTokens && answerTokens,
    thinking: typeof thinking === 'number' && thinking >= answerTokens ? undefined : thinking,
    temperature,
    effort,
  }
  const tokens = Math.floor((window - answerTokens) * safety)
  const basis = `${model} ${tokens}`
  const learned = assignment.compaction?.basis === basis ? assignment.compaction.learnedBudget : null
  return { tokens: learned ?? tokens, settings, answerTokens, basis, learned: learned !== null }
}

/** The budget to keep to, now that the provider has refused a request that we estimated at `estimate`. */
export function budgetAfterRefusal({ answerTokens }: Budget, estimate: number, overflow: Overflow | undefined): number {
  const room = overflow && overflow.window - Math.min(answerTokens, overflow.window / 4)
  const share = overflow && room ? Math.min((room / (overflow.tokens ?? estimate)) * safety, 0.9) : 0.5
  return Math.max(smallestBudget, Math.floor(estimate * share))
}
