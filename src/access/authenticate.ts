import { setImmediate as nextTurn } from 'node:timers/promises'
import { sql } from 'kysely'
import type { Database } from '../db/database.js'
import { type Executor, precompiled } from '../db/executor.js'
import { anyOf, query } from '../db/query.js'
import { unauthenticated } from '../lib/errors.js'
import { sha256 } from '../lib/secrets.js'
import { Actor, type Credential, type Membership, type Principal } from './actor.js'
import { actorOfJwt, type JwtCore, jwtShape, renewJwtActor } from './jwt/actor-of-jwt.js'

const tokenBy = (column: 'id' | 'hash', value: string) => sql<TokenRow>`
  select token.id, token.hash, token.user_id, token.workspace_id, token.capped_by, token.agent_ids, token.can_approve,
    token.parent_id, token.read_only, token.expires_at, token.groups, users.is_operator,
    coalesce(token.used_at < now() - interval '1 minute', true) as idle,
    (
      select coalesce(json_agg(json_build_object('workspaceId', workspace_id, 'userId', user_id, 'role', role)), '[]')
      from (
        (
          select workspace_id, user_id, role from members
          where workspace_id = token.workspace_id and user_id = any(token.capped_by || token.user_id)
        ) union all (
          select workspace_id, user_id, role from members
          where token.workspace_id is null and user_id = token.user_id order by created_at, id limit 8
        )
      ) as membership
    ) as memberships
  from tokens as token join users on users.id = token.user_id
  where ${sql.ref(`token.${column}`)} = ${value}
    and token.revoked_at is null and (token.expires_at is null or token.expires_at > now())`

type TokenRow = Credential & { memberships: Membership[]; idle: boolean }

const tokenByHash = precompiled((hash) => tokenBy('hash', hash))

const comingReads = new WeakMap<Database, Map<string, Promise<TokenRow | undefined>>>()

/** Requests that arrive together with one token share a read. It starts after they have all arrived, so none is stale. */
function readShared(db: Database, hash: string): Promise<TokenRow | undefined> {
  const coming = comingReads.get(db) ?? new Map<string, Promise<TokenRow | undefined>>()
  const read =
    coming.get(hash) ??
    nextTurn().then(async () => {
      coming.delete(hash)
      const row = await db.first(tokenByHash(hash))
      if (row?.idle) await db.all(query.updateTable('tokens').set({ usedAt: sql`now()` }).where('id', '=', row.id))
      return row
    })
  comingReads.set(db, coming.set(hash, read))
  return read
}

function accept(row: TokenRow | undefined): Actor {
  const actor = row && new Actor(row, row.memberships)
  if (!row || !actor || (row.workspaceId !== null && !actor.standing(row.workspaceId))) {
    throw unauthenticated('The token is unknown, expired or revoked.')
  }
  return actor
}

export const runtimeTokenPrefix = 'rw_runtime_'

async function daemonWith(db: Executor, hash: string): Promise<Actor> {
  const runtime = await db.first(
    query.selectFrom('runtimes').select(['id', 'workspaceId']).where('tokenHash', '=', hash),
  )
  if (!runtime) throw unauthenticated('The runtime token is unknown or was replaced, or its runtime was deleted.')
  const { id, workspaceId } = runtime
  const nothing = {
    cappedBy: [],
    parentId: null,
    agentIds: null,
    canApprove: false,
    expiresAt: null,
    isOperator: false,
  }
  return new Actor({ ...nothing, id, hash, userId: id, workspaceId, runtimeId: id, readOnly: true }, [])
}

/** Takes the value of an Authorization header. */
export async function authenticate(core: JwtCore, authorization: unknown): Promise<Actor> {
  const { db } = core
  const secret = typeof authorization === 'string' ? authorization.trim().replace(/^bearer(\s+|$)/i, '') : ''
  if (!secret) {
    throw unauthenticated('Send a token: "Authorization: Bearer TOKEN", or connectionParams.authorization on a socket.')
  }
  if (secret.startsWith(runtimeTokenPrefix)) return daemonWith(db, sha256(secret))
  if (!jwtShape.test(secret)) return accept(await readShared(db, sha256(secret)))
  return actorOfJwt(core, secret).catch(async (refusal: unknown) => {
    // RUNWIRE_ADMIN_TOKEN may have any shape.
    const row = await readShared(db, sha256(secret))
    if (!row) throw refusal
    return accept(row)
  })
}

/** The same actor with the rights that it has now. */
export async function reauthenticate(db: Executor, { token }: Actor): Promise<Actor> {
  if (token.providerId) return renewJwtActor(db, token)
  return token.runtimeId ? daemonWith(db, token.hash) : accept(await db.first(tokenByHash(token.hash)))
}

export const actorOfToken = async (db: Executor, tokenId: string) => accept(await db.first(tokenBy('id', tokenId)))

/** The rights that a task's principal has in its workspace now. Throws UNAUTHENTICATED if it has none left. */
export async function actorOfPrincipal(db: Executor, principal: Principal, workspaceId: string): Promise<Actor> {
  const { id, hash, userId, cappedBy, providerId } = principal
  const members = query.selectFrom('members').selectAll().where('workspaceId', '=', workspaceId)
  const users = query.selectFrom('users').select('endUserId').where('id', '=', userId)
  const [user, token, memberships] = await Promise.all([
    db.first(
      providerId ? users.where(sql<boolean>`exists (select from identity_providers where id = ${providerId})`) : users,
    ),
    db.first(query.selectFrom('tokens').select(['hash', 'revokedAt']).where('id', '=', id)),
    db.all(members.where('userId', '=', anyOf([userId, ...cappedBy]))),
  ])
  const actor = new Actor(
    { ...principal, ...user, workspaceId, parentId: null, expiresAt: null, isOperator: false },
    memberships,
  )
  if (!user || token?.revokedAt || (token && token.hash !== hash) || !actor.standing(workspaceId)) {
    throw unauthenticated('The token that sent this task has been revoked, or has lost its rights here.')
  }
  return actor
}
