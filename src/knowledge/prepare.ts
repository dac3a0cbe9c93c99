import { baseOf, detectLanguage, hasCompounds, stemmerOf } from '../search/languages.js'
import { backwards, countTerms, type Stemmer, termsBy } from '../search/terms.js'
import { type Chunk, parseDocument } from './parse-document.js'
import type { Format } from './tables.js'

/** How often a word of the title or the heading is counted. */
const labelWeight = 2
/** A title is indexed again with each chunk. */
const mostLabelTerms = 40
/** A shorter stem is seldom a compound. */
const shortestCompound = 8

/** A reader does not see it, and it mostly repeats the link's words. */
const linkTarget = /\]\([^\s()]{1,500}\)/g

export interface IndexedChunk extends Chunk {
  length: number
  /** With spaces between, which no term holds. */
  terms: string
  counts: string
}

function indexChunk(chunk: Chunk, title: string, stemmer: Stemmer, compounds: boolean): IndexedChunk {
  const label = [title, chunk.heading ?? ''].flatMap((text) => termsBy(text, stemmer, true).slice(0, mostLabelTerms))
  const terms = [
    ...termsBy(chunk.text.replace(linkTarget, ']'), stemmer),
    ...Array.from({ length: labelWeight }, () => label).flat(),
  ].slice(0, 2 ** 15 - 1)
  const endings = compounds ? terms.filter((term) => term.length >= shortestCompound).map(backwards) : []
  const counts = countTerms([...terms, ...endings])
  return { ...chunk, length: terms.length, terms: [...counts.keys()].join(' '), counts: [...counts.values()].join(' ') }
}

export interface Text {
  key: string
  content: string
  format: Format
  language?: string
  tags?: string[]
}

/** Splits a document and finds its terms. It touches nothing, so that a long one can be done in a helper process. */
export async function prepareText({ key, content, format, language: given, tags }: Text) {
  const { chunks, ...described } = parseDocument(key, content, format, tags)
  const language = given ?? (await detectLanguage(content))
  const [stemmer, compounds] = [await stemmerOf(baseOf(language)), hasCompounds(baseOf(language))]
  return {
    ...described,
    language,
    chunks: chunks.map((chunk) => indexChunk(chunk, described.title, stemmer, compounds)),
  }
}
