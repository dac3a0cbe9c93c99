import { sql } from 'kysely'
import { partsReader } from '../../access/reader.js'
import type { Listing } from '../../db/paging.js'
import { query } from '../../db/query.js'
import { readerWithinSessions } from '../read-within.js'
import type { Message, ToolUse } from './tables.js'

const messages = query.selectFrom('messages').selectAll('messages')
const awaitingCalls = messages.where(sql<boolean>`kind = 'TOOL_USE' and result_id is null and awaiting is not null`)

export const readMessages = readerWithinSessions<Message>('messages')

// These take sessions and tasks that the actor, or a run, has reached.

export const sessionMessages: Listing<Message> = {
  order: { name: 'messages', direction: 'asc', keys: [['sequence', 'int']] },
  rows: (sessionId) => messages.where('sessionId', '=', sessionId).where('removed', '=', false).$castTo<Message>(),
}

export const readAwaitingCalls = partsReader((taskId) =>
  awaitingCalls.where('taskId', '=', taskId).orderBy('sequence').$castTo<ToolUse>(),
)
