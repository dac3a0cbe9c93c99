import { cleanText, firstChars } from '../lib/text.js'
import type { Claim, Source } from '../models/citations.js'
import type { Prompt } from '../models/provider.js'
import { sentencesOf } from '../search/ranking.js'
import { termsOf } from '../search/terms.js'
import type { Citation } from '../sessions/messages/tables.js'

const [mostCitations, longestQuote, longestClaim] = [200, 1000, 1000]

/** All that the request lets the model cite. */
export const sourcesIn = ({ turns }: Prompt) =>
  new Map(
    turns.flatMap(({ parts }) =>
      parts.flatMap((part) => ('sources' in part && part.sources) || []).map((source) => [source.ref, source] as const),
    ),
  )

function sentenceStart(text: string, end: number): number {
  const sentence = sentencesOf(text.slice(Math.max(0, end - longestClaim), end)).findLast((one) => one.trim()) ?? ''
  return text.lastIndexOf(sentence, end - sentence.length) + sentence.length - sentence.trimStart().length
}

/** Splits and stems the passage once, however often it is cited. */
function quoterOf({ text }: Source): (claimed: string, given?: string) => string {
  let sentences: { text: string; terms: Set<string> }[] | undefined
  return (claimed, given = '') => {
    if (given.trim() && text.includes(given.trim())) return given.trim()
    sentences ??= sentencesOf(text).flatMap((one) =>
      one.trim() ? { text: one.trim(), terms: new Set(termsOf(one)) } : [],
    )
    const terms = [...new Set(termsOf(claimed))]
    const held = sentences.map((sentence) => terms.filter((term) => sentence.terms.has(term)).length)
    return sentences[held.indexOf(held.reduce((most, count) => Math.max(most, count), 0))]?.text ?? ''
  }
}

/** A claim that names nothing which the model was given is dropped. A quote is always in its passage. */
export function citationsOf(text: string, claims: readonly Claim[], sources: ReadonlyMap<string, Source>): Citation[] {
  const citations = new Map<string, Citation>()
  const quoters = new Map([...sources].map(([ref, source]) => [ref, quoterOf(source)]))
  for (const { ref = '', web, quote, ...span } of claims.slice(0, mostCitations)) {
    const end = Math.max(0, Math.min(span.end, text.length))
    const start = Math.max(0, Math.min(span.start ?? sentenceStart(text, end), end))
    const source = sources.get(ref)
    if (source) {
      const { title, url, page, key } = source
      const found = firstChars(quoters.get(ref)?.(text.slice(start, end), quote) ?? '', longestQuote)
      citations.set(`${ref} ${end}`, { title, url, page, docKey: key ?? undefined, quote: found, start, end })
    } else if (web && /^https?:\/\//i.test(web.url)) {
      const [url, title, found] = [web.url, web.title || web.url, quote ?? ''].map((one) =>
        cleanText(firstChars(one, 2000)),
      ) as [string, string, string]
      citations.set(`${url} ${end}`, { title, url, quote: found, start, end })
    }
  }
  return [...citations.values()]
}
