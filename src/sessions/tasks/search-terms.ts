import type { Visibility } from '../../access/tables.js'
import { unique } from '../../lib/collections.js'
import { kindOf } from '../../lib/ids.js'
import { firstChars } from '../../lib/text.js'
import { fold, stemOf, termsBy } from '../../search/terms.js'
import type { Task, TaskStatus } from '../tables.js'

// Tasks and queries as Postgres's tsvector and tsquery. Its own parser is not used: that follows the database's locale,
// and does not split Chinese. A change to what is stored needs a migration that sets the backlog again.

/** Of a prompt, and of a result. */
export const searchedChars = 20_000
export const mostQueryWords = 32
/** Postgres keeps no more for one term. */
const mostPositions = 255
/** More than any id or issue key has, and within Postgres's 2 KB for a term. */
const longestKey = 450

const quoted = (term: string) => `'${term.replace(/['\\]/g, '$&$&')}'`

// No word begins with one of these marks.
const keyTerm = (key: string) => `=${key.toLowerCase()}`
const scopeTerm = (kind: 'workspace' | 'agent' | 'owner' | 'shared' | 'ended', value: string | null) =>
  `@${kind} ${value}`

/** A letter begins too many words for a search to gather them all. */
const initialTerm = (word: string) => word.match(/^[\p{Ll}\p{N}]/u)?.[0].replace(/^/, '^')

/** The minute in base 4, so that each digit dropped from its end gives a period four times as long. */
const minuteOf = (time: Date) => Math.floor(time.getTime() / 60_000)
const periodTerm = (workspaceId: string, period: number, dropped: number) =>
  `~${workspaceId} ${period.toString(4).padStart(14 - dropped, '0')}`

const anyOfTerms = (terms: readonly string[]) => `(${terms.map(quoted).join(' | ')})`

/** As in `order #17` and `ORD-1234`. Each half may be in thousands of tasks, so the two together are a term. */
const numberedTerms = (words: readonly string[]) =>
  words.flatMap((word, index) => (index > 0 && /^\d+$/.test(word) ? `#${words[index - 1]} ${word}` : []))

/** Normalising can make a text many times longer, so it is cut afterwards. */
const wordsOf = (text: string) => termsBy(firstChars(text.normalize('NFKC'), searchedChars), fold, true)

export interface IndexedTask
  extends Pick<Task, 'id' | 'workspaceId' | 'agentId' | 'issueKey' | 'prompt' | 'result' | 'createdAt'> {
  /** These two are its session's. */
  ownerId: string | null
  visibility: Visibility
  endedAs: TaskStatus | null
}

/** A word is stored by its stem, and as it was written too, since the start of a word may be longer than its stem. */
export function vectorOf(task: IndexedTask): string {
  const { id, workspaceId, agentId, issueKey, prompt, result } = task
  const bare = new Set([
    keyTerm(id),
    keyTerm(issueKey ?? id),
    periodTerm(workspaceId, minuteOf(task.createdAt), 0),
    scopeTerm('workspace', workspaceId),
    scopeTerm('agent', agentId),
    scopeTerm('owner', task.ownerId),
    scopeTerm('ended', task.endedAs),
    ...(task.visibility === 'WORKSPACE' ? [scopeTerm('shared', workspaceId), scopeTerm('shared', agentId)] : []),
  ])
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
  for (const initial of [...placesByWord.keys()].map(initialTerm)) if (initial) bare.add(initial)
  const placed = [...placesByWord].flatMap(([word, places]) =>
    unique([word, stemOf(word)]).map((term) => `${quoted(term)}:${places.join()}`),
  )
  return [...[...bare].map(quoted), ...placed].join(' ')
}

function beginning(word: string): string {
  const initial = initialTerm(word)
  return initial === `^${word}` ? quoted(initial) : `${quoted(word)}:*`
}

export interface TaskQuery {
  /** The kinds of match, best first. No task matches two. */
  tiers: string[]
  /** What makes a match better than others of its kind: the words side by side, and the words in the prompt. */
  phrase: string
  inPrompt: string
}

export function parseTaskQuery(text: string): TaskQuery {
  const typed = text.trim().toLowerCase()
  // A name such as `server.hmrPort` is asked for by its parts, which any spelling of it has.
  const words = wordsOf(typed.replace(/[._]/g, ' ')).slice(0, mostQueryWords)
  const stems = words.map((word) => quoted(stemOf(word)))
  const key = quoted(keyTerm(firstChars(typed, longestKey)))
  const numbered = numberedTerms(words).map(quoted)
  const begun = [...stems.slice(0, -1), ...words.slice(-1).map(beginning)]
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
    tiers: kinds.map((kind, index) => [kind, ...kinds.slice(0, index).map((better) => `!${better}`)].join(' & ')),
    phrase: stems.join(' <-> ') || key,
    inPrompt: stems.map((stem) => `${stem}:A`).join(' & ') || key,
  }
}

export interface Scope {
  workspaceId: string
  agentId?: string | null
  /** Null stands for the unfinished. */
  endedAs?: readonly (TaskStatus | null)[]
  /** Only this user's sessions, and the shared ones of these agents or this workspace. */
  seenBy?: { ownerId: string; sharedIn: readonly string[] }
}

export function scopeQuery({ workspaceId, agentId, endedAs, seenBy }: Scope): string {
  return [
    [scopeTerm('workspace', workspaceId)],
    agentId != null && [scopeTerm('agent', firstChars(agentId, longestKey))],
    endedAs?.map((status) => scopeTerm('ended', status)),
    seenBy && [scopeTerm('owner', seenBy.ownerId), ...seenBy.sharedIn.map((id) => scopeTerm('shared', id))],
  ]
    .flatMap((terms) => (terms ? anyOfTerms(terms) : []))
    .join(' & ')
}

/** The workspace's tasks between these times, rounded outwards to eight periods at most. */
export function periodQuery(workspaceId: string, from: Date, to: Date): string {
  let [first, last, dropped] = [minuteOf(from), minuteOf(to), 0]
  for (; last - first >= 8; dropped++) [first, last] = [first >> 2, last >> 2]
  const periods = Array.from({ length: last - first + 1 }, (_, index) =>
    periodTerm(workspaceId, first + index, dropped),
  )
  return `(${periods.map((term) => `${quoted(term)}:*`).join(' | ')})`
}
