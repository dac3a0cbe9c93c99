import { stemmer } from 'stemmer'
import { cleanText, firstChars } from '../lib/text.js'

// Stored postings depend on what this file gives. A change to it needs a migration that indexes all documents again.

const [longestTerm, longestTag] = [64, 30]

/** Too common to tell documents apart. They are indexed only in titles and headings. */
export const stopWords = new Set(
  `a about an and are as at be been but by can could did do does for from had has have how i if in into is it its may
  me my of on or our should so such than that the their then there these they this those to was we were what when
  where which who why will with would you your`.split(/\s+/),
)

const unspaced = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`
const letters = String.raw`(?:(?![${unspaced}])[\p{L}\p{N}\p{M}]){1,200}`
const runs = new RegExp(`([${unspaced}]{1,1000})|${letters}(?:[._]${letters}){0,8}`, 'gu')
const humps = /(?<=\p{Ll}{2})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u

export const fold = (word: string) =>
  word
    .toLowerCase()
    .normalize('NFD')
    .replace(/[\u0300-\u036f\u064b-\u0652]/g, '')
    .slice(0, longestTerm)
    .toWellFormed()

/** `server.hmrPort` gives itself, `server`, `hmrport`, `hmr` and `port`. */
function wordsOf(run: string): string[] {
  const words = run.split(/[._]/)
  const parts = words.map((word) => word.split(humps)).filter((split) => split.length > 1)
  return [...(words.length > 1 ? [run] : []), ...words, ...parts.flat()]
}

/** A script without spaces gives each character and each pair of neighbours, which needs no dictionary. */
function gramsOf(run: string): string[] {
  const characters = [...run]
  return [...characters, ...characters.slice(1).map((second, index) => characters[index] + second)]
}

export const stemOf = (word: string) => (/^[a-z]+$/.test(word) ? stemmer(word) : word)

/** Makes a term of a word as it was written. */
export type Stemmer = (word: string) => string

export const english: Stemmer = (word) => stemOf(fold(word))

/** What a text is indexed and searched by, with repeats. */
export function termsBy(text: string, stemmer: Stemmer, keepStopWords = false): string[] {
  const terms: string[] = []
  for (const [run, unspacedRun] of text
    .normalize('NFKC')
    .replace(/['’]s\b/g, '')
    .matchAll(runs)) {
    if (unspacedRun) terms.push(...gramsOf(run))
    for (const word of unspacedRun ? [] : wordsOf(run)) {
      const plain = fold(word)
      if (!plain || (!keepStopWords && stopWords.has(plain))) continue
      terms.push(stemmer === english ? stemOf(plain) : stemmer(word) || plain)
    }
  }
  return terms
}

export const termsOf = (text: string, keepStopWords = false) => termsBy(text, english, keepStopWords)

/** A compound is also indexed so, which makes its last part a prefix to look for. */
export const backwards = (term: string) => `<${[...term].reverse().join('')}`

export function countTerms<Term>(terms: readonly Term[]): Map<Term, number> {
  const counts = new Map<Term, number>()
  for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1)
  return counts
}

export const asTag = (text: string) => firstChars(cleanText(text).trim().toLowerCase(), longestTag).trim()
