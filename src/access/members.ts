import { sql } from 'kysely'
import { z } from 'zod'
import type { Database } from '../db/database.js'
import { conflictOn } from '../db/driver.js'
import { byCreation, type Listing } from '../db/paging.js'
import { query } from '../db/query.js'
import type { Transaction } from '../db/transaction.js'
import { conflict, found } from '../lib/errors.js'
import { newId } from '../lib/ids.js'
import { label, parseInput, withoutNulls } from '../lib/input.js'
import type { Actor, Standing } from './actor.js'
import { audit } from './audit.js'
import { accessChanged, announce, type Change } from './changes.js'
import { readerOf } from './reader.js'
import { authorize, isMember, requireWritable } from './rules.js'
import type { Member, Role } from './tables.js'
import { revokeTokens } from './tokens.js'
import { ensureUser, setProfile } from './users.js'

const memberInput = z.object({
  workspaceId: z.string().optional(),
  email: z
    .string()
    .trim()
    .toLowerCase()
    .max(254)
    .pipe(z.email({ pattern: z.regexes.unicodeEmail, error: 'must be an email address' })),
  name: label.optional(),
  role: z.enum(['OWNER', 'ADMIN', 'MEMBER']).default('MEMBER'),
})

const members = query.selectFrom('members').selectAll()

export const readMembers = readerOf(isMember, (id) => members.where('id', '=', id))

/** For a workspace that the actor has reached. */
export const workspaceMembers: Listing<Member> = {
  order: byCreation('members', 'asc'),
  rows: (workspaceId) => members.where('workspaceId', '=', workspaceId),
}

function record(tx: Transaction, standing: Standing, mutation: string, action: Change['action'], member: Member): void {
  const { id, userId, role } = member
  audit(tx, standing, mutation, id, { userId, role })
  announce(tx, standing, { type: 'MEMBER', action, id })
  if (action !== 'CREATED') tx.signal(accessChanged, userId)
}

/** Changes to a workspace's members take turns, so that two owners cannot each remove the other. */
async function lockMembers(tx: Transaction, workspaceId: string): Promise<void> {
  const workspace = query.selectFrom('workspaces').select('id').where('id', '=', workspaceId)
  found(await tx.first(workspace.where('deletedAt', 'is', null).forNoKeyUpdate()), 'Workspace')
}

/** For a change to `newRole`, or a removal. */
async function lockMember(tx: Transaction, actor: Actor, id: string, newRole?: Role): Promise<[Member, Standing]> {
  const read = () => tx.first(members.where('id', '=', id))
  const [{ workspaceId }, standing] = await actor.reach(tx, await read(), isMember, 'Member')
  await lockMembers(tx, workspaceId)
  const member = found(await read(), 'Member')
  // The first release let an owner lower the operator, who alone can undo that.
  const restoresOperator = actor.isOperator && member.userId === actor.userId && newRole === 'OWNER'
  if (restoresOperator) requireWritable(standing)
  else authorize(standing, member.role === 'OWNER' || newRole === 'OWNER' ? 'own' : 'administer')
  const operator = query.selectFrom('users').select('id').where('id', '=', member.userId).where('isOperator', '=', true)
  if (newRole !== 'OWNER' && (await tx.first(operator))) {
    throw conflict(
      'A workspace must keep the operator as an owner: every other token descends from theirs, and has no more rights.',
    )
  }
  return [member, standing]
}

export async function addMember(db: Database, actor: Actor, input: object): Promise<Member> {
  const { email, name, role, ...named } = parseInput(memberInput, withoutNulls(input))
  return db.transaction(async (tx) => {
    const standing = await actor.enter(tx, named.workspaceId)
    authorize(standing, role === 'OWNER' ? 'own' : 'administer')
    const { workspaceId } = standing
    await lockMembers(tx, workspaceId)
    const userId = await ensureUser(tx, email)
    const member = await tx
      .one(
        query
          .insertInto('members')
          .values({ id: newId('member'), workspaceId, userId, role })
          .returningAll(),
      )
      .catch(conflictOn('members_once', 'That user is already a member.'))
    setProfile(tx, workspaceId, userId, name ?? email.slice(0, email.lastIndexOf('@')))
    record(tx, standing, 'addMember', 'CREATED', member)
    return member
  })
}

export async function changeMember(tx: Transaction, actor: Actor, id: string, role: Role): Promise<Member> {
  const [before, standing] = await lockMember(tx, actor, id, role)
  tx.write(query.updateTable('members').set({ role }).where('id', '=', id))
  record(tx, standing, 'updateMember', 'UPDATED', { ...before, role })
  return { ...before, role }
}

/** Their tokens here, and those they made for others, stay ended if they return. The caller cancels their tasks. */
export function deleteMember(db: Database, actor: Actor, id: string): Promise<Member> {
  return db.transaction(async (tx) => {
    const [member, standing] = await lockMember(tx, actor, id)
    const { workspaceId, userId } = member
    tx.write(query.deleteFrom('members').where('id', '=', id))
    revokeTokens(tx, sql`workspace_id = ${workspaceId} and ${userId} = any(capped_by || user_id)`)
    record(tx, standing, 'removeMember', 'DELETED', member)
    return member
  })
}
