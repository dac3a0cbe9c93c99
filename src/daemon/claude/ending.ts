import { limitDefaults } from '../../lib/limit.js'
import type { Totals } from '../directories/notes.js'
import type { Ending } from '../reporting/reporter.js'
import type { Result } from './stream-json.js'
import { cutText } from './tool-entries.js'
import { stopReasons } from './translator.js'

/** Both the cost and the tokens by model count from the start of Claude Code's session, sub-agents included. */
export function totalsOf({ total_cost_usd: costUsd, modelUsage }: Result): Totals | undefined {
  const models = Object.values(modelUsage ?? {})
  // A program that has crashed may give zeros, which say nothing of what was spent.
  if (!costUsd && models.length === 0) return undefined
  const sum = (field: keyof (typeof models)[number]) => models.reduce((total, model) => total + (model[field] ?? 0), 0)
  return {
    costUsd: costUsd ?? 0,
    inputTokens: sum('inputTokens'),
    outputTokens: sum('outputTokens'),
    cacheReadTokens: sum('cacheReadInputTokens'),
    cacheWriteTokens: sum('cacheCreationInputTokens'),
  }
}

/** A figure that has fallen shows that the count has started again, and then all of it is this run's. */
export function spentSince(earlier: Totals | undefined, now: Totals): Totals {
  const fields = Object.keys(now) as (keyof Totals)[]
  if (!earlier || fields.some((field) => now[field] < earlier[field])) return now
  const spent = { ...now }
  for (const field of fields) spent[field] -= earlier[field]
  return spent
}

export function endingOf({ subtype, is_error, result, errors, stop_reason }: Result): Ending {
  if (subtype === 'error_max_turns') return { stopReason: 'MAX_ITERATIONS' }
  if (subtype === 'error_max_budget_usd')
    return { error: 'The maxCostUsd that applies to the task is spent.', errorCode: 'BUDGET_EXCEEDED' }
  if (subtype !== 'success' || is_error)
    return { error: cutText(result || errors.join('\n') || `The agent program failed (${subtype}).`, 8000) }
  const stopReason = stopReasons.get(stop_reason)
  return {
    result: result && cutText(result, limitDefaults.messageBytes),
    stopReason: stopReason === 'TOOL_USE' ? undefined : stopReason,
  }
}
