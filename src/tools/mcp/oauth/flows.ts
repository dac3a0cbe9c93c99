import { sql } from 'kysely'
import { z } from 'zod'
import type { Actor } from '../../../access/actor.js'
import { audit } from '../../../access/audit.js'
import type { Origins } from '../../../access/origins.js'
import { requireWritable } from '../../../access/rules.js'
import type { Database } from '../../../db/database.js'
import { query } from '../../../db/query.js'
import { badInput, conflict, found, hasCode, messageOf } from '../../../lib/errors.js'
import { parseInput } from '../../../lib/input.js'
import type { Log } from '../../../lib/log.js'
import { outboundUrl } from '../../../lib/outbound/outbound.js'
import { randomSecret, sha256 } from '../../../lib/secrets.js'
import type { SessionCore } from '../../../sessions/core.js'
import type { Mcp } from '../mcp.js'
import { authorizationOf, reachServer } from './authorizations.js'
import { expiryOf } from './grants.js'
import type { Consent, Registrations } from './protocol.js'

// The browser's return stores no grant, since the link to the consent page may have been passed to someone else. It
// only hands that browser a one-time code, which is of use to none but the user who began.

type Core = SessionCore & { mcp: Mcp; origins: Origins; log: Log }

interface Flow {
  consent: Consent
  verifier: string
  returnUrl: string
  /** What the authorization server sent back. */
  answer?: { code: string; iss?: string }
}

export const oauthPaths = { callback: '/mcp-oauth/callback', client: '/mcp-oauth/client.json' }

const tenMinutes = sql<Date>`now() + interval '10 minutes'`
const isLive = sql<boolean>`expires_at > now()`
const flowsKeptPerUser = 10
/** A flow that failed stays as a mark, so that the next is known for a second try. */
const spent = { expiresAt: sql<Date>`now() - interval '1 second'`, sealed: '' }

/** A user who tries again may have met a page that no longer knows the client, so an old registration is then made anew. */
function registrationsFor({ db, vault }: Core, site: string, isRetry: boolean): Registrations {
  const keyOf = (purpose: string) => sha256(`${site} ${purpose}`)
  return {
    async find(purpose) {
      const rows = query.selectFrom('mcpClients').select('sealed').where('key', '=', keyOf(purpose))
      const row = await db.first(isRetry ? rows.where(sql<boolean>`created_at > now() - interval '1 hour'`) : rows)
      const client = row && JSON.parse(vault.open(row.sealed, keyOf(purpose)))
      return client?.client_secret_expires_at && client.client_secret_expires_at * 1000 < Date.now()
        ? undefined
        : client
    },
    async keep(purpose, client) {
      await db.all(sql`
        insert into mcp_clients (key, sealed) values (${keyOf(purpose)}, ${vault.seal(JSON.stringify(client), keyOf(purpose))})
        on conflict (key) do update set sealed = excluded.sealed, created_at = now()`)
    },
  }
}

/** The reason may name addresses, so end users are not told it. */
const failing =
  ({ log }: Core, actor: Actor, server: string) =>
  (error: unknown) => {
    if (hasCode(error, 'UNAVAILABLE')) throw error
    log.warn({ server, reason: messageOf(error) }, 'An MCP server could not be authorized')
    throw conflict(`The MCP server ${server} could not be authorized.${actor.isEndUser ? '' : ` ${messageOf(error)}`}`)
  }

const beginInput = z.object({ server: z.string(), returnUrl: outboundUrl, workspaceId: z.string().nullish() })

