import { unique } from '../lib/collections.js'
import { badInput } from '../lib/errors.js'
import { stemmerOf } from './languages.js'
import { countTerms, termsBy } from './terms.js'

export const mostHits = 100
export const longestQuery = 2000
const [mostWords, mostTerms] = [64, 256]

/** Gives how many hits are wanted. */
export function checkSearch({ query, first }: { query: string; first?: number | null }): number {
  const count = first ?? 10
  if (count < 0 || count > mostHits) throw badInput('first', `must be from 0 to ${mostHits}`)
  if (query.length > longestQuery) throw badInput('query', `may be ${longestQuery} characters at most`)
  return count
}

/**
 * A query is too short to tell its language by, so each word is stemmed in all of these. The number is how often its
 * word was given. A query of stop words alone, such as "The Who", keeps them.
 */
export async function queryTerms(text: string, languages: readonly string[]): Promise<Map<string, number>> {
  const stemmers = unique(await Promise.all(languages.map(stemmerOf)))
  const keepsStopWords = termsBy(text, String).length === 0
  const weights = new Map<string, number>()
  for (const stemmer of stemmers) {
    for (const [term, count] of [...countTerms(termsBy(text, stemmer, keepsStopWords))].slice(0, mostWords))
      if (weights.size < mostTerms) weights.set(term, Math.max(count, weights.get(term) ?? 0))
  }
  return weights
}
