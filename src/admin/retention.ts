import { type RawBuilder, sql } from 'kysely'
import type { Database } from '../db/database.js'
import { holdsCase } from '../evals/case-conversation.js'
import type { SessionCore } from '../sessions/core.js'
import { eraseSessions } from './erase-sessions.js'
import { pruneDeltas } from './prune-deltas.js'

type Expire = (core: SessionCore, days: number, signal: AbortSignal) => Promise<unknown>

const rowsAtOnce = 1000

const before = (days: number) => sql`now() - ${days} * interval '1 day'`

async function deleteAll(db: Database, table: string, condition: RawBuilder<unknown>, signal: AbortSignal) {
  for (let deleted = rowsAtOnce; deleted === rowsAtOnce && !signal.aborted; ) {
    const rows = await db.upkeep.all(sql`
      delete from ${sql.table(table)} where id = any(array(
        select id from ${sql.table(table)} where ${condition} limit ${rowsAtOnce} for update skip locked
      ))
      returning id`)
    deleted = rows.length
  }
}

/** The indexes by age start with the workspace. */
const inAnyWorkspace = sql`workspace_id = any(array(select id from workspaces))`

/** For each thing that can be set to expire, what deletes those that are older than so many days. */
export const expiries = {
  sessions: (core, days, signal) =>
    eraseSessions(
      core,
      sql`${inAnyWorkspace} and updated_at < ${before(days)} and not ${holdsCase}
        and not exists (select from tasks where session_id = sessions.id and completed_at is null)`,
      { signal },
    ),
  auditEntries: ({ db }, days, signal) =>
    deleteAll(db, 'audit_entries', sql`${inAnyWorkspace} and created_at < ${before(days)}`, signal),
  contextBuilds: ({ db }, days, signal) => deleteAll(db, 'context_builds', sql`created_at < ${before(days)}`, signal),
  deliveries: ({ db }, days, signal) =>
    deleteAll(db, 'webhook_deliveries', sql`next_attempt_at is null and created_at < ${before(days)}`, signal),
  deltas: ({ db }, days, signal) => pruneDeltas(db, days, signal),
} satisfies Record<string, Expire>

/** In days. 0 is for ever. */
export type Retention = Record<keyof typeof expiries, number>
