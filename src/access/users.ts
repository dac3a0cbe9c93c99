import { sql } from 'kysely'
import type { Database } from '../db/database.js'
import type { Executor } from '../db/executor.js'
import { anyOf, query } from '../db/query.js'
import type { Transaction } from '../db/transaction.js'
import { newTimelessId } from '../lib/ids.js'
import type { Actor } from './actor.js'
import { isAdmin, isMember } from './rules.js'

/** A user as one workspace knows them. */
export interface User {
  id: string
  name: string
  email: string | null
  endUserId: string | null
  isOperator: boolean
  groups: string[]
}

const users = query.selectFrom('users').select(['users.id', 'email', 'endUserId', 'isOperator', 'groups'])
const localName = sql<string>`coalesce(profiles.name, users.name)`.as('name')

/** For users that a visible object of the workspace names, such as a message's author. */
export const readNamedUsers = (db: Database, workspaceId: string, ids: readonly string[]): Promise<User[]> =>
  db.all(
    users
      .leftJoin('profiles', (on) =>
        on.onRef('profiles.userId', '=', 'users.id').on('profiles.workspaceId', '=', workspaceId),
      )
      .select(localName)
      .where('users.id', '=', anyOf(ids)),
  )

/** The actor's own user, fellow members, and for an admin the workspace's end users. */
export async function readUsers(db: Executor, actor: Actor, ids: readonly string[]): Promise<User[]> {
  const inWorkspaces = users
    .leftJoin('members', 'members.userId', 'users.id')
    .select(sql<string>`coalesce(members.workspace_id, users.workspace_id)`.as('workspaceId'))
    .leftJoin('profiles', (on) =>
      on
        .onRef('profiles.userId', '=', 'users.id')
        .on('profiles.workspaceId', '=', sql<string>`coalesce(members.workspace_id, users.workspace_id)`),
    )
    .select(localName)
    .where('users.id', '=', anyOf(ids))
    .orderBy('members.createdAt')
  const rows = await db.all(inWorkspaces)
  const seen = await actor.filter(
    db,
    rows,
    (standing, user) => user.id === actor.userId || (user.endUserId ? isAdmin(standing) : isMember(standing)),
  )
  // The operator may belong to no workspace at all.
  return [...seen, ...rows.filter((user) => user.id === actor.userId && user.workspaceId === null)]
}

export function setProfile(tx: Transaction, workspaceId: string, userId: string, name: string): void {
  tx.write(
    query
      .insertInto('profiles')
      .values({ workspaceId, userId, name })
      .onConflict((conflict) => conflict.columns(['userId', 'workspaceId']).doUpdateSet({ name })),
  )
}

/** The id of the user with this address, who is created if there is none. Nothing of an existing one changes. */
export async function ensureUser(tx: Transaction, email: string): Promise<string> {
  const known = query.selectFrom('users').select('id').where(sql`lower(email)`, '=', sql`lower(${email})`)
  tx.write(
    query
      .insertInto('users')
      .values({ id: newTimelessId('user'), name: email, email })
      .onConflict((conflict) => conflict.doNothing()),
  )
  // The erasure of their last workspace may be deleting them.
  return (await tx.first(known.forKeyShare()))?.id ?? ensureUser(tx, email)
}
