import { sql } from 'kysely'
import type { Executor } from '../db/executor.js'
import type { Listing } from '../db/paging.js'
import { anyOf, query } from '../db/query.js'
import { readerWithinSessions } from '../sessions/read-within.js'
import type { Track } from './labels.js'
import type { Frame, Segment } from './tables.js'

const frames = query.selectFrom('frames').selectAll()
const segments = query.selectFrom('transcriptSegments').select(['id', 'sessionId', 'number', 'start', 'end', 'text'])

export const readFrames = readerWithinSessions<Frame>('frames')
export const readSegments = readerWithinSessions<Segment>('transcriptSegments')

// These take sessions that the actor, or a run, has reached.

export const sessionFrames: Listing<Frame> = {
  order: { name: 'frames', direction: 'asc', keys: [['number', 'int']] },
  rows: (sessionId) => frames.where('sessionId', '=', sessionId),
}

export const sessionSegments: Listing<Segment> = {
  order: { name: 'transcript', direction: 'asc', keys: [['number', 'int']] },
  rows: (sessionId) => segments.where('sessionId', '=', sessionId),
}

export const countTracks = (db: Executor, sessionId: string): Promise<Record<Track, number>> =>
  db.one(sql<Record<Track, number>>`select
    (select coalesce(max(number), 0) from frames where session_id = ${sessionId}) as "F",
    (select coalesce(max(number), 0) from transcript_segments where session_id = ${sessionId}) as "T"`)

const named = (numbers: readonly number[], ids: readonly string[]) =>
  sql<boolean>`(number = any(${numbers}::int[]) or id = ${anyOf(ids)})`

export const findFrames = (db: Executor, sessionId: string, numbers: readonly number[], ids: readonly string[] = []) =>
  db.all(frames.where('sessionId', '=', sessionId).where(named(numbers, ids)).orderBy('number'))

export const findSegments = (db: Executor, sessionId: string, numbers: readonly number[], ids: readonly string[]) =>
  db.all(segments.where('sessionId', '=', sessionId).where(named(numbers, ids)))

/**
 * Frames that all have the time 0 are loose images rather than a recording, and each belongs to the messages that
 * attached it. Gives the numbers of those whose messages have all been removed.
 */
export async function withdrawnFrames(db: Executor, sessionId: string): Promise<number[]> {
  const rows = await db.all(sql<{ number: number }>`
    select number from frames where session_id = ${sessionId} and id in (
      select part ->> 'id' from messages, jsonb_array_elements(body::jsonb -> 'parts') as part
      where session_id = ${sessionId} and kind = 'USER' and part ->> 'type' = 'frame'
        and not exists (select from frames where session_id = ${sessionId} and "timestamp" <> 0)
      group by 1 having bool_and(removed))`)
  return rows.map(({ number }) => number)
}
