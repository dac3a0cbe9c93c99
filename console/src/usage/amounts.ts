import { dollars, inFull } from '../ui/format.js'
import type { AmountsFragment, UsageQuery } from './usage.generated.js'

export type UsageRow = UsageQuery['usage'][number]

type Cost = Pick<AmountsFragment, 'knownCostUsd' | 'unpricedCalls'>

export const cost = (usage: Cost) => usage.knownCostUsd

export const tokenKinds: [string, (usage: AmountsFragment) => number][] = [
  ['Input', (usage) => usage.inputTokens],
  ['Output', (usage) => usage.outputTokens],
  ['Cache read', (usage) => usage.cacheReadTokens],
  ['Cache write', (usage) => usage.cacheWriteTokens],
]

export const tokens = (usage: AmountsFragment) => tokenKinds.reduce((sum, [, of]) => sum + of(usage), 0)

export const sumOf = <Usage>(rows: { usage: Usage }[], of: (usage: Usage) => number) =>
  rows.reduce((sum, { usage }) => sum + of(usage), 0)

/** To a millionth. */
export const exactDollars = new Intl.NumberFormat('en', {
  style: 'currency',
  currency: 'USD',
  maximumFractionDigits: 6,
}).format

export const unpriced = (calls: number) => `${inFull(calls)} ${calls === 1 ? 'call' : 'calls'} with no known price`

export const costInWords = ({ knownCostUsd, unpricedCalls }: Cost) =>
  exactDollars(knownCostUsd) + (unpricedCalls > 0 ? `, and ${unpriced(unpricedCalls)}` : '')

export function costInBrief({ knownCostUsd, unpricedCalls }: Cost): string {
  if (unpricedCalls === 0) return dollars(knownCostUsd)
  return knownCostUsd > 0 ? `${dollars(knownCostUsd)} or more` : 'Unknown'
}
