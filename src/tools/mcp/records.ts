import { randomUUID } from 'node:crypto'
import { sql } from 'kysely'
import type { Database } from '../../db/database.js'
import type { Statement } from '../../db/executor.js'
import { query } from '../../db/query.js'
import type { Log } from '../../lib/log.js'
import { outlastOutage } from '../../lib/wait.js'
import type { Target } from './pool.js'
import type { McpServer } from './shared-config.js'
import type { ListedTool } from './tables.js'

export interface ConnectionRecord {
  server: string
  sessionId: string
  connected: boolean
  toolCount: number
  error: string | null
}

export const mostRecords = 1000
const renewMs = 20_000
const openUntil = sql`now() + interval '1 minute'`
const isOpen = sql`coalesce(open_until > now(), false)`

const pruning = sql`
  delete from mcp_connections where ctid = any(array(
    select ctid from mcp_connections where not ${isOpen} and recorded_at <= (
      select recorded_at from mcp_connections where not ${isOpen}
      order by recorded_at desc offset ${sql.lit(mostRecords)} limit 1)
    for update skip locked))`

/** One for each session and server, though several nodes may have served the session. Open ones come first. */
export const readConnections = (db: Database, servers: string[]) =>
  db.all(sql<ConnectionRecord>`
    select server, session_id, connected, case when connected then tool_count else 0 end as tool_count, error from (
      select distinct on (session_id, server) *, ${isOpen} as connected from mcp_connections
      where server = any(${servers}::text[]) order by session_id, server, connected desc, recorded_at desc
    ) as latest order by connected desc, recorded_at desc limit ${sql.lit(mostRecords)}`)

/** The recorded tools of each server, if its present definition has any. */
export async function readToolLists(db: Database, servers: McpServer[], workspaceId: string) {
  const rows = await db.all(
    query
      .selectFrom('mcpToolLists')
      .select(['stamp', 'list'])
      .where(sql<boolean>`workspace_id is null or workspace_id = ${workspaceId}`),
  )
  return servers.map((server) => rows.find(({ stamp }) => stamp === server.stamp)?.list.tools)
}

/** Writes down what this node's connections are doing, in the background, so that no task waits for it. */
export class Recorder {
  private readonly nodeId = randomUUID()
  /** A later write with the same key replaces one that has not been sent. */
  private readonly pending = new Map<string, Statement<unknown>>()
  private writing: Promise<void> | undefined
  private renewal: NodeJS.Timeout | undefined
  private stopped = false

  constructor(
    private readonly db: Database,
    private readonly log: Log,
  ) {}

  connected(target: Target, offered: ListedTool[]): void {
    const { server } = target
    const { isPersonal } = server
    // Every member reads this list, and a server may fit its descriptions and schemas to the session's account.
    const tools = offered.map(({ name, description, inputSchema, readOnly, fault }) => ({
      name,
      ...(isPersonal
        ? { description: 'Described to each session.', inputSchema: { type: 'object' } }
        : { description, inputSchema }),
      readOnly,
      fault: fault && isPersonal ? "The reason is in the server's log" : fault,
    }))
    const workspaceId = isPersonal || server.oauth ? target.workspaceId : null
    this.write(
      `tools/${server.name}/${workspaceId}`,
      sql`
        insert into mcp_tool_lists (server, workspace_id, stamp, list)
        values (${server.name}, ${workspaceId}, ${server.stamp}, ${{ tools }})
        on conflict (server, workspace_id) do update set stamp = excluded.stamp, list = excluded.list
        where (mcp_tool_lists.stamp, mcp_tool_lists.list::text) <> (excluded.stamp, excluded.list::text)`,
    )
    this.record(target, tools.filter(({ fault }) => !fault).length, null)
    this.renewal ??= setInterval(() => this.renew(), renewMs).unref()
  }

  ended(target: Target, error: string | null): void {
    this.record(target, undefined, error)
    this.write('pruning', pruning)
  }

  /** Settles once all that was recorded so far is written. */
  async written(): Promise<void> {
    await this.writing
  }

  stop(): Promise<void> {
    this.stopped = true
    clearInterval(this.renewal)
    return this.written()
  }

  private record({ sessionId, server }: Target, toolCount: number | undefined, error: string | null): void {
    if (sessionId === null) return
    this.write(
      `connection/${sessionId}/${server.name}`,
      sql`
        insert into mcp_connections (session_id, server, node_id, open_until, tool_count, error, recorded_at)
        select id, ${server.name}, ${this.nodeId}, ${toolCount === undefined ? sql`null` : openUntil},
          ${toolCount ?? 0}, ${error}, now()
        from sessions where id = ${sessionId} for key share
        on conflict (session_id, server, node_id) do update set open_until = excluded.open_until,
          tool_count = excluded.tool_count, error = excluded.error, recorded_at = excluded.recorded_at`,
    )
  }

  private renew(): void {
    this.write(
      'renewal',
      sql`
        update mcp_connections set open_until = ${openUntil} where ctid = any(array(
          select ctid from mcp_connections where node_id = ${this.nodeId} and open_until is not null
          for update skip locked))`,
    )
  }

  private write(key: string, statement: Statement<unknown>): void {
    this.pending.delete(key)
    this.pending.set(key, statement)
    this.writing ??= this.drain()
  }

  private async drain(): Promise<void> {
    for (const [key, statement] of this.pending) {
      this.pending.delete(key)
      await outlastOutage(
        () => this.db.all(statement),
        () => this.stopped,
      ).catch((err: unknown) => {
        this.log.warn({ err }, 'The state of an MCP connection could not be recorded')
        if (this.stopped) this.pending.clear()
      })
    }
    this.writing = undefined
  }
}
