import { z } from 'zod'
import type { Actor, Standing } from '../access/actor.js'
import { audit } from '../access/audit.js'
import type { Reader } from '../access/reader.js'
import { authorize, isAdmin, requireAdmin } from '../access/rules.js'
import type { Listing } from '../db/paging.js'
import { byCreation } from '../db/paging.js'
import { anyOf, query } from '../db/query.js'
import { badInput, found } from '../lib/errors.js'
import { newId } from '../lib/ids.js'
import { parseInput } from '../lib/input.js'
import type { SessionCore } from '../sessions/core.js'
import { readMessages } from '../sessions/messages/reads.js'
import type { Message } from '../sessions/messages/tables.js'
import { readerWithinSessions } from '../sessions/read-within.js'
import type { Feedback, Rating } from './tables.js'

const ratingInput = z.object({
  messageId: z.string(),
  rating: z.enum(['UP', 'DOWN']).nullish(),
  comment: z.string().trim().max(10_000).nullish(),
})

const feedback = query.selectFrom('feedback').selectAll()

export const readFeedback = readerWithinSessions<Feedback>(
  'feedback',
  (standing, row) => isAdmin(standing) || row.authorId === standing.userId,
)

/** For messages that the actor has reached. */
export const readOwnFeedback: Reader<Feedback> = (db, { userId }, messageIds) =>
  db.all(feedback.where('messageId', '=', anyOf(messageIds)).where('authorId', '=', userId))

export function listFeedback(
  standing: Standing,
  filter: { agentId?: string | null; rating?: Rating | null },
): Listing<Feedback> {
  requireAdmin(standing)
  let rows = feedback
  if (filter.agentId != null) rows = rows.where('agentId', '=', filter.agentId)
  if (filter.rating != null) rows = rows.where('rating', '=', filter.rating)
  return { order: byCreation('feedback', 'desc'), rows: (workspaceId) => rows.where('workspaceId', '=', workspaceId) }
}

/** A user has one rating of a message, which this replaces. */
export function rateMessage({ db }: SessionCore, actor: Actor, input: object): Promise<Message<'ASSISTANT'>> {
  const { messageId, rating, comment } = parseInput(ratingInput, input)
  if (!rating && comment) throw badInput('comment', 'needs a rating')
  return db.transaction(async (tx) => {
    // So that it is not deleted before the commit.
    tx.write(query.selectFrom('messages').select('id').where('id', '=', messageId).forKeyShare())
    const message = found((await readMessages(tx, actor, [messageId]))[0], 'Message')
    const { workspaceId, agentId, sessionId, taskId } = message
    const standing = await actor.enter(tx, workspaceId)
    authorize(standing, 'converse')
    if (message.kind !== 'ASSISTANT') throw badInput('messageId', 'must name an AssistantMessage')
    audit(tx, standing, 'rateMessage', messageId, { sessionId })

    const authorId = actor.userId
    if (rating) {
      const agentVersionId = query.selectFrom('tasks').select('agentVersionId').where('id', '=', taskId)
      const said = { rating, comment: comment || null }
      const row = {
        id: newId('feedback'),
        workspaceId,
        agentId,
        agentVersionId,
        sessionId,
        messageId,
        authorId,
        ...said,
      }
      tx.write(
        query
          .insertInto('feedback')
          .values(row)
          .onConflict((taken) => taken.columns(['messageId', 'authorId']).doUpdateSet(said)),
      )
    } else tx.write(query.deleteFrom('feedback').where('messageId', '=', messageId).where('authorId', '=', authorId))
    return message
  })
}
