import { sql } from 'kysely'
import type { Database } from '../../db/database.js'
import type { Executor } from '../../db/executor.js'
import { unauthenticated } from '../../lib/errors.js'
import { sha256 } from '../../lib/secrets.js'
import { firstChars } from '../../lib/text.js'
import type { Vault } from '../../lib/vault.js'
import { Actor, type Credential } from '../actor.js'
import { ensureEndUser, hashOfEndUser, lockEndUser, setGroups } from '../end-users.js'
import type { IdentityProvider } from '../tables.js'
import { setProfile } from '../users.js'
import { endUserIn } from './claims.js'
import { identityProviders } from './identity-providers.js'
import type { SigningKeys } from './signing-keys.js'

export interface JwtCore {
  db: Database
  vault: Vault
  signingKeys: SigningKeys
}

export const jwtShape = /^ey[\w-]+\.[\w-]+\.[\w-]*$/

const latestDateMs = Date.UTC(9000, 0)
const dateOf = (seconds: number) => new Date(Math.min(Math.max(seconds * 1000, 0), latestDateMs))

const liveProviders = identityProviders.where(
  sql<boolean>`exists (select from workspaces where id = workspace_id and deleted_at is null)`,
)

/** With a prefix of `a` beside one of `a:`, the first issuer could otherwise sign in as the second's users. */
const longerPrefixes = sql<string[]>`array(
  select other.id_prefix from identity_providers other
  where other.workspace_id = identity_providers.workspace_id and other.issuer <> identity_providers.issuer
    and length(other.id_prefix) > length(identity_providers.id_prefix)
)`.as('longerPrefixes')

interface Stored {
  id: string | null
  name: string | null
  groups: string[] | null
  groupsAt: Date | null
  erasedAt: Date | null
}

/** Makes the user at their first request, and keeps their name and groups as their newest JWT has them. */
async function userOf(
  { db, vault }: JwtCore,
  workspaceId: string,
  said: ReturnType<typeof endUserIn>,
  issuedAt?: Date,
) {
  const { endUserId, name, groups } = said
  async function read(from: Executor): Promise<Stored> {
    const stored = await from.one(sql<Stored>`
      select users.id, profiles.name, groups, groups_at, erased_at
      from (select max(erased_at) as erased_at from erasures where id_hash = ${hashOfEndUser(vault, workspaceId, endUserId)}) erasure
      left join users on users.workspace_id = ${workspaceId} and end_user_id = ${endUserId}
      left join profiles on profiles.user_id = users.id`)
    if (stored.erasedAt && !(issuedAt && issuedAt > stored.erasedAt))
      throw unauthenticated('This user has been erased. Only a JWT whose iat is later than that signs them in.')
    return stored
  }
  const asOf = issuedAt ?? new Date()
  const isNews = (stored: Stored) =>
    Number(stored.groupsAt) - Number(asOf) < 1000 &&
    ((name && name !== stored.name) || (groups && JSON.stringify(groups) !== JSON.stringify(stored.groups)))

  const known = await read(db)
  if (known.id && !isNews(known)) return { id: known.id, groups: groups ?? known.groups }
  return db.transaction(async (tx) => {
    lockEndUser(tx, workspaceId, endUserId)
    const [stored, user] = [await read(tx), await ensureEndUser(tx, workspaceId, endUserId)]
    if (isNews(stored)) {
      if (name) setProfile(tx, workspaceId, user.id, name)
      setGroups(tx, user.id, groups ?? user.groups, asOf)
    }
    return { id: user.id, groups: groups ?? user.groups }
  })
}

type Bearer = Pick<Credential, 'hash' | 'userId' | 'groups' | 'expiresAt'>

function actorUnder({ id: providerId, workspaceId, agentIds, canApprove }: IdentityProvider, bearer: Bearer): Actor {
  // One id for all of a user's JWTs, so that a new one brings no new allowance of requests.
  const id = `${providerId}/${bearer.userId}`
  const limits = { workspaceId, agentIds, canApprove, cappedBy: [], readOnly: false, isOperator: false }
  return new Actor({ ...bearer, ...limits, id, providerId, parentId: providerId }, [])
}

/** Of several providers whose audiences a JWT names, the oldest takes it. */
export async function actorOfJwt(core: JwtCore, jwt: string): Promise<Actor> {
  const { peek, verify, expired } = await import('./verify.js')
  const { issuer, audiences } = peek(jwt)
  const matching = liveProviders.where('issuer', '=', issuer).where(sql<boolean>`audience = any(${audiences}::text[])`)
  const provider = await core.db.first(matching.select(longerPrefixes).limit(1))
  if (!provider) {
    const has = audiences.length > 0 ? firstChars(JSON.stringify(audiences), 300) : 'missing, and is required'
    throw unauthenticated(
      `No identity provider fits this JWT. Its iss is ${JSON.stringify(firstChars(issuer, 300))}, and its aud is ${has}.`,
    )
  }
  const claims = await verify(jwt, core.signingKeys.of(provider), provider, () => core.signingKeys.readAgain(provider))
  const expiresAt = dateOf(claims.exp)
  if (expiresAt <= new Date()) throw expired()
  const said = endUserIn(claims, provider)
  if (provider.longerPrefixes.some((prefix) => said.endUserId.startsWith(prefix)))
    throw unauthenticated("The JWT gives an id that starts with another issuer's idPrefix.")
  const issuedAt = claims.iat === undefined ? undefined : dateOf(claims.iat)
  const { id: userId, groups } = await userOf(core, provider.workspaceId, said, issuedAt)
  return actorUnder(provider, { hash: sha256(jwt), userId, groups, expiresAt })
}

/** For a JWT that has been verified: the rights that its provider gives now. */
export async function renewJwtActor(db: Executor, token: Credential): Promise<Actor> {
  const { providerId = '', hash, userId, groups, expiresAt } = token
  const ofUser = sql<boolean>`exists (select from users where id = ${userId})`
  const provider = await db.first(liveProviders.where('id', '=', providerId).where(ofUser))
  if (!provider || Number(expiresAt) <= Date.now()) throw unauthenticated('The JWT has expired or been revoked.')
  return actorUnder(provider, { hash, userId, groups, expiresAt })
}
