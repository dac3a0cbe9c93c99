import type { Usage } from './provider.js'

/** Servers send a count as a number, a string or null. */
export const countOf = (value: unknown) => (Number.isFinite(Number(value)) ? Math.max(0, Number(value)) : 0)

type Counts = Partial<Record<'input' | 'output' | 'total' | 'cacheRead' | 'cacheWrite', unknown>>

/** For counts whose input includes the cached tokens. Undefined if they count nothing. */
export function usageOf(counts: Counts): Usage | undefined {
  const [cacheReadTokens, cacheWriteTokens] = [countOf(counts.cacheRead), countOf(counts.cacheWrite)]
  const cached = cacheReadTokens + cacheWriteTokens
  // An input below its own cached part has been counted without it, as Anthropic does.
  const input = countOf(counts.input) + (countOf(counts.input) < cached ? cached : 0)
  // xAI and Gemini count reasoning in the total alone.
  const outputTokens = Math.max(countOf(counts.output), countOf(counts.total) - input)
  if (input + outputTokens === 0) return undefined
  return { inputTokens: input - cached, outputTokens, cacheReadTokens, cacheWriteTokens }
}
