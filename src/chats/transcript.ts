import { sql } from 'kysely'
import type { Actor } from '../access/actor.js'
import type { Database } from '../db/database.js'
import { query } from '../db/query.js'
import { fileUrl } from '../documents/files.js'
import { frameUrl } from '../recordings/frame-links.js'
import type { SessionCore } from '../sessions/core.js'
import { ofType, type Part } from '../sessions/messages/parts.js'
import type { Message } from '../sessions/messages/tables.js'
import { type Happening, Narrator } from './happenings.js'

/** A user's message, and what answered it. An imported conversation may open with no question. */
export interface PastTurn {
  question?: { id: string; text: string; files: { url: string; mediaType: string; filename?: string }[] }
  answerId: string
  happenings: Happening[]
  /** Of its task, while that is unfinished. */
  taskId?: string
}

/** The same in every telling, and across retries, so that a client never shows an answer twice. */
export const answerIdOf = (userMessageId: string) => `${userMessageId}-answer`

function turnOf(core: SessionCore, id: string, clientId: string | null | undefined, parts: Part[]): PastTurn {
  const own = parts.filter(({ origin }) => origin === 'user')
  const images = ofType(own, 'frame').flatMap(({ id, image }) =>
    id && image ? { url: frameUrl(core, id), mediaType: image.mediaType } : [],
  )
  const documents = ofType(own, 'file').map(({ id, mediaType, name }) => ({
    url: fileUrl(core, id),
    mediaType,
    filename: name,
  }))
  const text = ofType(own, 'text').map((part) => part.text)
  return {
    question: { id: clientId ?? id, text: text.join('\n'), files: [...images, ...documents] },
    answerId: answerIdOf(id),
    happenings: [],
  }
}

/** A session's whole conversation, for an actor who has reached it. A draft is left out. */
export async function readTranscript(core: SessionCore, db: Database, actor: Actor, sessionId: string) {
  // First, so that a message which is added between the two reads is in one of them.
  const tasks = query.selectFrom('wholeTasks').selectAll().where('sessionId', '=', sessionId)
  const unfinished = await db.all(tasks.where('completedAt', 'is', null).orderBy('queuedSequence'))
  const messages = await db.all(
    sql<Message>`select * from messages where session_id = ${sessionId} and not removed order by sequence`,
  )
  const narrator = new Narrator({ actor })
  const turns = new Map<string, PastTurn>()
  let turn: PastTurn | undefined
  for (const message of messages) {
    const { id, clientId } = message
    if (message.kind === 'USER') turn = turnOf(core, id, clientId, message.body.parts)
    turn ??= { answerId: id, happenings: [] }
    if (message.kind === 'USER' || turns.size === 0) turns.set(id, turn)
    if (message.kind !== 'USER' && clientId && turn.happenings.length === 0) turn.answerId = clientId
    turn.happenings.push(...narrator.message(message))
  }
  for (const task of unfinished) {
    const { id: taskId, userMessageId, prompt: text, attached } = task
    const parts: Part[] = [{ origin: 'user', type: 'text', text }, ...(attached?.parts ?? [])]
    const own = turns.get(userMessageId) ?? turnOf(core, userMessageId, attached?.clientId, parts)
    if (task.status === 'WAITING') own.happenings.push(...(await narrator.wait(db, task)))
    turns.set(userMessageId, { ...own, taskId })
  }
  return [...turns.values()]
}
