import type { Database } from '../db/database.js'
import { anyOf, query } from '../db/query.js'
import type { Workspace } from '../db/tables/access.js'
import type { Actor } from './actor.js'
import { isMember } from './rules.js'

const workspaces = query.selectFrom('workspaces').selectAll('workspaces').select('workspaces.id as workspaceId')

export async function readWorkspaces(db: Database, actor: Actor, ids: readonly string[]): Promise<Workspace[]> {
  return actor.filter(db, await db.all(workspaces.where('id', '=', anyOf(ids))), isMember)
}

/** In the order that the actor's user joined them. */
export async function listWorkspaces(db: Database, actor: Actor): Promise<Workspace[]> {
  const joined = workspaces
    .innerJoin('members', 'members.workspaceId', 'workspaces.id')
    .where('members.userId', '=', actor.userId)
    .orderBy('members.createdAt')
    .orderBy('members.id')
  return actor.filter(db, await db.all(joined), isMember)
}
