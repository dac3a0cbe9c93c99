import { sql } from 'kysely'
import { z } from 'zod'
import type { Actor } from '../access/actor.js'
import { audit } from '../access/audit.js'
import { forgetEndUser } from '../access/end-users.js'
import { authorize } from '../access/rules.js'
import { anonymiseNotices } from '../automation/webhooks/deliveries.js'
import type { Transaction } from '../db/transaction.js'
import { deleteFiles } from '../documents/files.js'
import { forgetCasesOf } from '../evals/cases.js'
import { label, parseInput } from '../lib/input.js'
import { mcpPrefix } from '../lib/tool-spec.js'
import type { SessionCore } from '../sessions/core.js'
import { eraseSessions } from './erase-sessions.js'

interface Erased {
  workspaceId: string
  userId: string
}

export const endUserArgs = z.object({ endUserId: label, workspaceId: z.string().nullish() })

function anonymiseAuditLog({ ownToolNames }: SessionCore, tx: Transaction, { workspaceId, userId }: Erased): void {
  // The name of a client tool is the user's own text, and a model may make one up.
  const namesTheirTool = sql`user_id = ${userId} and action like 'tool:%' and not (
    substr(action, 6) = any(${[...ownToolNames]}::text[])
    or substr(action, 6) in (select name from http_tools where workspace_id = ${workspaceId})
    or starts_with(substr(action, 6), ${mcpPrefix}) and details ->> 'ran' = 'true'
  )`
  tx.write(sql`
    update audit_entries set user_id = nullif(user_id, ${userId}), target_id = nullif(target_id, ${userId}),
      action = case when ${namesTheirTool} then 'tool:?' else action end,
      details = case when details ->> 'userId' = ${userId} then (details::jsonb - 'userId')::json else details end
    where workspace_id = ${workspaceId} and ${userId} in (user_id, target_id, details ->> 'userId')`)
}

/** Erases all that hangs on a user whose own row is gone, and counts the sessions. It may be repeated. */
async function sweep(core: SessionCore, user: Erased, options: Parameters<typeof eraseSessions>[2]): Promise<number> {
  const { workspaceId, userId } = user
  const sessions = await eraseSessions(core, sql`owner_id = ${userId}`, options)
  await core.db.transaction(async (tx) => forgetCasesOf(tx, userId), options.lane ?? 'upkeep')
  await eraseSessions(core, sql`subject_id = ${userId}`, options)
  await core.db.transaction(async (tx) => {
    tx.write(deleteFiles(sql`uploader_id = ${userId}`))
    anonymiseNotices(tx, workspaceId, userId)
    anonymiseAuditLog(core, tx, user)
    tx.write(sql`update usage_records set user_id = null where workspace_id = ${workspaceId} and user_id = ${userId}`)
    tx.write(sql`delete from rate_windows where right(token_id, ${userId.length}) = ${userId}`)
  }, options.lane ?? 'upkeep')
  return sessions
}

/** An id that the workspace does not know is recorded too, since a JWT for it may be about. */
export async function eraseEndUser(core: SessionCore, actor: Actor, input: object): Promise<number> {
  const { endUserId, workspaceId: named } = parseInput(endUserArgs, input)
  const standing = await actor.enter(core.db, named)
  authorize(standing, 'administer')
  const { workspaceId } = standing
  const userId = await core.db.transaction((tx) => {
    audit(tx, standing, 'eraseEndUser', null)
    return forgetEndUser(tx, core.vault, workspaceId, endUserId)
  })
  return userId ? sweep(core, { workspaceId, userId }, { lane: 'patient' }) : 0
}

/** Finishes an erasure that a crash cut short, and takes what a request or a run that was under way has written since. */
export async function finishErasures(core: SessionCore, signal: AbortSignal): Promise<void> {
  const unfinished = await core.db.all(sql<Erased & { isLast: boolean }>`
    select workspace_id, user_id, erased_at < now() - interval '2 minutes' as is_last
    from erasures where user_id is not null order by erased_at`)
  for (const user of unfinished) {
    await sweep(core, user, { signal })
    if (signal.aborted) return
    if (user.isLast) await core.db.upkeep.all(sql`update erasures set user_id = null where user_id = ${user.userId}`)
  }
}
