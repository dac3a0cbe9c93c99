import { LRUCache } from 'lru-cache'
import { changed } from '../../access/changes.js'
import type { Database } from '../../db/database.js'
import { anyOf, query } from '../../db/query.js'
import { resync } from '../../db/signals.js'
import { unique } from '../../lib/collections.js'
import { messageOf } from '../../lib/errors.js'
import type { JsonObject } from '../../lib/json.js'
import type { Limits } from '../../lib/limit.js'
import type { Log } from '../../lib/log.js'
import type { Outbound } from '../../lib/outbound/outbound.js'
import { sha256 } from '../../lib/secrets.js'
import { mcpPrefix } from '../../lib/tool-spec.js'
import type { Vault } from '../../lib/vault.js'
import { atMost, unlessAborted } from '../../lib/wait.js'
import { markedArgumentsOf } from '../../models/provider.js'
import type { Assignment } from '../../sessions/runs/open-run.js'
import { openMcpEnv } from '../../sessions/session-tools.js'
import type { MissingServer } from '../../sessions/tables.js'
import { type ServerTool, type ToolContext, userOf } from '../tool.js'
import { CallFailure } from './call-failure.js'
import { readConfigFile } from './config-file.js'
import { guidanceFor } from './guidance.js'
import { launchOf, type Variables } from './launch.js'
import { Grants } from './oauth/grants.js'
import { Pool, type Target } from './pool.js'
import { Recorder, readToolLists } from './records.js'
import { type McpOutput, withResources } from './results.js'
import { type McpServer, SharedConfig } from './shared-config.js'
import type { ListedTool } from './tables.js'
import type { McpTool } from './tool-list.js'
import { mayGrant, prefixOf } from './tool-names.js'
import { needsAuthorization, reasonFor, reasonsInWords, Unusable } from './unusable.js'

export interface McpSettings {
  configPath: string | undefined
  /** What `${NAME}` is filled from. */
  variables: Variables
  connectMs: number
  callMs: number
  idleMs: number
}

export interface McpFailure {
  server: string
  error: string | null
}

export interface McpOffer {
  tools: ServerTool[]
  /** What the model is told beside them. */
  guidance: string
  missing: MissingServer[]
}

export const answerSeconds = 10

/** A node's MCP servers, as tools. The SDK is loaded with the first connection. */
export class Mcp {
  private readonly probes = new LRUCache<string, Promise<McpTool[]>>({ max: 100, ttl: 60_000 })
  readonly config: SharedConfig
  readonly grants: Grants
  private readonly pool: Pool
  private readonly recorder: Recorder

  constructor(
    private readonly core: { db: Database; vault: Vault; log: Log; limits: Limits; outbound: Outbound },
    readonly settings: McpSettings,
  ) {
    const { db, vault, log, limits } = core
    this.grants = new Grants(core, settings.variables)
    this.recorder = new Recorder(db, log)
    this.pool = new Pool({
      ...settings,
      log,
      limit: limits.mcpConnections,
      serverCount: () => this.config.servers.length,
      onTools: (target, tools) => this.recorder.connected(target, tools),
      onEnd: (target, error) => this.ended(target, error),
    })
    this.config = new SharedConfig(db, vault, () =>
      this.pool.retireWhere(({ server }) => !this.config.servers.some(({ stamp }) => stamp === server.stamp)),
    )
    db.signals.on(changed, ({ type, action, id }) => {
      if (type === 'SESSION' && action === 'DELETED') this.pool.closeWhere(({ sessionId }) => sessionId === id)
    })
    // If this fails, those connections close when idle.
    db.signals.on(resync, () => void this.closeForDeletedSessions().catch(() => {}))
  }

  get connectionCount(): number {
    return this.pool.size
  }

  async start(): Promise<void> {
    const { db } = this.core
    const { configPath, variables } = this.settings
    if (configPath) {
      const definitions = await readConfigFile(configPath, variables)
      await db.transaction(async (tx) => this.config.store(tx, definitions))
    } else if (db.embedded) {
      // There is no other node whose file this could be.
      await db.all(query.deleteFrom('mcpConfig'))
    }
    await this.config.refresh()
  }

  async stop(): Promise<void> {
    await this.pool.stop()
    await this.recorder.stop()
  }

  /** Connects to the servers whose tools the agent could be granted. One that fails costs only its tools. */
  async toolsFor(assignment: Assignment, signal: AbortSignal): Promise<McpOffer> {
    const mayUse = (prefix: string) => assignment.agent.grants.every((patterns) => mayGrant(patterns, prefix))
    const targets = mayUse(mcpPrefix) ? await this.targetsOf(assignment, ({ name }) => mayUse(prefixOf(name))) : []
    signal.throwIfAborted()
    const offers = targets.map((target) =>
      this.pool.use(target, async (connection) => ({ tools: await connection.tools(), says: connection.instructions })),
    )
    const [tools, missing, instructions]: [ServerTool[], MissingServer[], [string, string][]] = [[], [], []]
    for (const [index, offer] of (await unlessAborted(Promise.allSettled(offers), signal)).entries()) {
      const server = (targets[index] as Target).server.name
      if (offer.status === 'rejected') {
        missing.push({ server, reason: reasonFor(offer.reason) })
        continue
      }
      instructions.push([server, offer.value.says])
      for (const tool of offer.value.tools.filter(({ fault }) => !fault))
        tools.push({
          ...tool,
          run: async (input, context) =>
            withResources(context, await this.call(server, tool, markedArgumentsOf({ ...context, input }), context)),
        })
    }
    return { tools, missing, guidance: guidanceFor(instructions, missing) }
  }

