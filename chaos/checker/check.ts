import { checkCalls } from './calls.ts'
import { checkDrafts, checkFencing } from './runs.ts'
import { checkEvals, checkSteering } from './steering.ts'
import { checkLogs, checkStreams } from './streams.ts'
import { checkClosingMessages, checkConcurrency, checkEndings, checkKeys, checkOrder, checkOutcomes } from './tasks.ts'

function* checkSurroundings({ refusals, crashes, clientErrors }) {
  for (const refusal of refusals) yield ['valid requests', refusal]
  for (const crash of crashes) yield ['no crash', crash]
  for (const { operation, code, message } of clientErrors) {
    // A decision may be a repeat, or come after a cancel.
    const expected = code === 'UNAVAILABLE' || (code === 'CONFLICT' && operation === 'decideToolUse')
    if (!expected) yield ['explicable errors', `${operation} gave ${code}: ${message}`]
  }
}

const checks = [
  checkLogs,
  checkStreams,
  checkKeys,
  checkEndings,
  checkOrder,
  checkConcurrency,
  checkOutcomes,
  checkClosingMessages,
  checkDrafts,
  checkFencing,
  checkCalls,
  checkSteering,
  checkEvals,
  checkSurroundings,
]

/** Every way in which a history breaks a promise. It reads nothing but its argument. */
export const check = (history) => checks.flatMap((one) => [...one(history)]).map(([rule, detail]) => ({ rule, detail }))
