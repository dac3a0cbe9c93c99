import type { RawBuilder } from 'kysely'
import { anyOf, query } from '../db/query.js'
import type { SessionCore } from '../sessions/core.js'
import { LockedSession } from '../sessions/locked-session.js'
import { eraseSession } from '../sessions/sessions.js'

const sessionsPerTransaction = 20

function eraseSome(core: SessionCore, condition: RawBuilder<boolean>, lane: 'upkeep' | 'patient') {
  const matching = query.selectFrom('sessions').select('id').where(condition)
  return core.db.transaction(async (tx) => {
    const ids = (await tx.all(matching.limit(sessionsPerTransaction))).map(({ id }) => id).sort()
    for (const id of ids) await LockedSession.lock(core, tx, id)
    // One may have ceased to match before its lock was had.
    const due = await tx.all(matching.where('id', '=', anyOf(ids)))
    for (const { id } of due) await eraseSession((await LockedSession.lock(core, tx, id)) as LockedSession)
    return { found: ids.length, erased: due.length }
  }, lane)
}

/** Erases the sessions that match a condition on `sessions`, a few at a time, and counts them. It stops at the signal. */
export async function eraseSessions(
  core: SessionCore,
  condition: RawBuilder<boolean>,
  { signal, lane = 'upkeep' }: { signal?: AbortSignal; lane?: 'upkeep' | 'patient' },
): Promise<number> {
  let count = 0
  while (!signal?.aborted) {
    const { found, erased } = await eraseSome(core, condition, lane)
    if (found === 0) break
    count += erased
  }
  return count
}