  /** As last recorded, those with a `fault` too. A server with no record is asked, if it can be started without a session. */
  async offeredTo(workspaceId: string): Promise<ListedTool[]> {
    await this.config.refresh()
    const servers = this.config.offeredTo(workspaceId)
    if (servers.length === 0) return []
    const recorded = await readToolLists(this.core.db, servers, workspaceId)
    const lists = await Promise.all(
      servers.map((server, index) => recorded[index] ?? this.probe(server, workspaceId).catch(() => [])),
    )
    if (recorded.includes(undefined)) await atMost(1000, this.recorder.written())
    return lists.flat()
  }

  /** Tries each server that can be started without a session. One that answered within a minute is not tried again. */
  async failingFor(workspaceId: string): Promise<McpFailure[]> {
    await this.config.refresh()
    const servers = this.config.offeredTo(workspaceId).filter(({ isPersonal }) => !isPersonal)
    const late = AbortSignal.timeout(answerSeconds * 1000)
    const reasonOf = (error: unknown) =>
      error === late.reason ? `It did not answer within ${answerSeconds} seconds.` : messageOf(error)
    const tries = servers.map((server) =>
      unlessAborted(this.probe(server, workspaceId), late).then(
        () => [],
        (error: unknown) => [{ server: server.name, error: reasonOf(error) }],
      ),
    )
    return (await Promise.all(tries)).flat()
  }

  /** A query that looked for the record just before it was written shares the answer, and starts no second process. */
  private async probe(server: McpServer, workspaceId: string): Promise<McpTool[]> {
    const [grantId] = await this.grants.idsFor([server], workspaceId, null)
    const target = this.target(server, { workspaceId, sessionId: null, grantId }, new Map())
    const listing = this.probes.get(target.identity) ?? this.pool.use(target, (connection) => connection.tools())
    if (!this.probes.has(target.identity)) this.probes.set(target.identity, listing)
    listing.catch(() => this.probes.delete(target.identity))
    return listing
  }

  private async call(server: string, tool: McpTool, input: JsonObject, context: ToolContext): Promise<McpOutput> {
    const { assignment, toolUseId, signal } = context
    const send = async () => {
      const [target] = await this.targetsOf(assignment, ({ name }) => name === server)
      signal.throwIfAborted()
      if (!target) throw new CallFailure('unsent', 'its server is no longer offered')
      let reached = false
      const calling = this.pool.use(target, (connection) => {
        reached = true
        const meta = {
          toolUseId,
          ...context.trace,
          ...(target.server.definition.sendUser && { user: userOf(context) }),
        }
        return connection.call(tool, input, meta, signal)
      })
      // Why it cannot be reached is for the operator: it may name paths and addresses.
      return calling.catch((error: unknown) => {
        throw reached ? error : new CallFailure('unsent', `its server ${reasonsInWords[reasonFor(error)]}`)
      })
    }
    for (let tries = 1; ; tries++) {
      try {
        return await send()
      } catch (error) {
        if (!(error instanceof CallFailure)) throw error
        if (tries === 2 || !error.mayBeRepeated(tool.readOnly)) throw error.forModel(tool.readOnly)
      }
    }
  }

  /** No connection is opened from a copy of the config that has not just been checked. */
  private async targetsOf({ task, session }: Assignment, wanted: (server: McpServer) => boolean): Promise<Target[]> {
    const { workspaceId, sessionId, requesterId } = task
    const byCopy = async () => {
      const servers = this.config.offeredTo(workspaceId).filter(wanted)
      if (servers.length === 0) return []
      const values = openMcpEnv(this.core.vault, sessionId, session.sealedMcpEnv)
      const grantIds = await this.grants.idsFor(servers, workspaceId, requesterId)
      return servers.map((server, index) =>
        this.target(server, { workspaceId, sessionId, grantId: grantIds[index] }, values),
      )
    }
    const targets = await byCopy()
    if (!this.config.inDoubt && !targets.some((target) => this.pool.wouldConnect(target))) return targets
    await this.config.tryRefresh()
    return byCopy()
  }

  private target(
    server: McpServer,
    { workspaceId, sessionId, grantId }: Pick<Target, 'workspaceId' | 'sessionId'> & { grantId: string | undefined },
    values: ReadonlyMap<string, string>,
  ): Target {
    return {
      server,
      workspaceId,
      sessionId,
      identity: sha256(JSON.stringify([server.stamp, grantId, server.sessionNames.map((name) => values.get(name))])),
      tokens: grantId === undefined ? undefined : this.grants.tokensOf(grantId, server),
      launch: () => {
        if (server.oauth && !grantId) throw needsAuthorization()
        return launchOf(server.definition, this.settings.variables, (name) => values.get(name))
      },
    }
  }

  private ended(target: Target, error: unknown): void {
    const reason = error === undefined ? null : messageOf(error)
    this.recorder.ended(target, reason)
    if (reason === null || (error instanceof Unusable && error.reason.startsWith('NEEDS_'))) return
    this.core.log.warn({ server: target.server.name, sessionId: target.sessionId, reason }, 'An MCP server failed')
  }

  private async closeForDeletedSessions(): Promise<void> {
    const ids = unique(this.pool.targets.flatMap(({ sessionId }) => sessionId ?? []))
    if (ids.length === 0) return
    const living = await this.core.db.all(query.selectFrom('sessions').select('id').where('id', '=', anyOf(ids)))
    const gone = ids.filter((id) => !living.some((session) => session.id === id))
    this.pool.closeWhere(({ sessionId }) => sessionId !== null && gone.includes(sessionId))
  }
}
