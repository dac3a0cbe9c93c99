import type { OAuthTokens } from '@modelcontextprotocol/client'
import { sql } from 'kysely'
import type { Database } from '../../../db/database.js'
import { query } from '../../../db/query.js'
import type { Transaction } from '../../../db/transaction.js'
import { newId } from '../../../lib/ids.js'
import type { Outbound } from '../../../lib/outbound/outbound.js'
import { sha256 } from '../../../lib/secrets.js'
import { cleanText, firstChars } from '../../../lib/text.js'
import type { Vault } from '../../../lib/vault.js'
import { outlastOutage, pause } from '../../../lib/wait.js'
import { type Launch, launchOf, type Variables } from '../launch.js'
import type { McpServer } from '../shared-config.js'
import type { AccessTokens } from '../transport.js'
import { needsAuthorization } from '../unusable.js'
import type { Consent } from './protocol.js'

/** All that a refresh needs. */
export interface Grant extends Consent {
  tokens: OAuthTokens
  /** By the clock of the node that got them. */
  expiresAt: number | undefined
}

/** Whose grant for which server. With no user, it is the workspace's. */
export interface Holder {
  workspaceId: string
  userId: string | null
  server: string
}

/** Longer than a request to the authorization server may take. */
const refreshLease = sql<Date>`now() + interval '20 seconds'`
const [lookEveryMs, earlyMs] = [100, 30_000]

/** A short-lived token is used for at least half of its life. */
export const expiryOf = ({ expires_in: seconds }: OAuthTokens) =>
  seconds ? Date.now() + Math.max(seconds * 500, seconds * 1000 - earlyMs) : undefined

export const heldBy = ({ workspaceId, userId, server }: Holder) =>
  sql<boolean>`workspace_id = ${workspaceId} and server = ${server} and ${userId ? sql`user_id = ${userId}` : sql`user_id is null`}`

/** The stored OAuth grants, and their access tokens. */
export class Grants {
  constructor(
    private readonly core: { db: Database; vault: Vault; outbound: Outbound },
    private readonly variables: Variables,
  ) {}

  /** For a server with `oauth`. It has no session's values. */
  launchOf({ definition }: McpServer) {
    return launchOf(definition, this.variables, () => '') as Exclude<Launch, { type: 'stdio' }>
  }

  addressOf(server: McpServer): string {
    return sha256(this.launchOf(server).url)
  }

  /** For each server, the grant that this user's tasks use, if there is one. */
  async rowsFor(servers: readonly McpServer[], workspaceId: string, userId: string | null) {
    const names = servers.flatMap(({ name, oauth }) => (oauth ? name : []))
    if (names.length === 0) return []
    const rows = await this.core.db.all(
      query
        .selectFrom('mcpGrants')
        .select(['id', 'server', 'userId', 'address', 'wantedScope'])
        .where('workspaceId', '=', workspaceId)
        .where(sql<boolean>`server = any(${names}::text[]) and (user_id is null or user_id = ${userId})`),
    )
    return servers.map((server) =>
      rows.find(
        (row) =>
          row.server === server.name &&
          server.oauth === (row.userId ? 'user' : 'workspace') &&
          row.address === this.addressOf(server),
      ),
    )
  }

  async idsFor(servers: readonly McpServer[], workspaceId: string, userId: string | null) {
    return (await this.rowsFor(servers, workspaceId, userId)).map((row) => row?.id)
  }

  /** Under a new id, so that no connection goes on from one account to another. */
  store(tx: Transaction, holder: Holder, address: string, grant: Grant): void {
    const id = newId('mcpGrant')
    const fresh = { id, address, sealed: this.seal(grant, id), version: 1, refreshingUntil: null, wantedScope: null }
    const insert = query.insertInto('mcpGrants').values({ ...holder, ...fresh })
    tx.write(insert.onConflict((conflict) => conflict.constraint('mcp_grants_once').doUpdateSet(fresh)))
  }

  /** Undefined once it has ended. */
  async read(id: string): Promise<{ grant: Grant; version: number } | undefined> {
    const row = await this.core.db.first(
      query.selectFrom('mcpGrants').select(['sealed', 'version']).where('id', '=', id),
    )
    return row && { grant: JSON.parse(this.core.vault.open(row.sealed, id)), version: row.version }
  }

  tokensOf(id: string, server: McpServer): AccessTokens {
    return {
      current: () =>
        this.accessToken(
          id,
          server,
          ({ expiresAt = Infinity, tokens }) => expiresAt < Date.now() && !!tokens.refresh_token,
        ),
      renew: (refused) => this.accessToken(id, server, ({ tokens }) => tokens.access_token === refused),
      want: async (scope) => {
        const wantedScope = cleanText(firstChars(scope, 2000))
        await this.core.db.all(query.updateTable('mcpGrants').set({ wantedScope }).where('id', '=', id))
      },
    }
  }

  /** A refresh token may be good for one use, so whoever takes the lease refreshes, and all others wait for that. */
  private async accessToken(id: string, server: McpServer, isStale: (grant: Grant) => boolean): Promise<string> {
    for (let seen: number | undefined; ; await pause(lookEveryMs)) {
      const stored = await this.read(id)
      if (!stored) throw needsAuthorization()
      const { grant, version } = stored
      seen ??= version
      if (version !== seen || !isStale(grant)) return grant.tokens.access_token
      const row = query.updateTable('mcpGrants').where('id', '=', id).where('version', '=', version)
      const free = sql<boolean>`(refreshing_until is null or refreshing_until < now())`
      if (await this.core.db.first(row.where(free).set({ refreshingUntil: refreshLease }).returning('id')))
        return this.refresh(id, server, grant, version + 1)
    }
  }

  /** A refresh that fails moves the version on too, so that those who waited do not each try in turn. */
  private async refresh(id: string, server: McpServer, grant: Grant, version: number): Promise<string> {
    const { db, outbound } = this.core
    const settle = (sealed?: string) =>
      outlastOutage(
        () =>
          db.all(query.updateTable('mcpGrants').set({ sealed, version, refreshingUntil: null }).where('id', '=', id)),
        () => db.closed,
      )
    const tokens = await (await import('./protocol.js'))
      .refresh(outbound, grant, this.launchOf(server).oauthClient)
      .catch(async (error: unknown) => {
        await settle()
        throw error
      })
    if (!tokens) {
      await db.all(query.deleteFrom('mcpGrants').where('id', '=', id))
      throw needsAuthorization()
    }
    await settle(
      this.seal({ ...grant, tokens: { scope: grant.tokens.scope, ...tokens }, expiresAt: expiryOf(tokens) }, id),
    )
    return tokens.access_token
  }

  private seal(grant: Grant, id: string): string {
    return this.core.vault.seal(JSON.stringify(grant), id)
  }
}
