import { sql } from 'kysely'
import { z } from 'zod'
import type { Actor, Standing } from '../access/actor.js'
import { audit } from '../access/audit.js'
import { ensureEndUser } from '../access/end-users.js'
import { readerOf } from '../access/reader.js'
import { authorize, isAdmin, requireAdmin } from '../access/rules.js'
import type { Executor } from '../db/executor.js'
import { byCreation, type Listing } from '../db/paging.js'
import { databaseNow, query, takeTurns } from '../db/query.js'
import type { Transaction } from '../db/transaction.js'
import { found } from '../lib/errors.js'
import { newId } from '../lib/ids.js'
import { filledText, label, parseInput, withoutNulls } from '../lib/input.js'
import type { SessionCore } from '../sessions/core.js'
import type { Memory } from './tables.js'

export const memoryText = z.string().trim().max(1000).pipe(filledText)

const columns = ['id', 'workspaceId', 'userId', 'text', 'createdAt', 'updatedAt'] as const
const memories = query.selectFrom('memories').select(columns)
const ofEndUser = sql<boolean>`exists (select from users where id = user_id and end_user_id is not null)`.as(
  'ofEndUser',
)

export type Owner = Pick<Memory, 'workspaceId' | 'userId'>

export const memoriesOf = (owner: Owner) =>
  memories.where('workspaceId', '=', owner.workspaceId).where('userId', '=', owner.userId)

/** A member's memories are theirs alone. */
const seesMemory = (standing: Standing, memory: { userId: string; ofEndUser: boolean }) =>
  memory.userId === standing.userId || (memory.ofEndUser && isAdmin(standing))

export const readMemories = readerOf(seesMemory, (id) => memories.select(ofEndUser).where('id', '=', id))

export function listMemories(standing: Standing, { endUserId }: { endUserId?: string | null }): Listing<Memory> {
  if (endUserId != null) requireAdmin(standing)
  const named = query
    .selectFrom('users')
    .select('id')
    .where('workspaceId', '=', standing.workspaceId)
    .where('endUserId', '=', endUserId ?? '')
  const own = memories.where('userId', '=', endUserId == null ? standing.userId : named)
  return { order: byCreation('memories', 'desc'), rows: (workspaceId) => own.where('workspaceId', '=', workspaceId) }
}

/** The same text is kept once. With `replaces`, that memory takes the new text. */
export async function keepMemory(
  { limits, jobs }: SessionCore,
  tx: Transaction,
  { workspaceId, userId }: Owner,
  text: string,
  replaces?: string,
): Promise<Memory> {
  tx.write(takeTurns(`memories ${userId}`))
  const known = await tx.all(memoriesOf({ workspaceId, userId }))
  const same = known.find((memory) => memory.text === text)
  if (same && (replaces ?? same.id) === same.id) return same
  jobs.send(tx, 'embed', { failures: 0 })
  if (replaces !== undefined) {
    const { id } = found(
      known.find((memory) => memory.id === replaces),
      'Memory',
    )
    const update = query.updateTable('memories').set({ text, embeddedWith: '', vector: null, updatedAt: databaseNow })
    return found(await tx.first(update.where('id', '=', id).returning(columns)), 'Memory')
  }
  limits.userMemories.check(known.length + 1, "The number of the user's memories")
  return tx.one(
    query
      .insertInto('memories')
      .values({ id: newId('memory'), workspaceId, userId, text })
      .returning(columns),
  )
}

/** Gives whether the owner had it. */
export async function dropMemory(db: Executor, { workspaceId, userId }: Owner, id: string): Promise<boolean> {
  const own = query.deleteFrom('memories').where((memory) => memory.and({ id, workspaceId, userId }))
  return Boolean(await db.first(own.returning('id')))
}

const memoryInput = z.object({ workspaceId: z.string().optional(), endUserId: label.optional(), text: memoryText })

export function createMemory(core: SessionCore, actor: Actor, input: object): Promise<Memory> {
  const { workspaceId, endUserId, text } = parseInput(memoryInput, withoutNulls(input))
  return core.db.transaction(async (tx) => {
    const standing = await actor.enter(tx, workspaceId)
    authorize(standing, endUserId ? 'administer' : 'converse')
    const userId = endUserId ? (await ensureEndUser(tx, standing.workspaceId, endUserId)).id : standing.userId
    const memory = await keepMemory(core, tx, { ...standing, userId }, text)
    audit(tx, standing, 'createMemory', memory.id)
    return memory
  })
}

export function deleteMemory({ db }: SessionCore, actor: Actor, id: string): Promise<void> {
  return db.transaction(async (tx) => {
    const [memory, standing] = await actor.reach(
      tx,
      await tx.first(memories.select(ofEndUser).where('id', '=', id)),
      seesMemory,
      'Memory',
    )
    authorize(standing, 'converse')
    await dropMemory(tx, memory, id)
    audit(tx, standing, 'deleteMemory', id)
  })
}

/** Comes before a session is given anything from its user's others. Gives false if it has been shared meanwhile. */
export async function markUsesMemory(db: Executor, sessionId: string): Promise<boolean> {
  const marked = sql`update sessions set uses_memory = true where id = ${sessionId} and visibility = 'PRIVATE' returning id`
  return Boolean(await db.first(marked))
}
