import { z } from 'zod'
import type { Database } from '../../db/database.js'
import { conflictOn } from '../../db/driver.js'
import type { Executor } from '../../db/executor.js'
import { query, takeTurns } from '../../db/query.js'
import type { Transaction } from '../../db/transaction.js'
import { checkUnchanged, laterUpdatedAt } from '../../db/updated-at.js'
import { unique } from '../../lib/collections.js'
import { RunwireError } from '../../lib/errors.js'
import { newId } from '../../lib/ids.js'
import { label, parseInput, withoutNulls } from '../../lib/input.js'
import type { Limits } from '../../lib/limit.js'
import { type Outbound, outboundUrl } from '../../lib/outbound/outbound.js'
import type { Actor } from '../actor.js'
import { checkAgentIds } from '../agent-ids.js'
import { audit } from '../audit.js'
import { accessChanged, announce } from '../changes.js'
import { readerOf } from '../reader.js'
import { authorize, isAdmin, requireAdmin } from '../rules.js'
import type { IdentityProvider } from '../tables.js'
import { discoverJwksUrl } from './discovery.js'

interface Core {
  db: Database
  limits: Limits
  outbound: Outbound
}

export const providerDefaults = { canApprove: false, idClaim: 'sub', idPrefix: '', nameClaim: 'name' }

const columns = [
  ...(['id', 'workspaceId', 'issuer', 'audience', 'jwksUrl', 'agentIds', 'canApprove', 'keysError'] as const),
  ...(['idClaim', 'idPrefix', 'nameClaim', 'groupsClaim', 'createdAt', 'updatedAt'] as const),
]
export const identityProviders = query
  .selectFrom('identityProviders')
  .select(columns)
  .orderBy('createdAt')
  .orderBy('id')

export const readIdentityProviders = readerOf(isAdmin, (id) => identityProviders.where('id', '=', id))

export async function listIdentityProviders(db: Executor, actor: Actor, workspaceId?: string | null) {
  const standing = await actor.enter(db, workspaceId)
  requireAdmin(standing)
  return db.all(identityProviders.where('workspaceId', '=', standing.workspaceId))
}

const fields = z.object({
  jwksUrl: outboundUrl.nullish(),
  agentIds: z.array(z.string()).min(1).max(200).transform(unique),
  canApprove: z.boolean(),
  nameClaim: label,
  groupsClaim: label.nullish(),
})

/** Both are in a unique index, which takes only so much. */
const claimValue = z.string().trim().min(1).max(400)

const newProviderInput = fields.extend({
  workspaceId: z.string().optional(),
  issuer: claimValue,
  audience: claimValue,
  idClaim: label,
  idPrefix: z.string().max(50).regex(/^\S*$/, 'must hold no space'),
})
const changesInput = fields.extend({ ifUpdatedAt: z.date().nullable() }).partial()

async function jwksUrlOf({ outbound }: Core, issuer: string, given: URL | null | undefined): Promise<string> {
  const url = given ?? (await discoverJwksUrl(outbound, issuer))
  await outbound.check('jwksUrl', url)
  return url.href
}

async function reachToChange(db: Executor, actor: Actor, id: string) {
  const row = await db.first(identityProviders.where('id', '=', id).forNoKeyUpdate())
  const reached = await actor.reach(db, row, isAdmin, 'Identity provider')
  authorize(reached[1], 'administer')
  return reached
}

async function checkAmongOthers(
  { limits }: Core,
  tx: Transaction,
  provider: Pick<IdentityProvider, 'workspaceId' | 'issuer' | 'idPrefix'>,
) {
  const { workspaceId, issuer, idPrefix } = provider
  tx.write(takeTurns(`identity providers ${workspaceId}`))
  const others = await tx.all(identityProviders.where('workspaceId', '=', workspaceId))
  limits.identityProviders.check(others.length + 1, "The number of the workspace's identity providers")
  if (!others.some((other) => other.issuer !== issuer && other.idPrefix === idPrefix)) return
  const message = "Another issuer of this workspace has that idPrefix, so each could sign in as the other's users."
  throw new RunwireError('CONFLICT', message, { field: 'idPrefix' })
}

export async function createIdentityProvider(core: Core, actor: Actor, input: object): Promise<IdentityProvider> {
  const { workspaceId: named, ...given } = parseInput(newProviderInput, { ...providerDefaults, ...withoutNulls(input) })
  const standing = await actor.enter(core.db, named)
  authorize(standing, 'administer')
  const jwksUrl = await jwksUrlOf(core, given.issuer, given.jwksUrl)
  const values = { ...given, jwksUrl, id: newId('identityProvider'), workspaceId: standing.workspaceId }
  return core.db.transaction(async (tx) => {
    await checkAgentIds(tx, values.workspaceId, values.agentIds)
    await checkAmongOthers(core, tx, values)
    const provider = await tx
      .one(query.insertInto('identityProviders').values(values).returning(columns))
      .catch(conflictOn('identity_providers_once', 'An identity provider already has this issuer and audience.'))
    audit(tx, standing, 'createIdentityProvider', provider.id, { name: provider.issuer })
    announce(tx, standing, { type: 'IDENTITY_PROVIDER', action: 'CREATED', id: provider.id })
    return provider
  })
}

export async function updateIdentityProvider(core: Core, actor: Actor, id: string, input: object) {
  const { ifUpdatedAt, ...changes } = parseInput(changesInput, input)
  const [{ issuer }] = await reachToChange(core.db, actor, id)
  const jwksUrl = changes.jwksUrl === undefined ? undefined : await jwksUrlOf(core, issuer, changes.jwksUrl)
  return core.db.transaction(async (tx) => {
    const [before, standing] = await reachToChange(tx, actor, id)
    checkUnchanged(before, ifUpdatedAt, 'identity provider')
    // One that it already names may have been deleted since.
    await checkAgentIds(tx, before.workspaceId, changes.agentIds?.filter((one) => !before.agentIds.includes(one)) ?? [])
    audit(tx, standing, 'updateIdentityProvider', id, { name: issuer, fields: Object.keys(changes) })
    announce(tx, standing, { type: 'IDENTITY_PROVIDER', action: 'UPDATED', id })
    tx.signal(accessChanged, id)
    const oldKeys = jwksUrl && jwksUrl !== before.jwksUrl && { keys: null, keysError: null }
    const update = query
      .updateTable('identityProviders')
      .set({ ...changes, jwksUrl, ...oldKeys, updatedAt: laterUpdatedAt })
    return tx.one(update.where('id', '=', id).returning(columns))
  })
}

export const deleteIdentityProvider = ({ db }: Core, actor: Actor, id: string): Promise<void> =>
  db.transaction(async (tx) => {
    const [{ issuer }, standing] = await reachToChange(tx, actor, id)
    tx.write(query.deleteFrom('identityProviders').where('id', '=', id))
    audit(tx, standing, 'deleteIdentityProvider', id, { name: issuer })
    announce(tx, standing, { type: 'IDENTITY_PROVIDER', action: 'DELETED', id })
    tx.signal(accessChanged, id)
  })
