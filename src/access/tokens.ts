import { type RawBuilder, sql } from 'kysely'
import type { Database } from '../db/database.js'
import type { Executor } from '../db/executor.js'
import { anyOf, databaseNow, query } from '../db/query.js'
import type { Transaction } from '../db/transaction.js'
import { conflict, forbidden, found } from '../lib/errors.js'
import { type Actor, rankOf } from './actor.js'
import { audit } from './audit.js'
import { accessChanged, announce } from './changes.js'
import { partsReader } from './reader.js'
import { isAdmin, requireWritable } from './rules.js'
import type { Token } from './tables.js'

const tokens = query.selectFrom('tokens').selectAll('tokens').where('revokedAt', 'is', null).orderBy('tokens.id')

/** An actor sees its user's tokens within its confinement, and an admin all that are confined to the workspace. */
async function keepVisible<Row extends Token>(db: Executor, actor: Actor, rows: Row[]): Promise<Row[]> {
  if (actor.isEndUser) return []
  await actor.lookUp(
    db,
    rows.flatMap(({ workspaceId }) => workspaceId ?? []),
  )
  const confinement = actor.token.workspaceId
  return rows.filter(({ userId, workspaceId }) => {
    if (userId === actor.userId) return confinement === null || confinement === workspaceId
    const standing = workspaceId === null ? null : actor.standing(workspaceId)
    return standing !== null && isAdmin(standing)
  })
}

export async function readTokens(db: Executor, actor: Actor, ids: readonly string[]): Promise<Token[]> {
  return keepVisible(db, actor, await db.all(tokens.where('id', '=', anyOf(ids))))
}

export async function readTokensOfUsers(db: Executor, actor: Actor, userIds: readonly string[]): Promise<Token[]> {
  return keepVisible(db, actor, await db.all(tokens.where('userId', '=', anyOf(userIds))))
}

export async function readTokensOfMembers(db: Executor, actor: Actor, memberIds: readonly string[]) {
  const confinedToMembership = tokens
    .innerJoin('members', (on) =>
      on.onRef('members.userId', '=', 'tokens.userId').onRef('members.workspaceId', '=', 'tokens.workspaceId'),
    )
    .select('members.id as memberId')
    .where('members.id', '=', anyOf(memberIds))
  return keepVisible(db, actor, await db.all(confinedToMembership))
}

export function revokeTokens(tx: Transaction, condition: RawBuilder<boolean>): void {
  tx.write(query.updateTable('tokens').set({ revokedAt: databaseNow }).where('revokedAt', 'is', null).where(condition))
}

/** Those of the tokens that cannot be revoked: the admin token, if it is among them. */
export const readFixedTokens = partsReader((id) =>
  query.selectFrom('installation').select('operatorTokenId as id').where('operatorTokenId', '=', id),
)

async function checkRevocable(tx: Transaction, actor: Actor, token: Token): Promise<void> {
  const { id, userId, workspaceId, cappedBy } = token
  if ((await readFixedTokens(tx, actor, [id])).length > 0) {
    throw conflict('The admin token cannot be revoked. Replace it by starting with another RUNWIRE_ADMIN_TOKEN.')
  }
  // A token that someone else made for the user may act with less than the user's role, and than their other tokens.
  const noStronger = userId === actor.userId && actor.token.cappedBy.every((makerId) => cappedBy.includes(makerId))
  if (noStronger || workspaceId === null) return
  const holder = await tx.first(
    query.selectFrom('members').select('role').where('workspaceId', '=', workspaceId).where('userId', '=', userId),
  )
  const { role } = await actor.enter(tx, workspaceId)
  if (holder && rankOf(holder.role) > rankOf(role))
    throw forbidden('A token of a role above your own cannot be revoked.')
}

/** The end users' tokens that it made end with it. */
export function revokeToken({ db }: { db: Database }, actor: Actor, id: string): Promise<void> {
  return db.transaction(async (tx) => {
    const token = found((await readTokens(tx, actor, [id]))[0], 'Token')
    requireWritable(actor.token)
    await checkRevocable(tx, actor, token)
    // Two statements, so that the second sees a token whose making held up the first.
    revokeTokens(tx, sql`id = ${id}`)
    revokeTokens(tx, sql`parent_id = ${id}`)
    const workspaceId = token.workspaceId ?? actor.defaultWorkspaceId
    if (workspaceId) {
      const by = { workspaceId, userId: actor.userId }
      audit(tx, by, 'revokeToken', id, { userId: token.userId })
      if (!token.agentIds) announce(tx, by, { type: 'TOKEN', action: 'DELETED', id })
    }
    tx.signal(accessChanged, id)
  })
}

/** End users' tokens are made by the thousand, and nothing lists them. An unfinished task's stays, to be revocable. */
export async function forgetEndedTokens(db: Database): Promise<void> {
  await db.upkeep.all(sql`
    delete from tokens where agent_ids is not null and expires_at < now()
      and not exists (select from tasks where completed_at is null and principal ->> 'id' = tokens.id)`)
  await db.upkeep.all(sql`delete from rate_windows where ends_at < now()`)
}
