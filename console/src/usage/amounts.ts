import type { AmountsFragment, UsageQuery } from './usage.generated.js'

export type UsageRow = UsageQuery['usage'][number]

export const cost = (usage: AmountsFragment) => usage.costUsd ?? 0
const cached = (usage: AmountsFragment) => usage.cacheReadTokens + usage.cacheWriteTokens
export const tokens = (usage: AmountsFragment) => usage.inputTokens + usage.outputTokens + cached(usage)

export const tokenKinds: [string, typeof tokens][] = [
  ['Input', (usage) => usage.inputTokens],
  ['Output', (usage) => usage.outputTokens],
  ['Cache', cached],
]
