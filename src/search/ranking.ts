import { firstChars } from '../lib/text.js'
import { termsOf } from './terms.js'

/** BM25's constants. */
export const [k1, b] = [1.2, 0.75]
/** The constant of reciprocal rank fusion. */
const rankOffset = 60
const excerptLength = 400

export const rarityOf = (holders: number, size: number) => Math.log((size + 1) / (holders + 0.5))

/** Merges rankings. Of the matches with one key, that of the list which ranks it best stands, and of the earlier list on a tie. */
export function fuse<Match extends { score: number }>(lists: Match[][], keyOf: (match: Match) => unknown): Match[] {
  const fused = new Map<unknown, Match & { rank: number }>()
  for (const list of lists) {
    list.forEach((match, rank) => {
      const before = fused.get(keyOf(match))
      const score = (before?.score ?? 0) + 1 / (rankOffset + rank + 1)
      fused.set(keyOf(match), before && before.rank <= rank ? { ...before, score } : { ...match, rank, score })
    })
  }
  return [...fused.values()].sort((one, other) => other.score - one.score)
}

/** Joined, they are the text again. */
export const sentencesOf = (text: string) => text.split(/(?<=[.?!]\s|[。？！\n])/)

/** The index of the sentence that holds the most of the terms. */
function bestOf(sentences: readonly string[], terms: { has(term: string): boolean }): number {
  const held = sentences.map((sentence) => new Set(termsOf(sentence).filter((term) => terms.has(term))).size)
  return held.indexOf(held.reduce((most, count) => Math.max(most, count), 0))
}

/** From the sentence that holds the most of the query's terms. */
export function excerptOf(text: string, terms: ReadonlyMap<string, number>): string {
  const sentences = sentencesOf(text)
  const rest = text.length <= excerptLength ? text : sentences.slice(bestOf(sentences, terms)).join('')
  const excerpt = firstChars(rest, excerptLength)
  return excerpt.length < rest.length ? `${excerpt.trim()}…` : excerpt.trim()
}
