import type { Visibility } from '../../access/tables.js'
import { unique } from '../../lib/collections.js'
import { kindOf } from '../../lib/ids.js'
import { sha256 } from '../../lib/secrets.js'
import { firstChars } from '../../lib/text.js'
import { shorterStems } from '../../search/endings.js'
import { fold, stemOf, stopWords, termsBy } from '../../search/terms.js'
import type { Task, TaskStatus } from '../tables.js'

// Tasks as terms, and queries as Postgres's tsquery. Its own parser is not used: that follows the database's locale,
// and does not split Chinese. A change to what is stored needs a migration that sets the backlog again.

/** Of a prompt, and of a result. */
export const searchedChars = 20_000
export const mostQueryWords = 32
/** More than any id has. */
const longestId = 64

const quoted = (term: string) => `'${term.replace(/['\\]/g, '$&$&')}'`

/** Short, and free of spaces. */
const digestOf = (text: string) => sha256(text).slice(0, 10)

// No word begins with one of these marks.
const idTerm = (id: string) => `=${id}`
const keyTerm = (key: string) => `+${digestOf(key.toLowerCase())}`
const scopeTerm = (kind: 'workspace' | 'agent' | 'owner' | 'shared' | 'ended', value: string | null) =>
  `@${digestOf(`${kind} ${value}`)}`

/** A letter begins too many words for a search to gather them all. */
const initialTerm = (word: string) => word.match(/^[\p{Ll}\p{N}]/u)?.[0].replace(/^/, '^')

/** The minute in base 4, so that each digit dropped from its end gives a period four times as long. */
const minuteOf = (time: Date) => Math.floor(time.getTime() / 60_000)
const periodTerm = (workspaceId: string, period: number, dropped: number) =>
  `~${digestOf(workspaceId)}${period.toString(4).padStart(14 - dropped, '0')}`

const anyOfTerms = (terms: readonly string[]) => `(${terms.map(quoted).join(' | ')})`

/** As in `order #17` and `ORD-1234`. Each half may be in thousands of tasks, so the two together are a term. */
const numberedTerms = (words: readonly string[]) =>
  words.flatMap((word, index) => (index > 0 && /^\d+$/.test(word) ? `#${words[index - 1]}#${word}` : []))

/** Normalising can make a text many times longer, so it is cut afterwards. */
const wordsOf = (text: string) => termsBy(firstChars(text.normalize('NFKC'), searchedChars), fold, true)

export interface IndexedTask
  extends Pick<Task, 'id' | 'workspaceId' | 'agentId' | 'issueKey' | 'prompt' | 'result' | 'createdAt'> {
  /** These two are its session's. */
  ownerId: string | null
  visibility: Visibility
  endedAs: TaskStatus | null
}

const stemsInOrder = (words: readonly string[]) => words.filter((word) => !stopWords.has(word)).map(stemOf)

/** Three lists, each ended by `|`: what has no order, the stems of the issue key and the prompt, and those of the result. */
export function termsOfTask(task: IndexedTask): string {
  const { id, workspaceId, agentId, issueKey } = task
  const [key = [], prompt = [], result = []] = [issueKey, task.prompt, task.result].map((text) => wordsOf(text ?? ''))
  const words = unique([...key, ...prompt, ...result])
  const unordered = unique([
    idTerm(id),
    ...(issueKey === null ? [] : [keyTerm(issueKey)]),
    periodTerm(workspaceId, minuteOf(task.createdAt), 0),
    scopeTerm('workspace', workspaceId),
    scopeTerm('agent', agentId),
    scopeTerm('owner', task.ownerId),
    scopeTerm('ended', task.endedAs),
    ...(task.visibility === 'WORKSPACE' ? [scopeTerm('shared', workspaceId), scopeTerm('shared', agentId)] : []),
    ...[key, prompt, result].flatMap(numberedTerms),
    ...words.flatMap((word) => initialTerm(word) ?? []),
    ...words.filter((word) => stopWords.has(word)).map(stemOf),
  ])
  return [...unordered, '|', ...stemsInOrder([...key, ...prompt]), '|', ...stemsInOrder(result), '|'].join(' ')
}

function beginning(word: string): string {
  const initial = initialTerm(word)
  if (initial === `^${word}`) return quoted(initial)
  return `(${[`${quoted(word)}:*`, ...shorterStems(word).map(quoted)].join(' | ')})`
}

export interface TaskQuery {
  /** The kinds of match, best first. No task matches two. */
  tiers: string[]
  /** A match is better than others of its kind if it has these side by side, and next if it has them in its prompt. */
  stems: string[]
}

export function parseTaskQuery(text: string): TaskQuery {
  const typed = text.trim().toLowerCase()
  // A name such as `server.hmrPort` is asked for by its parts, which any spelling of it has.
  const words = wordsOf(typed.replace(/[._]/g, ' ')).slice(0, mostQueryWords)
  const stems = words.map((word) => quoted(stemOf(word)))
  const id = quoted(idTerm(firstChars(typed, longestId)))
  const numbered = numberedTerms(words).map(quoted)
  const begun = [...stems.slice(0, -1), ...words.slice(-1).map(beginning)]
  const kinds = [
    [`(${id} | ${quoted(keyTerm(typed))})`],
    kindOf(typed) === 'task' ? [`${id}:*`] : [],
    numbered.length > 0 ? [...stems, ...numbered] : [],
    stems,
    begun,
  ]
    .filter((terms) => terms.length > 0)
    .map((terms) => `(${unique(terms).join(' & ')})`)
  return {
    tiers: kinds.map((kind, index) => [kind, ...kinds.slice(0, index).map((better) => `!${better}`)].join(' & ')),
    stems: stemsInOrder(words),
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
    agentId != null && [scopeTerm('agent', agentId)],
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
