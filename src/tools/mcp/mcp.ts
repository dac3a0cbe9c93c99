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
import { sha256 } from '../../lib/secrets.js'
import { mcpPrefix } from '../../lib/tool-spec.js'
import type { Vault } from '../../lib/vault.js'
import { atMost, unlessAborted } from '../../lib/wait.js'
import { markedArgumentsOf } from '../../models/provider.js'
import type { Assignment } from '../../sessions/runs/open-run.js'
import { openMcpEnv } from '../../sessions/session-tools.js'
import type { ServerTool, ToolContext, ToolOutput } from '../tool.js'
import { CallFailure } from './call-failure.js'
import { readConfigFile } from './config-file.js'
import { launchOf, MissingValue, type Variables } from './launch.js'
import { Pool, type Target } from './pool.js'
import { Recorder, readToolLists } from './records.js'
import { type McpServer, SharedConfig } from './shared-config.js'
import type { ListedTool } from './tables.js'
import type { McpTool } from './tool-list.js'
import { mayGrant, prefixOf } from './tool-names.js'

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

export const answerSeconds = 10

/** A node's MCP servers, as tools. The SDK is loaded with the first connection. */
export class Mcp {
  private readonly probes = new LRUCache<string, Promise<McpTool[]>>({ max: 100, ttl: 60_000 })
  readonly config: SharedConfig
  private readonly pool: Pool
  private readonly recorder: Recorder

  constructor(
    private readonly core: { db: Database; vault: Vault; log: Log; limits: Limits },
    readonly settings: McpSettings,
  ) {
    const { db, vault, log, limits } = core
    this.recorder = new Recorder(db, log)
    this.pool = new Pool({
      ...settings,
      log,
      limit: limits.mcpConnections,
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
  async toolsFor(assignment: Assignment, signal: AbortSignal): Promise<ServerTool[]> {
    const mayUse = (prefix: string) => assignment.agent.grants.every((patterns) => mayGrant(patterns, prefix))
    if (!mayUse(mcpPrefix)) return []
    const targets = await this.targetsOf(assignment, ({ name }) => mayUse(prefixOf(name)))
    signal.throwIfAborted()
    const lists = targets.map(async (target) =>
      (await this.listOf(target).catch(() => []))
        .filter(({ fault }) => !fault)
        .map(
          (tool): ServerTool => ({
            ...tool,
            run: (input, context) =>
              this.call(target.server.name, tool, markedArgumentsOf({ ...context, input }), context),
          }),
        ),
    )
    return (await unlessAborted(Promise.all(lists), signal)).flat()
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
    const servers = this.config.offeredTo(workspaceId).filter(({ sessionNames }) => sessionNames.length === 0)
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
  private probe(server: McpServer, workspaceId: string): Promise<McpTool[]> {
    const listing = this.probes.get(server.stamp) ?? this.listOf(this.target(server, workspaceId, null, new Map()))
    if (!this.probes.has(server.stamp)) this.probes.set(server.stamp, listing)
    listing.catch(() => this.probes.delete(server.stamp))
    return listing
  }

  private listOf(target: Target): Promise<McpTool[]> {
    return this.pool.use(target, (connection) => connection.tools())
  }

  private async call(server: string, tool: McpTool, input: JsonObject, context: ToolContext): Promise<ToolOutput> {
    const { assignment, signal } = context
    const send = async () => {
      const [target] = await this.targetsOf(assignment, ({ name }) => name === server)
      signal.throwIfAborted()
      if (!target) throw new CallFailure('unsent', 'its server is no longer offered')
      let reached = false
      const calling = this.pool.use(target, (connection) => {
        reached = true
        return connection.call(tool, input, signal)
      })
      // Why it cannot be reached is for the operator: it may name paths and addresses.
      return calling.catch((error: unknown) => {
        throw reached ? error : new CallFailure('unsent', 'its server cannot be reached')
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
    const byCopy = () => {
      const servers = this.config.offeredTo(task.workspaceId).filter(wanted)
      if (servers.length === 0) return []
      const values = openMcpEnv(this.core.vault, task.sessionId, session.sealedMcpEnv)
      return servers.map((server) => this.target(server, task.workspaceId, task.sessionId, values))
    }
    const targets = byCopy()
    if (!this.config.inDoubt && !targets.some((target) => this.pool.wouldConnect(target))) return targets
    await this.config.tryRefresh()
    return byCopy()
  }

  private target(
    server: McpServer,
    workspaceId: string,
    sessionId: string | null,
    values: ReadonlyMap<string, string>,
  ): Target {
    return {
      server,
      workspaceId,
      sessionId,
      identity: sha256(JSON.stringify([server.stamp, server.sessionNames.map((name) => values.get(name))])),
      launch: () => launchOf(server.definition, this.settings.variables, (name) => values.get(name)),
    }
  }

  private ended(target: Target, error: unknown): void {
    const reason = error === undefined ? null : messageOf(error)
    this.recorder.ended(target, reason)
    if (reason === null || error instanceof MissingValue) return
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
