import type { Database } from '../db/database.js'
import { notifyChannel, notifyPayloads, type Signal } from '../db/signals.js'
import { logChanged } from './log.js'
import type { DeltaType, EventData } from './tables.js'

export interface Delta {
  type: DeltaType
  data: EventData[DeltaType]
}

/** A run's `number`th batch of deltas. Sending it again, unchanged, does no harm. */
export interface DeltaWrite {
  sessionId: string
  taskId: string
  runId: string
  number: number
  deltas: Delta[]
  /** It starts a draft, or another node follows the run. */
  notifies: boolean
}

export type DeltaOutcome =
  | { kind: 'stored'; firstSequence: number; createdAt: Date }
  /** An earlier attempt, whose answer was lost, had stored it. */
  | { kind: 'repeated' }
  /** A transaction holds the session. */
  | { kind: 'busy' }
  /** The run is no longer the session's current one. */
  | { kind: 'fenced' }

// The fence is read from the locked row, which is the newest version, and not from the statement's snapshot.
// Skipping locked rows keeps one busy session from stalling the others, or deadlocking with them.
const appendDeltasSql = `
  with wanted as (
    select * from unnest($1::text[], $2::text[], $3::text[], $4::int[], $5::int[])
      with ordinality as wanted(session_id, task_id, run_id, number, count, position)
  ), locked as materialized (
    select wanted.*, session.current_run_id is distinct from wanted.run_id as fenced,
      session.last_delta_batch >= wanted.number as repeated
    from wanted cross join lateral (
      select current_run_id, last_delta_batch from sessions where id = wanted.session_id for no key update skip locked
    ) as session
  ), advanced as (
    update sessions
    set last_sequence = last_sequence + locked.count, last_delta_batch = locked.number,
      draft_from = coalesce(draft_from, last_sequence + 1)
    from locked
    where sessions.id = locked.session_id and sessions.id = any($1) and not locked.fenced and not locked.repeated
    returning locked.position, locked.session_id, locked.task_id, last_sequence - locked.count + 1 as first_sequence
  ), inserted as (
    insert into events (session_id, sequence, created_at, task_id, type, data)
    select session_id, first_sequence + delta.index, now(), task_id, delta.type, delta.data::json
    from unnest($6::int[], $7::int[], $8::text[], $9::text[]) as delta(position, index, type, data)
    join advanced using (position)
  )
  select now()::timestamptz(3) as now,
    (select count(*) from (select pg_notify('${notifyChannel}', unnest($10::text[]))) as sent) as notified,
    array(
      select case
        when first_sequence is not null then first_sequence
        when locked.fenced then -1
        when locked.repeated then -2
        when exists (select from sessions where id = wanted.session_id) then -3
        else -1
      end
      from wanted left join locked using (position) left join advanced using (position)
      order by position
    ) as outcomes`

const refusals: Record<number, DeltaOutcome> = {
  [-1]: { kind: 'fenced' },
  [-2]: { kind: 'repeated' },
  [-3]: { kind: 'busy' },
}

/** Commits the deltas of many runs in one statement, and gives each write's outcome. */
export async function appendDeltas(db: Database, writes: readonly DeltaWrite[]): Promise<DeltaOutcome[]> {
  const positions: number[] = []
  const indexes: number[] = []
  const types: string[] = []
  const data: string[] = []
  writes.forEach(({ deltas }, position) => {
    deltas.forEach((delta, index) => {
      positions.push(position + 1)
      indexes.push(index)
      types.push(delta.type)
      data.push(JSON.stringify(delta.data))
    })
  })
  const signals = writes.filter(({ notifies }) => notifies).map((write): Signal => [logChanged.name, write.sessionId])
  const rows = await db.reserved.raw(appendDeltasSql, [
    writes.map((write) => write.sessionId),
    writes.map((write) => write.taskId),
    writes.map((write) => write.runId),
    writes.map((write) => write.number),
    writes.map((write) => write.deltas.length),
    positions,
    indexes,
    types,
    data,
    db.origin ? notifyPayloads(db.origin, signals) : [],
  ])
  const { now, outcomes } = rows[0] as { now: Date; outcomes: number[] }
  return outcomes.map((outcome) => refusals[outcome] ?? { kind: 'stored', firstSequence: outcome, createdAt: now })
}
