import { setImmediate as nextTurn } from 'node:timers/promises'
import type { KnowledgeCore } from '../knowledge/core.js'
import { firstChars } from '../lib/text.js'
import { readLanguages, stemmerOf } from '../search/languages.js'
import { longestQuery, queryTerms } from '../search/query.js'
import { fuse, rarityOf } from '../search/ranking.js'
import { termsBy } from '../search/terms.js'
import { memoriesOf, type Owner } from './memories.js'
import type { Memory } from './tables.js'
import { nearest } from './vectors.js'

const mostGiven = 30

/** The ids of the memories for a message: all of a few, or else those that bear on it most, and then the newest. */
export async function chooseMemories(
  { db, meaning }: KnowledgeCore,
  owner: Owner,
  all: readonly Memory[],
  text: string,
) {
  const newest = all.toSorted((a, b) => +b.updatedAt - +a.updatedAt).map(({ id }) => id)
  if (all.length <= mostGiven) return newest
  const asked = firstChars(text, longestQuery)
  const languages = await readLanguages(db, owner.workspaceId)
  const [terms, stemmers] = [await queryTerms(asked, languages), await Promise.all(languages.map(stemmerOf))]
  const held: Set<string>[] = []
  for (const memory of all) {
    held.push(new Set(stemmers.flatMap((stemmer) => termsBy(memory.text, stemmer))))
    await nextTurn()
  }
  const rarities = [...terms.keys()].map(
    (term) => [term, rarityOf(held.filter((own) => own.has(term)).length, all.length)] as const,
  )
  const byWords = all
    .map(({ id }, index) => ({
      id,
      score: rarities.reduce((sum, [term, rarity]) => sum + (held[index]?.has(term) ? rarity : 0), 0),
    }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
  const vector = await meaning?.embedQuery(owner.workspaceId, asked)
  const embedded = memoriesOf(owner)
    .select('vector')
    .where('embeddedWith', '=', meaning?.embedder.id ?? '')
  const byMeaning = vector ? nearest(vector, await db.all(embedded)) : []
  const best = fuse([byWords, byMeaning], ({ id }) => id).slice(0, (mostGiven * 2) / 3)
  return [...new Set([...best.map(({ id }) => id), ...newest])].slice(0, mostGiven)
}
