import { sql } from 'kysely'
import type { Actor, Standing } from '../access/actor.js'
import { agentAudienceColumns } from '../access/audience.js'
import { readerOf } from '../access/reader.js'
import { seesSession, sessionsSeenBy } from '../access/rules.js'
import type { Audience } from '../access/tables.js'
import type { Database } from '../db/database.js'
import type { Listing } from '../db/paging.js'
import { query } from '../db/query.js'
import { readLogs } from '../events/log.js'
import type { SessionEvent } from '../events/tables.js'
import { badInput, found } from '../lib/errors.js'
import type { Session } from './tables.js'

export type SessionView = Session & Audience

export interface SessionFilter {
  agentId?: string | null
  endUserId?: string | null
  metadata?: unknown
}

export const mostEventsPerRead = 1000

const sessions = query
  .selectFrom('sessions')
  .innerJoin('agents', 'agents.id', 'sessions.agentId')
  .selectAll('sessions')
  .select(agentAudienceColumns)

export const readSessions = readerOf(seesSession, (id) => sessions.where('sessions.id', '=', id))

export const reachSession = async (db: Database, actor: Actor, id: string) =>
  found((await readSessions(db, actor, [id]))[0], 'Session')

export function workspaceSessions(standing: Standing, filter: SessionFilter): Listing<SessionView> {
  const { agentId, endUserId, metadata } = filter
  let rows = sessions.where(sessionsSeenBy(standing)).where('keptFor', 'is', null)
  if (agentId != null) rows = rows.where('sessions.agentId', '=', agentId)
  if (endUserId != null) {
    const endUser = query.selectFrom('users').select('id').where('workspaceId', '=', standing.workspaceId)
    rows = rows.where('sessions.ownerId', '=', endUser.where('endUserId', '=', endUserId))
  }
  if (metadata != null) {
    // An end user cannot read a session's metadata, so they cannot search it either.
    const contains = sql<boolean>`sessions.metadata @> ${JSON.stringify(metadata)}::jsonb`
    rows = rows.where(standing.role === 'END_USER' ? sql<boolean>`false` : contains)
  }
  return {
    order: {
      name: 'sessions',
      direction: 'desc',
      keys: [
        ['updatedAt', 'timestamptz'],
        ['id', 'text'],
      ],
    },
    rows: (workspaceId) => rows.where('sessions.workspaceId', '=', workspaceId),
  }
}

export function checkCursor(after: number): number {
  if (after < 0) throw badInput('after', 'cannot be negative')
  return after
}

/** For sessions that the actor has reached. */
export async function readEvents(db: Database, sessionIds: readonly string[], after: number, first: number) {
  if (first < 0 || first > mostEventsPerRead) throw badInput('first', `must be from 0 to ${mostEventsPerRead}`)
  const cursors = sessionIds.map((sessionId) => ({ sessionId, after: checkCursor(after) }))
  return (await readLogs(db, cursors, first)).map((page): SessionEvent[] => page?.events ?? [])
}
