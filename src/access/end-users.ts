import { sql } from 'kysely'
import { z } from 'zod'
import type { Listing } from '../db/paging.js'
import { query, takeTurns } from '../db/query.js'
import type { Transaction } from '../db/transaction.js'
import { unique } from '../lib/collections.js'
import { newTimelessId } from '../lib/ids.js'
import { label } from '../lib/input.js'
import type { Vault } from '../lib/vault.js'
import type { Standing } from './actor.js'
import { accessChanged } from './changes.js'
import { requireAdmin } from './rules.js'
import type { User } from './users.js'

export const mostGroups = 500
export const groupList = z.array(label).max(mostGroups).transform(unique)

/** An end user is not made, or given anything, while they are being erased. */
export const lockEndUser = (tx: Transaction, workspaceId: string, endUserId: string) =>
  tx.write(takeTurns(`end user ${workspaceId} ${endUserId}`))

export const endUserBy = (workspaceId: string, endUserId: string) =>
  query
    .selectFrom('users')
    .select(['id', 'groups'])
    .where('workspaceId', '=', workspaceId)
    .where('endUserId', '=', endUserId)

export function ensureEndUser(tx: Transaction, workspaceId: string, endUserId: string) {
  lockEndUser(tx, workspaceId, endUserId)
  tx.write(
    query
      .insertInto('users')
      .values({ id: newTimelessId('user'), name: endUserId, workspaceId, endUserId })
      .onConflict((conflict) => conflict.doNothing()),
  )
  return tx.one(endUserBy(workspaceId, endUserId))
}

export const setGroups = (tx: Transaction, userId: string, groups: string[], groupsAt: Date) =>
  tx.update('users', userId, { groups, groupsAt })

export const hashOfEndUser = (vault: Vault, workspaceId: string, endUserId: string) =>
  vault.sign(`end user ${workspaceId} ${endUserId}`)

/** Ends their access, and deletes their name and id. Gives the user whose sessions the caller must erase, if there was one. */
export async function forgetEndUser(tx: Transaction, vault: Vault, workspaceId: string, endUserId: string) {
  lockEndUser(tx, workspaceId, endUserId)
  const userId = (await tx.first(endUserBy(workspaceId, endUserId).forUpdate()))?.id ?? null
  tx.insert('erasures', { idHash: hashOfEndUser(vault, workspaceId, endUserId), workspaceId, userId })
  if (userId === null) return undefined
  for (const table of ['tokens', 'profiles'] as const) tx.write(query.deleteFrom(table).where('userId', '=', userId))
  tx.write(query.deleteFrom('users').where('id', '=', userId))
  tx.signal(accessChanged, userId)
  return userId
}

export function workspaceEndUsers(standing: Standing, { search }: { search?: string | null }): Listing<User> {
  requireAdmin(standing)
  const name = sql<string>`coalesce(profiles.name, users.name)`
  const all = query
    .selectFrom('users')
    .leftJoin('profiles', 'profiles.userId', 'users.id')
    .select(['users.id', 'email', 'endUserId', 'isOperator', 'groups', name.as('name')])
  const rows = search
    ? all.where(sql<boolean>`strpos(lower(end_user_id || ' ' || ${name}), lower(${search})) > 0`)
    : all
  return {
    order: { name: 'end users', direction: 'asc', keys: [['endUserId', 'text']] },
    rows: (workspaceId) => rows.where('users.workspaceId', '=', workspaceId),
  }
}
