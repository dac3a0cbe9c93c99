import { matchesWildcard } from '../lib/text.js'
import type { Check } from './tables.js'

export interface Answered {
  answer: string
  /** `ran` is false for a call that was refused, as for bad arguments. */
  calls: { name: string; ran: boolean }[]
}

const folded = (text: string) => text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ')

function failureOf(
  { contains, lacks, callsTool, avoidsTool }: Check,
  { answer, calls }: Answered,
): string | false | undefined {
  const has = (text: string) => folded(answer).includes(folded(text))
  const named = (pattern: string) => calls.filter(({ name }) => matchesWildcard(pattern, name))
  if (contains) return !has(contains) && `The answer does not contain "${contains}".`
  if (lacks) return has(lacks) && `The answer contains "${lacks}".`
  if (callsTool) return !named(callsTool).some(({ ran }) => ran) && `The agent did not call ${callsTool}.`
  return avoidsTool && named(avoidsTool).length > 0 && `The agent called ${avoidsTool}.`
}

/** Why each failed check failed. Rubrics are the judge's. */
export const failuresOf = (checks: readonly Check[], answered: Answered) =>
  checks.flatMap((check) => failureOf(check, answered) || [])

export const rubricsOf = (checks: readonly Check[]) => checks.flatMap(({ rubric }) => rubric ?? [])
