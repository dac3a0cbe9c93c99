import { z } from 'zod'
import type { Database } from '../db/database.js'
import { databaseNow, query } from '../db/query.js'
import type { Transaction } from '../db/transaction.js'
import { unique } from '../lib/collections.js'
import { badInput, forbidden, RunwireError } from '../lib/errors.js'
import { newId } from '../lib/ids.js'
import { label, parseInput, withoutNulls } from '../lib/input.js'
import { randomSecret, sha256 } from '../lib/secrets.js'
import { type Actor, rankOf } from './actor.js'
import { checkAgentIds } from './agent-ids.js'
import { audit } from './audit.js'
import { announce } from './changes.js'
import { ensureEndUser, groupList, setGroups } from './end-users.js'
import { refuseRepeat } from './request-keys.js'
import { authorize, isMember, requireWritable } from './rules.js'
import type { Token } from './tables.js'
import { setProfile } from './users.js'

const endUserLifeMs = 3600_000

const endUserInput = z.object({
  id: label,
  name: label.nullish(),
  agentIds: z.array(z.string()).min(1).max(200),
  canApprove: z.boolean().nullish(),
  groups: groupList.nullish(),
})

const tokenInput = z.object({
  name: label,
  workspaceId: z.string().optional(),
  memberId: z.string().optional(),
  endUser: endUserInput.optional(),
  readOnly: z.boolean().default(false),
  expiresAt: z.date().optional(),
  idempotencyKey: label.optional(),
})

/** Whom a new token acts as, and where. */
type Holder = Pick<Token, 'userId' | 'workspaceId'> &
  Partial<Pick<Token, 'parentId' | 'agentIds' | 'canApprove' | 'groups'>>

async function forSelf(tx: Transaction, actor: Actor, named: string | undefined): Promise<Holder> {
  const workspaceId = named ?? actor.token.workspaceId
  if (workspaceId !== null) authorize(await actor.enter(tx, workspaceId), 'actAsMember')
  return { userId: actor.userId, workspaceId }
}

async function forMember(tx: Transaction, actor: Actor, memberId: string, named: string | undefined): Promise<Holder> {
  const row = await tx.first(query.selectFrom('members').selectAll().where('id', '=', memberId).forShare())
  const [{ userId, workspaceId, role }, standing] = await actor.reach(tx, row, isMember, 'Member')
  authorize(standing, 'administer')
  if (named !== undefined && named !== workspaceId) throw badInput('workspaceId', "is not the member's workspace")
  if (rankOf(role) > rankOf(standing.role)) throw forbidden('A token cannot be made for a role above your own.')
  return { userId, workspaceId }
}

async function forEndUser(
  tx: Transaction,
  actor: Actor,
  endUser: z.output<typeof endUserInput>,
  named: string | undefined,
): Promise<Holder> {
  const standing = await actor.enter(tx, named)
  authorize(standing, 'administer')
  const { workspaceId } = standing
  const agentIds = unique(endUser.agentIds)
  await checkAgentIds(tx, workspaceId, agentIds)
  const { id: userId, groups: known } = await ensureEndUser(tx, workspaceId, endUser.id)
  if (endUser.groups) setGroups(tx, userId, endUser.groups, new Date())
  if (endUser.name) setProfile(tx, workspaceId, userId, endUser.name)
  const limits = { agentIds, canApprove: endUser.canApprove ?? false, groups: endUser.groups ?? known }
  return { userId, workspaceId, parentId: actor.token.id, ...limits }
}

/** A token is never wider or longer-lived than the one that makes it. */
export async function createToken({ db }: { db: Database }, actor: Actor, given: object) {
  const {
    name,
    workspaceId,
    memberId,
    endUser,
    readOnly,
    expiresAt,
    idempotencyKey: key,
  } = parseInput(tokenInput, withoutNulls(given))
  if (memberId !== undefined && endUser) throw badInput('endUser', 'cannot be given together with memberId')
  requireWritable(actor.token)
  const secret = randomSecret('rw_')

  return db.transaction(async (tx) => {
    const holder = await (endUser
      ? forEndUser(tx, actor, endUser, workspaceId)
      : memberId === undefined
        ? forSelf(tx, actor, workspaceId)
        : forMember(tx, actor, memberId, workspaceId))
    // The lock makes a revocation of the maker's token wait, and then find this one.
    const live = query.selectFrom('tokens').select(databaseNow.as('now')).where('revokedAt', 'is', null)
    const maker = await tx.first(live.where('id', '=', actor.token.id).forShare())
    if (!maker) throw new RunwireError('UNAUTHENTICATED', 'The token has been revoked.')
    if (expiresAt && expiresAt <= maker.now) throw badInput('expiresAt', 'must be in the future')

    const ends = [expiresAt ?? (endUser && new Date(maker.now.getTime() + endUserLifeMs)), actor.token.expiresAt]
    const [soonest = null] = ends.filter((end) => end != null).sort((a, b) => a.getTime() - b.getTime())
    const cappedBy = unique([...actor.token.cappedBy, actor.userId]).filter((id) => id !== holder.userId)
    const values = { id: newId('token'), hash: sha256(secret), name, readOnly, expiresAt: soonest, cappedBy, ...holder }
    await refuseRepeat(tx, { userId: actor.userId, mutation: 'createToken', key, targetId: values.id })
    const token = await tx.one(query.insertInto('tokens').values(values).returningAll())
    const auditedIn = token.workspaceId ?? actor.defaultWorkspaceId
    if (auditedIn) {
      const by = { workspaceId: auditedIn, userId: actor.userId }
      audit(tx, by, 'createToken', token.id, { userId: token.userId, readOnly })
      if (!endUser) announce(tx, by, { type: 'TOKEN', action: 'CREATED', id: token.id })
    }
    return { token, secret }
  })
}
