import type { Database } from '../db/database.js'
import { anyOf, query } from '../db/query.js'
import type { User } from '../db/tables/access.js'
import type { Actor } from './actor.js'

/** For users that a visible object names, such as a message's author. */
export function readNamedUsers(db: Database, _actor: Actor, ids: readonly string[]): Promise<User[]> {
  return db.all(query.selectFrom('users').selectAll().where('id', '=', anyOf(ids)))
}

export async function readUsers(db: Database, actor: Actor, ids: readonly string[]): Promise<User[]> {
  return (await readNamedUsers(db, actor, ids)).filter(({ id }) => id === actor.userId)
}