export async function authorizeMcpServer(core: Core, actor: Actor, input: object): Promise<string> {
  const { db, mcp, vault } = core
  const { server: name, returnUrl, workspaceId: named } = parseInput(beginInput, input)
  const { standing, server } = await reachServer(core, actor, name, named)
  if (!core.origins.mayReturnTo(returnUrl, core.publicUrl()))
    throw badInput(
      'returnUrl',
      "must be on the server's own origin, or on one that RUNWIRE_CORS_ORIGINS names (* does not count)",
    )
  const { workspaceId, userId } = standing
  const address = mcp.grants.addressOf(server)
  const theirs = query.selectFrom('mcpFlows').select('stateHash').where('userId', '=', userId)
  const isRetry = Boolean(await db.first(theirs.where('address', '=', address).limit(1)))
  const [earlier] = await mcp.grants.rowsFor([server], workspaceId, userId)
  const { grant } = (earlier?.wantedScope && (await mcp.grants.read(earlier.id))) || {}
  const [state, redirectUrl] = [randomSecret(), core.publicUrl() + oauthPaths.callback]
  const { url, ...begun } = await (await import('./protocol.js'))
    .begin(core.outbound, {
      launch: mcp.grants.launchOf(server),
      redirectUrl,
      metadataUrl: core.publicUrl() + oauthPaths.client,
      state,
      scopes: [grant?.tokens.scope ?? grant?.scope, earlier?.wantedScope],
      registrations: registrationsFor(core, `${address} ${redirectUrl}`, isRetry),
    })
    .catch(failing(core, actor, name))

  const stateHash = sha256(state)
  const sealed = vault.seal(JSON.stringify({ ...begun, returnUrl: returnUrl.href } satisfies Flow), stateHash)
  await db.transaction(async (tx) => {
    tx.write(
      query
        .deleteFrom('mcpFlows')
        .where('stateHash', 'in', theirs.orderBy('expiresAt', 'desc').offset(flowsKeptPerUser)),
    )
    tx.write(
      query
        .insertInto('mcpFlows')
        .values({ stateHash, workspaceId, userId, server: name, address, sealed, expiresAt: tenMinutes }),
    )
    audit(tx, standing, 'authorizeMcpServer', null, { name })
  })
  return url
}

/** Takes what the authorization server sent the browser back with, once. Gives where the browser goes next. */
export const returnFromConsent = ({ db, vault }: SessionCore, given: Record<string, string | undefined>) =>
  db.transaction(async (tx) => {
    const stateHash = sha256(given.state ?? '')
    const waiting = query.selectFrom('mcpFlows').select('sealed').where('stateHash', '=', stateHash)
    const row = await tx.first(waiting.where('codeHash', 'is', null).where(isLive).forUpdate())
    if (!row) return undefined
    const flow: Flow = JSON.parse(vault.open(row.sealed, stateHash))
    const next = new URL(flow.returnUrl)
    if (!given.code) {
      tx.write(query.updateTable('mcpFlows').set(spent).where('stateHash', '=', stateHash))
      next.searchParams.set('error', /^\w{1,50}$/.exec(given.error ?? '')?.[0] ?? 'server_error')
      return next
    }
    const code = randomSecret()
    const sealed = vault.seal(
      JSON.stringify({ ...flow, answer: { code: given.code, iss: given.iss } } satisfies Flow),
      stateHash,
    )
    const update = query.updateTable('mcpFlows').set({ sealed, codeHash: sha256(code), expiresAt: tenMinutes })
    tx.write(update.where('stateHash', '=', stateHash))
    next.searchParams.set('code', code)
    return next
  })

export async function completeMcpAuthorization(core: Core, actor: Actor, code: string) {
  const { db, mcp, vault } = core
  requireWritable(actor.token)
  const isTheirs = sql<boolean>`code_hash = ${sha256(code)} and user_id = ${actor.userId} and ${isLive}`
  const what = 'An authorization of yours with this code was'
  const row = found(await db.first(query.selectFrom('mcpFlows').selectAll().where(isTheirs)), what)
  const { standing, server, holder } = await reachServer(core, actor, row.server, row.workspaceId)
  found(await db.first(query.updateTable('mcpFlows').set(spent).where(isTheirs).returning('stateHash')), what)
  const { consent, verifier, answer }: Required<Flow> = JSON.parse(vault.open(row.sealed, row.stateHash))
  const tokens = await (await import('./protocol.js'))
    .exchange(core.outbound, consent, { ...answer, verifier })
    .catch(failing(core, actor, server.name))
  await db.transaction(async (tx) => {
    tx.write(query.deleteFrom('mcpFlows').where('stateHash', '=', row.stateHash))
    mcp.grants.store(tx, holder, row.address, { ...consent, tokens, expiresAt: expiryOf(tokens) })
    audit(tx, standing, 'completeMcpAuthorization', null, { name: server.name })
  })
  return authorizationOf(server, true)
}

export const forgetOldFlows = (db: Database) =>
  db.upkeep.all(sql`delete from mcp_flows where expires_at < now() - interval '1 day'`)
