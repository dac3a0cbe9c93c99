import { sql } from 'kysely'
import type { Executor } from '../db/executor.js'
import { firstChars } from '../lib/text.js'
import { english, fold, type Stemmer, stopWords } from './terms.js'

// Stored terms depend on the stemmers, so their packages are pinned.

/** By ISO 639-1: the stemmer's name, and the code that the detector gives. */
const languages: Record<string, [stemmer: string, detected: string]> = {
  ar: ['arabic', 'arb'],
  bg: ['bulgarian', 'bul'],
  ca: ['catalan', 'cat'],
  cs: ['czech', 'ces'],
  da: ['danish', 'dan'],
  de: ['german', 'deu'],
  el: ['greek', 'ell'],
  es: ['spanish', 'spa'],
  eu: ['basque', ''],
  fi: ['finnish', 'fin'],
  fr: ['french', 'fra'],
  ga: ['irish', ''],
  hi: ['indian', 'hin'],
  hu: ['hungarian', 'hun'],
  hy: ['armenian', 'hye'],
  id: ['indonesian', 'ind'],
  it: ['italian', 'ita'],
  lt: ['lithuanian', 'lit'],
  ne: ['nepali', 'npi'],
  nl: ['dutch', 'nld'],
  no: ['norwegian', 'nob'],
  pt: ['portuguese', 'por'],
  ro: ['romanian', 'ron'],
  ru: ['russian', 'rus'],
  sr: ['serbian', 'srp'],
  sv: ['swedish', 'swe'],
  ta: ['tamil', 'tam'],
  tr: ['turkish', 'tur'],
  uk: ['ukrainian', 'ukr'],
}

/** These are detected, and need no stemmer or have none. */
const unstemmed = { eng: 'en', cmn: 'zh', jpn: 'ja', kor: 'ko', tha: 'th', vie: 'vi', pol: 'pl', heb: 'he', pes: 'fa' }
const byDetected = new Map([
  ...Object.entries(unstemmed),
  ...Object.entries(languages).map(([code, [, name]]) => [name, code] as const),
])

/** They write "notice period" as one word. */
const compounding = new Set(['da', 'de', 'fi', 'hu', 'nl', 'no', 'sv'])

/** The language whose stemmer serves a BCP 47 tag. */
export const baseOf = (tag: string) =>
  tag
    .toLowerCase()
    .replace(/-.*/, '')
    .replace(/^n[bn]$/, 'no')

export const hasStemmer = (language: string) => Object.hasOwn(languages, language)
export const hasCompounds = (language: string) => compounding.has(language)

const loaded = new Map<string, Promise<Stemmer>>()

async function load(name: string): Promise<Stemmer> {
  const stem: Stemmer = ['catalan', 'czech', 'basque'].includes(name)
    ? (await import('snowball-stemmers')).default.newStemmer(name).stem
    : (await import(`@orama/stemmers/${name}`)).stemmer
  return (word) => fold(stem(word.toLowerCase()) || word).replaceAll('ß', 'ss')
}

/** A language that has none is treated as English, which leaves other scripts' words as they are. */
export async function stemmerOf(language: string): Promise<Stemmer> {
  const name = hasStemmer(language) && languages[language]?.[0]
  if (!name) return english
  if (!loaded.has(name)) loaded.set(name, load(name))
  return loaded.get(name) as Promise<Stemmer>
}

const plainlyEnglish = new Set(
  [...stopWords]
    .filter((word) => word.length > 2 && !['was', 'will', 'had', 'for'].includes(word))
    .concat('of', 'to', 'it'),
)

/** Empty where the text is too short to tell. A wrong guess costs only the inflections, since a query tries every stemmer in use. */
export async function detectLanguage(text: string): Promise<string> {
  const sample = firstChars(text.length > 6000 ? text.slice(1000, 7000) : text, 3000)
  const words = sample.toLowerCase().match(/\p{L}+/gu) ?? []
  if (words.filter((word) => plainlyEnglish.has(word)).length > words.length * 0.1) return 'en'
  if (words.join(' ').length < 25) return ''
  const ranked = (await import('franc')).francAll(sample, { only: [...byDetected.keys()] })
  // A short line of English is often taken for another language, which would then be tried for every query.
  const mayBeEnglish = sample.length < 200 && ranked.some(([name, score]) => name === 'eng' && score > 0.7)
  return mayBeEnglish ? '' : (byDetected.get(ranked[0]?.[0] ?? '') ?? '')
}

export const noteLanguages = (uses: readonly { workspaceId: string; language: string }[]) => {
  const stemmed = uses.filter(({ language }) => hasStemmer(language))
  return sql`
    insert into search_languages
    select distinct id, language from unnest(${stemmed.map((use) => use.workspaceId)}::text[], ${stemmed.map((use) => use.language)}::text[])
      as given(id, language) join workspaces using (id)
    order by 1, 2 on conflict do nothing`
}

/** English, and all that the workspace's documents and messages were indexed in. */
export async function readLanguages(db: Executor, workspaceId: string): Promise<string[]> {
  const rows = await db.all(
    sql<{ language: string }>`select language from search_languages where workspace_id = ${workspaceId}`,
  )
  return ['en', ...rows.map(({ language }) => language)]
}
