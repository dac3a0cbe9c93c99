import { sql } from 'kysely'
import { forgetOldKeys } from '../access/request-keys.js'
import { forgetEndedTokens } from '../access/tokens.js'
import { pruneRevisions } from '../catalog/skills.js'
import { deleteUnusedFiles } from '../documents/files.js'
import type { KnowledgeCore } from '../knowledge/core.js'
import { resumeEmbedding } from '../knowledge/embed.js'
import { reindexOldDocs } from '../knowledge/reindex.js'
import { hasCode } from '../lib/errors.js'
import type { Log } from '../lib/log.js'
import type { SessionCore } from '../sessions/core.js'
import { admitWaiting } from '../sessions/tasks/admission.js'
import { cancelMatching } from '../sessions/tasks/cancel.js'
import { probeStranded } from '../sessions/tasks/outage-hold.js'
import { forgetOldFlows } from '../tools/mcp/oauth/flows.js'
import { forgetLapsedReservations } from '../usage/reservations.js'
import { finishErasures } from './erase-end-user.js'
import { expiries, type Retention } from './retention.js'
import { deletedWorkspaces, eraseWorkspace } from './workspaces.js'

const expiryTurnMs = 30_000

const orphaned = sql<boolean>`(
  agent_id in (select id from agents where deleted_at is not null)
  or not exists (select from members where user_id = requester_id and workspace_id = tasks.workspace_id)
    and not exists (select from users where id = requester_id and end_user_id is not null)
)`

/** The embedded database has no autovacuum, so this does what that would: tables that changed much get a turn. */
async function vacuumEmbedded({ db }: SessionCore): Promise<void> {
  const tables = await db.all(sql<{ name: string }>`
    select relid::regclass::text as name from pg_stat_user_tables
    where greatest(n_dead_tup, n_mod_since_analyze) > 500 + n_live_tup / 5`)
  for (const { name } of tables) await db.upkeep.script(`vacuum analyze ${name}`)
}

/** A step that fails is logged and left for the next time. The others still run. */
export async function keepUp(
  core: SessionCore & KnowledgeCore & { log: Log },
  retention: Retention,
  signal: AbortSignal,
): Promise<void> {
  const { db, log } = core
  const attempt = async (step: string, work: () => Promise<unknown>) => {
    if (signal.aborted) return
    await work().catch((err: unknown) =>
      log[hasCode(err, 'UNAVAILABLE') ? 'debug' : 'error']({ err, step }, 'A step of upkeep failed'),
    )
  }
  // What a crash in the middle of deleting an agent or removing a member left unfinished.
  await attempt('cancel orphaned tasks', () => cancelMatching(core, orphaned))
  await attempt('forget tokens', () => forgetEndedTokens(db))
  await attempt('forget idempotency keys', () => forgetOldKeys(db))
  // A new month frees tasks that its budget held. And admission skips a task whose holder may then roll back.
  await attempt('admit tasks', () => admitWaiting(core))
  await attempt('probe models', () => probeStranded(core))
  await attempt('resume embedding', () => resumeEmbedding(core))
  await attempt('erase workspaces', async () => {
    for (const { id } of await db.all(deletedWorkspaces))
      await attempt(`erase ${id}`, () => eraseWorkspace(core, id, signal))
  })
  await attempt('prune skill revisions', () => pruneRevisions(db))
  await attempt('finish erasures', () => finishErasures(core, signal))
  await attempt('forget reservations', () => forgetLapsedReservations(db))
  await attempt('forget authorizations', () => forgetOldFlows(db))
  await attempt('delete unused files', () => deleteUnusedFiles(db.upkeep))
  await attempt('index old documents', () =>
    reindexOldDocs(core, AbortSignal.any([signal, AbortSignal.timeout(expiryTurnMs)])),
  )
  // A large backlog takes its turns, so that the steps above still run every minute or so.
  for (const [what, days] of Object.entries(retention) as [keyof Retention, number][]) {
    const turn = () => expiries[what](core, days, AbortSignal.any([signal, AbortSignal.timeout(expiryTurnMs)]))
    if (days > 0) await attempt(`expire ${what}`, turn)
  }
  if (db.embedded) await attempt('vacuum', () => vacuumEmbedded(core))
}
