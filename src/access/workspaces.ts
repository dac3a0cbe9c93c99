import { z } from 'zod'
import type { Database } from '../db/database.js'
import { databaseNow, query } from '../db/query.js'
import type { Transaction } from '../db/transaction.js'
import { forbidden } from '../lib/errors.js'
import { newId } from '../lib/ids.js'
import { label, parseInput } from '../lib/input.js'
import type { JsonObject } from '../lib/json.js'
import type { Actor, Standing } from './actor.js'
import { audit } from './audit.js'
import { accessChanged, announce } from './changes.js'
import { readerOf } from './reader.js'
import { authorize, isMember, requireWritable } from './rules.js'
import type { Workspace } from './tables.js'

const workspaces = query.selectFrom('workspaces').selectAll('workspaces').select('workspaces.id as workspaceId')

export const readWorkspaces = readerOf(isMember, (id) => workspaces.where('id', '=', id))

/** In the order that the actor's user joined them. */
export async function listWorkspaces(db: Database, actor: Actor): Promise<Workspace[]> {
  const joined = workspaces
    .innerJoin('members', 'members.workspaceId', 'workspaces.id')
    .where('members.userId', '=', actor.userId)
    .orderBy('members.createdAt')
    .orderBy('members.id')
  return actor.filter(db, await db.all(joined), isMember)
}

const budget = z.number().min(0).nullable()
const workspaceChanges = z.object({ name: label, monthlyBudgetUsd: budget, endUserDailyBudgetUsd: budget }).partial()

export async function createWorkspace({ db }: { db: Database }, actor: Actor, input: object): Promise<Workspace> {
  requireWritable(actor.token)
  if (!actor.isOperator) throw forbidden('Only the operator may create a workspace, with a token that is not confined.')
  const { name } = parseInput(z.object({ name: label }), input)
  const { userId } = actor
  return db.transaction(async (tx) => {
    const workspace = await tx.one(
      query
        .insertInto('workspaces')
        .values({ id: newId('workspace'), name })
        .returningAll(),
    )
    const workspaceId = workspace.id
    tx.write(query.insertInto('members').values({ id: newId('member'), workspaceId, userId, role: 'OWNER' }))
    audit(tx, { workspaceId, userId }, 'createWorkspace', workspaceId, { name })
    return workspace
  })
}

/** The caller admits the workspace's queued tasks afterwards, since a higher budget may free them. */
export async function changeWorkspace(db: Database, actor: Actor, id: string, input: object): Promise<Workspace> {
  const changes = parseInput(workspaceChanges, input)
  return db.transaction(async (tx) => {
    const standing = await enterAsMember(tx, actor, id)
    authorize(standing, 'monthlyBudgetUsd' in changes || 'endUserDailyBudgetUsd' in changes ? 'own' : 'administer')
    audit(tx, standing, 'updateWorkspace', id, changes as JsonObject)
    announce(tx, standing, { type: 'WORKSPACE', action: 'UPDATED', id })
    return tx.one(
      query
        .updateTable('workspaces')
        .set({ name: (row) => row.ref('name'), ...changes })
        .where('id', '=', id)
        .returningAll(),
    )
  })
}

/** Shuts everyone out at once. The caller erases what the workspace held. */
export async function markWorkspaceDeleted(tx: Transaction, actor: Actor, id: string): Promise<void> {
  authorize(await enterAsMember(tx, actor, id), 'own')
  tx.write(query.updateTable('workspaces').set({ deletedAt: databaseNow }).where('id', '=', id))
  tx.write(query.deleteFrom('members').where('workspaceId', '=', id))
  tx.signal(accessChanged, id)
}

async function enterAsMember(tx: Transaction, actor: Actor, id: string): Promise<Standing> {
  return (await actor.reach(tx, { workspaceId: id }, isMember, 'Workspace'))[1]
}
