import { unique } from '../../lib/collections.js'
import { kindOf } from '../../lib/ids.js'
import { firstChars } from '../../lib/text.js'
import { stemOf, termsOf } from '../../search/terms.js'
import type { Task } from '../tables.js'

// Tasks and queries as Postgres's tsvector and tsquery. Its own parser is not used: that follows the database's locale,
// and does not split Chinese. A change to what is stored needs a migration that sets the backlog again.

/** Of a prompt, and of a result. */
export const searchedChars = 20_000
export const mostQueryWords = 32
/** Postgres keeps no more for one term. */
const mostPositions = 255
/** More than any id or issue key has, and within Postgres's 2 KB for a term. */
const longestKey = 500

const quoted = (term: string) => `'${term.replace(/['\\]/g, '$&$&')}'`

// No word begins with one of these marks.
const workspaceTerm = (id: string) => `@${id}`
const keyTerm = (key: string) => `=${key.toLowerCase()}`

/** As in `order #17` and `ORD-1234`. Each half may be in thousands of tasks, so the two together are a term. */
const numberedTerms = (words: readonly string[]) =>
  words.flatMap((word, index) => (index > 0 && /^\d+$/.test(word) ? `#${words[index - 1]} ${word}` : []))

/** Normalising can make a text many times longer, so it is cut afterwards. */
const wordsOf = (text: string) => termsOf(firstChars(text.normalize('NFKC'), searchedChars), true, (word) => word)

/** A word is stored by its stem, and as it was written too, since the start of a word may be longer than its stem. */
export function vectorOf(task: Pick<Task, 'id' | 'workspaceId' | 'issueKey' | 'prompt' | 'result'>): string {
  const { id, workspaceId, issueKey, prompt, result } = task
  const bare = new Set([workspaceTerm(workspaceId), keyTerm(id), ...(issueKey ? [keyTerm(issueKey)] : [])])
  const placesByWord = new Map<string, string[]>()
  let position = 0
  for (const [text, weight] of [
    [issueKey, 'A'],
    [prompt, 'A'],
    [result, ''],
  ]) {
    const words = wordsOf(text ?? '')
    for (const term of numberedTerms(words)) bare.add(term)
    for (const word of words) {
      const places = placesByWord.get(word) ?? []
      placesByWord.set(word, places)
      position++
      if (places.length < mostPositions) places.push(`${position}${weight}`)
    }
    position++
  }
  const placed = [...placesByWord].flatMap(([word, places]) =>
    unique([word, stemOf(word)]).map((term) => `${quoted(term)}:${places.join()}`),
  )
  return [...[...bare].map(quoted), ...placed].join(' ')
}

export interface TaskQuery {
  /** The kinds of match, best first. No task matches two. */
  tiers: string[]
  /** What makes a match better than others of its kind: the words side by side, and the words in the prompt. */
  phrase: string
  inPrompt: string
}

export function parseTaskQuery(workspaceId: string, text: string): TaskQuery {
  const typed = text.trim().toLowerCase()
  // A name such as `server.hmrPort` is asked for by its parts, which any spelling of it has.
  const words = wordsOf(typed.replace(/[._]/g, ' ')).slice(0, mostQueryWords)
  const stems = words.map((word) => quoted(stemOf(word)))
  const key = quoted(keyTerm(firstChars(typed, longestKey)))
  const numbered = numberedTerms(words).map(quoted)
  const begun = [...stems.slice(0, -1), ...words.slice(-1).map((word) => `${quoted(word)}:*`)]
  const kinds = [
    [key],
    kindOf(typed) === 'task' ? [`${key}:*`] : [],
    numbered.length > 0 ? [...stems, ...numbered] : [],
    stems,
    begun,
  ]
    .filter((terms) => terms.length > 0)
    .map((terms) => `(${unique(terms).join(' & ')})`)
  return {
    tiers: kinds.map((kind, index) =>
      [quoted(workspaceTerm(workspaceId)), kind, ...kinds.slice(0, index).map((better) => `!${better}`)].join(' & '),
    ),
    phrase: stems.join(' <-> ') || key,
    inPrompt: stems.map((stem) => `${stem}:A`).join(' & ') || key,
  }
}
