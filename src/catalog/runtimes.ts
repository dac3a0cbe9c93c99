import { sql } from 'kysely'
import { z } from 'zod'
import type { Actor } from '../access/actor.js'
import { audit } from '../access/audit.js'
import { runtimeTokenPrefix } from '../access/authenticate.js'
import { announce } from '../access/changes.js'
import { refuseRepeat } from '../access/request-keys.js'
import { authorize, isMember } from '../access/rules.js'
import type { Executor } from '../db/executor.js'
import { anyOf, query } from '../db/query.js'
import type { Transaction } from '../db/transaction.js'
import { conflict, found } from '../lib/errors.js'
import { asKind, newId } from '../lib/ids.js'
import { label, parseInput } from '../lib/input.js'
import { randomSecret, sha256 } from '../lib/secrets.js'
import type { CatalogCore } from './core.js'
import type { Runtime } from './tables.js'

const columns = ['id', 'workspaceId', 'name', 'online', 'lastSeenAt', sql.lit('LOCAL' as const).as('mode')] as const
const runtimes = query.selectFrom('runtimes').select(columns)

export const cloudRuntimeOf = (workspaceId: string): Runtime => ({
  id: asKind('runtime', workspaceId),
  workspaceId,
  name: 'Built-in',
  mode: 'CLOUD',
  online: true,
  lastSeenAt: null,
})

export async function readRuntimes(db: Executor, actor: Actor, ids: readonly string[]): Promise<Runtime[]> {
  const local = await db.all(runtimes.where('id', '=', anyOf(ids)))
  const others = ids.filter((id) => !local.some((runtime) => runtime.id === id))
  const cloud = others.map((id) => cloudRuntimeOf(asKind('workspace', id)))
  return actor.filter(db, [...local, ...cloud.filter(({ id }) => ids.includes(id))], isMember)
}

export async function readRuntimesOfWorkspaces(db: Executor, actor: Actor, ids: readonly string[]): Promise<Runtime[]> {
  const local = await db.all(runtimes.where('workspaceId', '=', anyOf(ids)).orderBy('createdAt').orderBy('id'))
  return actor.filter(db, [...ids.map(cloudRuntimeOf), ...local], isMember)
}

/** What to store as an agent's runtime: null for the CLOUD one. The lock keeps it from being deleted meanwhile. */
export async function chooseRuntime(tx: Transaction, workspaceId: string, id: string | null | undefined) {
  if (id == null || id === cloudRuntimeOf(workspaceId).id) return null
  return found(
    await tx.first(runtimes.where('id', '=', id).where('workspaceId', '=', workspaceId).forKeyShare()),
    'Runtime',
  ).id
}

const newRuntimeInput = z.object({ workspaceId: z.string().nullish(), name: label, idempotencyKey: label.nullish() })

export async function createRuntime({ db }: CatalogCore, actor: Actor, input: object) {
  const { workspaceId: named, name, idempotencyKey: key } = parseInput(newRuntimeInput, input)
  const secret = randomSecret(runtimeTokenPrefix)
  return db.transaction(async (tx) => {
    const standing = await actor.enter(tx, named)
    authorize(standing, 'administer')
    const [id, { workspaceId }] = [newId('runtime'), standing]
    await refuseRepeat(tx, { userId: actor.userId, mutation: 'createRuntime', key, targetId: id })
    const values = { id, workspaceId, name, tokenHash: sha256(secret) }
    const runtime: Runtime = await tx.one(query.insertInto('runtimes').values(values).returning(columns))
    audit(tx, standing, 'createRuntime', id, { name })
    announce(tx, standing, { type: 'RUNTIME', action: 'CREATED', id })
    return { runtime, secret }
  })
}

async function reachToChange(tx: Transaction, actor: Actor, id: string) {
  const reached = await actor.reach(tx, (await readRuntimes(tx, actor, [id]))[0], isMember, 'Runtime')
  authorize(reached[1], 'administer')
  return reached
}

/** Its runs go on, for a daemon that is given the new token before their lease ends. */
export function rotateRuntimeToken({ db }: CatalogCore, actor: Actor, id: string): Promise<string> {
  const secret = randomSecret(runtimeTokenPrefix)
  return db.transaction(async (tx) => {
    const [runtime, standing] = await reachToChange(tx, actor, id)
    if (runtime.mode === 'CLOUD') throw conflict('A CLOUD runtime has no token.')
    tx.write(query.updateTable('runtimes').set('tokenHash', sha256(secret)).where('id', '=', id))
    audit(tx, standing, 'rotateSecret', id)
    return secret
  })
}

export function deleteRuntime({ db }: CatalogCore, actor: Actor, id: string): Promise<void> {
  return db.transaction(async (tx) => {
    const [runtime, standing] = await reachToChange(tx, actor, id)
    if (runtime.mode === 'CLOUD') throw conflict("A workspace's CLOUD runtime cannot be deleted.")
    found(await tx.first(runtimes.where('id', '=', id).forUpdate()), 'Runtime')
    const users = query.selectFrom('agents').select('name').where('runtimeId', '=', id).where('deletedAt', 'is', null)
    const user = await tx.first(users.limit(1))
    if (user) throw conflict(`The agent "${user.name}" uses this runtime.`)
    tx.write(query.deleteFrom('runtimes').where('id', '=', id))
    audit(tx, standing, 'deleteRuntime', id, { name: runtime.name })
    announce(tx, standing, { type: 'RUNTIME', action: 'DELETED', id })
  })
}
