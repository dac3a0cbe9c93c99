import type { Answer } from '../../lib/outbound/exchange.js'
import { askedWaitSeconds } from '../../lib/outbound/outbound.js'

const [minute, hour] = [60, 3600]

/** The wait after each failed attempt. Together they come to three days. */
const waits = [5, minute, 5 * minute, 30 * minute, 2 * hour, 5 * hour, 10 * hour, 14 * hour, 20 * hour, 21 * hour]
const longestAskedWait = 24 * hour
const gone = 410

export interface Outcome {
  id: string
  attempts: number
  status: number | null
  /** Null if it was delivered. */
  error: string | null
  /** Seconds until the next attempt, if there is to be one. */
  wait: number | null
}

export function outcomeOf(delivery: { id: string; attempts: number }, answer: Answer): Outcome {
  const { status } = answer
  const attempt = { id: delivery.id, attempts: delivery.attempts + 1, status }
  if (status !== null && status >= 200 && status < 300) return { ...attempt, error: null, wait: null }
  const error = status === null ? answer.failure : `The receiver answered ${status}.`
  const wait = waits[delivery.attempts]
  if (wait === undefined || status === gone) return { ...attempt, error: `Given up. ${error}`, wait: null }
  const asked = Math.min(askedWaitSeconds(answer), longestAskedWait)
  return { ...attempt, error, wait: Math.max(wait, asked) * (1 + Math.random() / 10) }
}
