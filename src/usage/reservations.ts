// A call reserves the most that it may cost, so that calls side by side cannot together pass a cap by more than one.

import { sql } from 'kysely'
import { LRUCache } from 'lru-cache'
import type { Database } from '../db/database.js'
import type { Lane } from '../db/driver.js'
import { takeTurns } from '../db/query.js'
import { Room } from '../lib/room.js'
import { pause } from '../lib/wait.js'
import type { Cap } from './budget.js'
import { capsOf } from './budget.js'

export interface Wanted {
  runId: string
  taskId: string
  workspaceId: string
  requesterId: string
  usd: number
}

const askAgainMs = 50

/** Reads `reservations`. A cancelled run stores its usage a moment after its end, and one that crashed never does. */
const isInFlight = sql`(select ended_at is null or ended_at > now() - interval '5 seconds' from runs where id = run_id)`

/** Gives the caps. One `blocks` if the call does not fit beside those in flight, and nothing is reserved then. */
const tryToReserve = (db: Database, { runId, taskId, workspaceId, usd }: Wanted, lane: Lane) =>
  db.transaction((tx) => {
    // The lock is then not held through an fsync. Only a crash of the database can lose the row.
    tx.write(sql`set local synchronous_commit = off`)
    tx.write(takeTurns(`budget ${workspaceId}`))
    return tx.all(sql<Cap & { blocks: boolean }>`
      with cap as (
        select cap.*, coalesce(${usd}::float8 + (
          select sum(usd) from reservations
          where workspace_id = ${workspaceId} and payer_id = any(payer_ids) and run_id <> ${runId} and ${isInFlight}
        ) > left_usd, false) as blocks
        from (${capsOf(taskId)}) as cap
      ), reserved as (
        insert into reservations (run_id, workspace_id, payer_ids, usd)
        select ${runId}, ${workspaceId}, array_agg(payer_id), ${usd} from cap having not bool_or(blocks or left_usd <= 0)
        on conflict (run_id) do update set payer_ids = excluded.payer_ids, usd = excluded.usd
      ), outdated as (
        delete from reservations where run_id = ${runId} and exists (select from cap where blocks)
      )
      select * from cap`)
  }, lane)

const roomForOne = () => new LRUCache<string, Room>({ max: 10_000, memoMethod: () => new Room(1) })
/** The calls that wait for one payer. Only the first of them asks the database. */
const lines = roomForOne()
/** A workspace's calls wait for its lock here, where they hold no connection. */
const asking = roomForOne()

/** A user has one call in a payer's line at a time, so users take turns however many calls each has. */
async function joinLineOf(payerId: string, userId: string, signal: AbortSignal) {
  const leaveOwn = await lines.memo(`${payerId} ${userId}`).enter(signal)
  const leaveShared = await lines
    .memo(payerId)
    .enter(signal)
    .catch((reason: unknown) => {
      leaveOwn()
      throw reason
    })
  function leave() {
    leaveShared()
    leaveOwn()
  }
  return { payerId, leave }
}

/** Resolves with the caps once the call may be made, or once one of them is spent. `patiently` outlasts an outage. */
export async function reserve(
  db: Database,
  wanted: Wanted,
  { signal, lane, patiently }: { signal: AbortSignal; lane: Lane; patiently<T>(work: () => Promise<T>): Promise<T> },
): Promise<Cap[]> {
  let place: { payerId: string; leave(): void } | undefined
  const joinLine = (payerId: string) => joinLineOf(payerId, wanted.requesterId, signal)
  const ask = async () => {
    const leave = await asking.memo(wanted.workspaceId).enter(signal)
    return tryToReserve(db, wanted, lane).finally(leave)
  }
  try {
    // Or cheap calls could pass a dear one for ever.
    if (lines.get(wanted.workspaceId)?.isFull) place = await joinLine(wanted.workspaceId)
    for (;;) {
      const caps = await patiently(ask)
      const payerId = caps.find(({ blocks }) => blocks)?.payerId
      if (!payerId || caps.some(({ leftUsd }) => leftUsd <= 0)) return caps
      if (place?.payerId === payerId) {
        await pause(askAgainMs, signal)
        continue
      }
      place?.leave()
      place = undefined
      place = await joinLine(payerId)
    }
  } finally {
    place?.leave()
  }
}

/** Must not commit before the call's usage does. */
export const release = (runId: string) => sql`delete from reservations where run_id = ${runId}`

export const forgetLapsedReservations = (db: Database) =>
  db.upkeep.all(sql`delete from reservations where ${isInFlight} is not true`)
