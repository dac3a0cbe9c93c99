import { sql } from 'kysely'
import type { Executor } from '../db/executor.js'
import { query } from '../db/query.js'
import { Topic } from '../db/signals.js'
import type { Transaction } from '../db/transaction.js'
import { groupBy } from '../lib/collections.js'
import type { StoredEvent } from './packs.js'
import { packType, unpack } from './packs.js'
import type { DeltaType, EventType, SessionEvent } from './tables.js'

/** The log of this session grew, or the session was deleted. */
export const logChanged = new Topic<string>('log')

export interface LogPage {
  events: SessionEvent[]
  lastSequence: number
  /** The sequence at which the open draft starts, if there is one. */
  draftFrom: number | null
}

/** For the holder of the session's lock, who has taken these sequences. */
export function insertEvents(tx: Transaction, events: readonly SessionEvent[]): void {
  const [first] = events
  if (!first) return
  tx.write(sql`
    insert into events (session_id, created_at, sequence, task_id, type, data)
    select ${first.sessionId}, ${first.createdAt}, sequence, task_id, type, data::json
    from unnest(
      ${events.map((event) => event.sequence)}::int[],
      ${events.map((event) => event.taskId)}::text[],
      ${events.map((event) => event.type)}::text[],
      ${events.map((event) => JSON.stringify(event.data))}::text[]
    ) as event(sequence, task_id, type, data)`)
  tx.signal(logChanged, first.sessionId)
}

export function eraseLog(tx: Transaction, sessionId: string): void {
  tx.write(query.deleteFrom('events').where('sessionId', '=', sessionId))
  tx.signal(logChanged, sessionId)
}

/** For each session that exists: its events above the cursor, and its last sequence at the same moment. */
export async function readLogs(
  db: Executor,
  cursors: readonly { sessionId: string; after: number }[],
  limit: number,
): Promise<(LogPage | undefined)[]> {
  // The subqueries hide the sizes from the planner, which would otherwise plan this anew for every call.
  const rows = await db.all(sql<StoredEvent & Omit<LogPage, 'events'> & { position: number }>`
    select wanted.position::int, sessions.last_sequence, sessions.draft_from, event.*
    from unnest(
      (select ${cursors.map((cursor) => cursor.sessionId)}::text[]),
      (select ${cursors.map((cursor) => cursor.after)}::int[])
    ) with ordinality as wanted(id, after, position)
    cross join lateral (select last_sequence, draft_from from sessions where id = wanted.id limit 1) as sessions
    left join lateral (
      select * from events where session_id = wanted.id and sequence > wanted.after order by sequence limit (select ${limit}::int)
    ) as event on true
    order by event.sequence`)
  const byPosition = groupBy(rows, ({ position }) => position - 1)
  const lists = cursors.map(({ after }, index) => ({
    after,
    rows: byPosition.get(index)?.filter(({ type }) => type !== null) ?? [],
  }))
  return (await unpack(db, lists, limit)).map((events, index) => {
    const [row] = byPosition.get(index) ?? []
    return row && events && { events, lastSequence: row.lastSequence, draftFrom: row.draftFrom }
  })
}

export async function readLastEvent<Type extends EventType>(db: Executor, sessionId: string, type: Type) {
  const events = query.selectFrom('events').selectAll().where('sessionId', '=', sessionId)
  const last = await db.first(events.where(sql<boolean>`type = ${type}`).orderBy('sequence', 'desc').limit(1))
  return last as SessionEvent<Type> | undefined
}

const isDelta = sql<boolean>`type in ('TextDelta', 'ThinkingDelta', ${sql.lit(packType)})`

export async function readDeltas(db: Executor, sessionId: string, from: number, limit?: number) {
  const rows = await db.all(
    query
      .selectFrom('events')
      .selectAll()
      .where('sessionId', '=', sessionId)
      .where('sequence', '>=', from)
      .where(isDelta)
      .orderBy('sequence')
      .$if(limit !== undefined, (events) => events.limit(limit ?? 0)),
  )
  const [deltas = []] = await unpack(
    db,
    [{ rows: rows as StoredEvent[], after: from - 1 }],
    limit ?? Number.POSITIVE_INFINITY,
  )
  return deltas as SessionEvent<DeltaType>[]
}

export function eraseDeltas(tx: Transaction, sessionId: string, taskId: string, from: number, to: number): void {
  tx.write(
    query
      .deleteFrom('events')
      .where('sessionId', '=', sessionId)
      .where((event) => event.between('sequence', from, to))
      .where('taskId', '=', taskId)
      .where(isDelta),
  )
}

/** Another node follows this session's open draft, so its writer is to tell of every commit, and of this moment. */
export const draftFollowed = new Topic<string>('followed')
