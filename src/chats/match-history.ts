import { badInput, conflict } from '../lib/errors.js'
import type { PastMessage } from '../sessions/messages/import.js'

export interface SentFile {
  /** Base64, a data URL, or Runwire's own link to a frame or a file. */
  data: string
  name?: string
  mediaType?: string
  /** Once it has been stored. */
  id?: string
}

/** A message as a client sends it. */
export interface Entry extends Omit<PastMessage, 'attachments'> {
  files?: SentFile[]
}

/** A user's message that the session has, or that one of its tasks is about to add. */
export interface Question {
  id: string
  clientId: string | null
  /** An edit has taken it out of the conversation. */
  removed: boolean
}

export interface MatchRules {
  /** Whether a known message with other words is an edit. Otherwise it is refused. */
  edits: boolean
  /**
   * Whether a new message that follows only part of the conversation replaces the rest. It may instead come from a
   * page that is out of date. With `ifAnchored`, the history must hold some message that the session knows.
   */
  cuts: 'never' | 'ifAnchored' | 'always'
}

export type Match =
  /** The history ends in a turn that the session has. */
  | { is: 'known'; question: Question; entry: Entry; isLatest: boolean }
  /** `earlier` is to be imported first. */
  | { is: 'new'; entry: Entry; earlier: Entry[]; replaces?: Question }
  /** The session is new, and the history ends in tool results, from which the model is to carry on. */
  | { is: 'underWay'; entry: Entry; earlier: Entry[] }

const isAsked = ({ role }: Entry) => role !== 'assistant'

/** Finds what is new in a client's history. It goes by the ids of the user's messages alone. */
export function matchHistory(history: readonly Entry[], questions: readonly Question[], rules: MatchRules): Match {
  const live = questions.filter(({ removed }) => !removed)
  // An edit may keep a client's id, so the live message comes last and stands.
  const known = new Map(
    [...questions, ...live].flatMap((one) => [[one.id, one] as const, [one.clientId ?? one.id, one] as const]),
  )
  const questionOf = (entry: Entry) => (isAsked(entry) && entry.id !== undefined ? known.get(entry.id) : undefined)
  const at = history.findLastIndex(isAsked)
  const entry = history[at]
  if (!entry) throw badInput('messages', "must hold a user's message")
  const question = questionOf(entry)
  if (question?.removed) throw conflict('An edit has replaced this message. Load the conversation again.')
  if (question) return { is: 'known', question, entry, isLatest: question === live.at(-1) }

  if (at < history.length - 1) {
    if (questions.length === 0 && history.at(-1)?.calls?.length) return { is: 'underWay', entry, earlier: [...history] }
    throw badInput('messages', "must end with a user's message, or with the results of tool calls")
  }
  const before = history.slice(0, at)
  if (questions.length === 0) return { is: 'new', entry, earlier: before }

  // What the user wrote just before, and never reached the server.
  const unsent = before.slice(before.findLastIndex((one) => one.role !== 'user' || questionOf(one)) + 1)
  const anchor = before
    .filter(({ role }) => role === 'user')
    .map(questionOf)
    .findLast((one) => one && !one.removed)
  const cuts = rules.cuts === 'always' || (rules.cuts === 'ifAnchored' && anchor !== undefined)
  return { is: 'new', entry, earlier: unsent, replaces: cuts ? live[anchor ? live.indexOf(anchor) + 1 : 0] : undefined }
}
