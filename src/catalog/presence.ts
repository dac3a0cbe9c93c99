import { sql } from 'kysely'
import { changed } from '../access/changes.js'
import type { Database } from '../db/database.js'
import type { Transaction } from '../db/transaction.js'
import type { Jobs } from '../jobs/jobs.js'
import type { JobData } from '../jobs/queues.js'

// Whether a runtime's daemon is there.

interface Core {
  db: Database
  jobs: Jobs
}

async function setOnline(tx: Transaction, runtimeId: string, online: boolean): Promise<boolean> {
  const flipped = await tx.first(sql<{ workspaceId: string; agentIds: string[] }>`
    update runtimes set online = ${online} where id = ${runtimeId} and online <> ${online}
    returning workspace_id, array(select id from agents where runtime_id = runtimes.id and deleted_at is null) as agent_ids`)
  if (!flipped) return false
  const { workspaceId, agentIds } = flipped
  tx.signal(changed, { workspaceId, type: 'RUNTIME', action: 'UPDATED', id: runtimeId })
  for (const id of agentIds) tx.signal(changed, { workspaceId, type: 'AGENT', action: 'UPDATED', id })
  return true
}

const checkLater = ({ jobs }: Core, tx: Transaction, runtimeId: string) =>
  jobs.send(tx, 'presence', { runtimeId }, { afterSeconds: jobs.leaseSeconds / 2 })

/** It writes once a second at most, however often a daemon calls. */
export async function markSeen(core: Core, runtimeId: string): Promise<void> {
  const before = await core.db.first(sql<{ online: boolean }>`
    update runtimes set last_seen_at = now()
    where id = ${runtimeId} and not (online and last_seen_at > now() - interval '1 second') returning online`)
  if (!before || before.online) return
  await core.db.transaction(async (tx) => {
    if (await setOnline(tx, runtimeId, true)) checkLater(core, tx, runtimeId)
  })
}

export function checkPresence(core: Core, { runtimeId }: JobData['presence']): Promise<void> {
  return core.db.transaction(async (tx) => {
    const runtime = await tx.first(sql<{ silent: boolean }>`
      select last_seen_at < now() - ${core.jobs.leaseSeconds} * interval '1 second' as silent
      from runtimes where id = ${runtimeId} and online for no key update`)
    if (runtime?.silent) await setOnline(tx, runtimeId, false)
    else if (runtime) checkLater(core, tx, runtimeId)
  })
}
