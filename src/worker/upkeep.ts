import { sql } from 'kysely'
import type { SessionCore } from '../sessions/core.js'
import { pruneDeltas } from '../sessions/prune.js'
import { admitBeforeCommit } from '../sessions/tasks/admission.js'
import { cancelMatching } from '../sessions/tasks/cancel.js'

/** The embedded database has no autovacuum, so this does what that would: tables that changed much get a turn. */
async function vacuumEmbedded({ db }: SessionCore): Promise<void> {
  const tables = await db.all(sql<{ name: string }>`
    select relid::regclass::text as name from pg_stat_user_tables
    where greatest(n_dead_tup, n_mod_since_analyze) > 500 + n_live_tup / 5`)
  for (const { name } of tables) await db.patient.script(`vacuum analyze ${name}`)
}

/** Runs about once a minute, on one node. */
export async function keepUp(core: SessionCore, deltaDays: number, signal: AbortSignal): Promise<void> {
  // What a crash in the middle of deleting an agent left unfinished.
  await cancelMatching(core, sql`agent_id in (select id from agents where deleted_at is not null)`)

  // Admission skips a task that another transaction holds, and that transaction may then roll back.
  const waiting = await core.db.all(sql<{ id: string }>`
    select id from agents where not paused and exists (select from tasks where agent_id = agents.id and ready)`)
  for (const { id } of waiting) await core.db.transaction(async (tx) => admitBeforeCommit(core, tx, id))

  if (deltaDays > 0) await pruneDeltas(core.db, deltaDays, signal)
  if (core.db.embedded) await vacuumEmbedded(core)
}
