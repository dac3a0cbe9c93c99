import type { Actor } from '../../access/actor.js'
import { seesSession } from '../../access/rules.js'
import type { Database } from '../../db/database.js'
import type { Listing } from '../../db/paging.js'
import { anyOf, query } from '../../db/query.js'
import type { Message, StoredBlock } from '../../db/tables/messages.js'
import type { ResponseBlock } from '../../models/provider.js'
import { audienceColumns } from '../audience.js'
import { readOpenCalls } from './tool-calls.js'

const messages = query.selectFrom('messages').selectAll('messages')

const messagesWithAudience = messages
  .innerJoin('sessions', 'sessions.id', 'messages.sessionId')
  .innerJoin('agents', 'agents.id', 'sessions.agentId')
  .select(['sessions.workspaceId', 'sessions.agentId', ...audienceColumns])

export const textOf = (blocks: readonly (StoredBlock | ResponseBlock)[]) =>
  blocks.map((block) => (block.type === 'text' ? block.text : '')).join('')

export async function readMessages(db: Database, actor: Actor, ids: readonly string[]): Promise<Message[]> {
  const rows = await db.all(messagesWithAudience.where('messages.id', '=', anyOf(ids)))
  return (await actor.filter(db, rows, seesSession)) as Message[]
}

// These take sessions and tasks that the actor, or a run, has reached.

export const sessionMessages: Listing<Message> = {
  order: { name: 'messages', direction: 'asc', keys: [['sequence', 'int']] },
  rows: (sessionId) => messages.where('sessionId', '=', sessionId).where('removed', '=', false).$castTo<Message>(),
}

export const readAwaitingCalls = async (db: Database, _actor: Actor, taskIds: readonly string[]) =>
  (await readOpenCalls(db, taskIds)).filter((call) => call.awaiting !== null)
