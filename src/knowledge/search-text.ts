// Runs in a helper process.
import { queryTerms } from '../search/query.js'
import { b, k1, rarityOf } from '../search/ranking.js'
import { prepareText, type Text } from './prepare.js'

const hitCount = 5

/** The best chunks of one text that is in no index. */
export async function searchText({ query, ...text }: Text & { query: string }) {
  const { chunks, language } = await prepareText(text)
  const asked = [...(await queryTerms(query, [language])).keys()]
  const held = chunks.map((chunk) => {
    const [terms, counts] = [chunk.terms.split(' '), chunk.counts.split(' ')]
    return asked.map((term) => Number(counts[terms.indexOf(term)] ?? 0))
  })
  const rarities = asked.map((_term, at) => rarityOf(held.filter((counts) => counts[at]).length, chunks.length))
  const usualLength = chunks.reduce((sum, { length }) => sum + length, 0) / chunks.length
  return chunks
    .map(({ heading, text, page, length }, index) => {
      const damping = k1 * (1 - b + (b * length) / usualLength)
      const score = (held[index] ?? []).reduce(
        (sum, count, at) => sum + ((rarities[at] ?? 0) * count) / (count + damping),
        0,
      )
      return { score, hit: { heading, text, page } }
    })
    .filter(({ score }) => score > 0)
    .sort((one, other) => other.score - one.score)
    .slice(0, hitCount)
    .map(({ hit }) => hit)
}
