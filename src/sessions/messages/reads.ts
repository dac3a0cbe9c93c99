import type { Actor } from '../../access/actor.js'
import type { Database } from '../../db/database.js'
import type { Listing } from '../../db/paging.js'
import { query } from '../../db/query.js'
import type { ResponseBlock } from '../../models/provider.js'
import { readerWithinSessions } from '../read-within.js'
import type { Message, StoredBlock } from './tables.js'
import { readOpenCalls } from './tool-calls.js'

const messages = query.selectFrom('messages').selectAll('messages')

export const textOf = (blocks: readonly (StoredBlock | ResponseBlock)[]) =>
  blocks.map((block) => (block.type === 'text' ? block.text : '')).join('')

export const readMessages = readerWithinSessions<Message>('messages')

// These take sessions and tasks that the actor, or a run, has reached.

export const sessionMessages: Listing<Message> = {
  order: { name: 'messages', direction: 'asc', keys: [['sequence', 'int']] },
  rows: (sessionId) => messages.where('sessionId', '=', sessionId).where('removed', '=', false).$castTo<Message>(),
}

export const readAwaitingCalls = async (db: Database, _actor: Actor, taskIds: readonly string[]) =>
  (await readOpenCalls(db, taskIds)).filter((call) => call.awaiting !== null)
