import { sql } from 'kysely'
import type { Actor } from '../access/actor.js'
import { changeMember, deleteMember } from '../access/members.js'
import type { Member, Role, Workspace } from '../access/tables.js'
import { changeWorkspace, markWorkspaceDeleted } from '../access/workspaces.js'
import { disableUnbackedTriggers } from '../automation/triggers/triggers.js'
import { databaseNow, query } from '../db/query.js'
import { deleteFiles } from '../documents/files.js'
import { eraseKnowledge } from '../knowledge/load.js'
import type { SessionCore } from '../sessions/core.js'
import { admitWaiting } from '../sessions/tasks/admission.js'
import { cancelMatching } from '../sessions/tasks/cancel.js'
import { eraseSessions } from './erase-sessions.js'

/** In an order that foreign keys allow. */
const tablesOfWorkspace = [
  'agents',
  'skills',
  'usage_records',
  'monthly_spend',
  'audit_entries',
  'tokens',
  'profiles',
  'users',
]

export async function updateWorkspace(core: SessionCore, actor: Actor, id: string, input: object): Promise<Workspace> {
  const workspace = await changeWorkspace(core.db, actor, id, input)
  if ('monthlyBudgetUsd' in input) await admitWaiting(core, id)
  return workspace
}

export function updateMember({ db }: SessionCore, actor: Actor, id: string, role: Role): Promise<Member> {
  return db.transaction(async (tx) => {
    const member = await changeMember(tx, actor, id, role)
    disableUnbackedTriggers(tx, member.workspaceId)
    return member
  })
}

export async function removeMember(core: SessionCore, actor: Actor, id: string): Promise<void> {
  const { workspaceId, userId } = await deleteMember(core.db, actor, id)
  await cancelMatching(core, sql`workspace_id = ${workspaceId} and requester_id = ${userId}`, actor.userId)
}

/** Access and tasks end now. Upkeep erases the rows, of which there may be millions. */
export async function deleteWorkspace(core: SessionCore, actor: Actor, id: string): Promise<void> {
  await core.db.transaction(async (tx) => {
    await markWorkspaceDeleted(tx, actor, id)
    tx.write(query.updateTable('agents').set({ deletedAt: databaseNow }).where('workspaceId', '=', id))
    core.jobs.send(tx, 'upkeep', {})
  })
  await cancelMatching(core, sql`workspace_id = ${id}`, actor.userId)
}

export const deletedWorkspaces = query.selectFrom('workspaces').select('id').where('deletedAt', 'is not', null)

export async function eraseWorkspace(core: SessionCore, id: string, signal: AbortSignal): Promise<void> {
  await eraseSessions(core, sql`workspace_id = ${id}`, { signal })
  if (signal.aborted) return
  await core.db.transaction(async (tx) => {
    const known = await tx.all(query.selectFrom('profiles').select('userId').where('workspaceId', '=', id))
    eraseKnowledge(tx, id)
    tx.write(sql`delete from request_parts where owner_id in (select id from agents where workspace_id = ${id})`)
    tx.write(sql`delete from rate_windows where starts_with(token_id, ${id})`)
    tx.write(deleteFiles(sql`workspace_id = ${id}`))
    for (const table of tablesOfWorkspace) tx.write(sql`delete from ${sql.table(table)} where workspace_id = ${id}`)
    const theirs = sql`from users where id = any(${known.map(({ userId }) => userId)}) and not is_operator
      and not exists (select from profiles where user_id = users.id)`
    // Locked first, so that the delete sees whoever has just joined another workspace.
    tx.write(sql`select ${theirs} for update`)
    tx.write(sql`delete ${theirs}`)
    tx.write(query.deleteFrom('workspaces').where('id', '=', id))
  }, 'upkeep')
}
