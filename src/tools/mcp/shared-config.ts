import { sql } from 'kysely'
import type { Database } from '../../db/database.js'
import { query } from '../../db/query.js'
import { resync, Topic } from '../../db/signals.js'
import type { Transaction } from '../../db/transaction.js'
import { canonicalJson } from '../../lib/json.js'
import type { Vault } from '../../lib/vault.js'
import type { Definition, Definitions } from './definition.js'
import { sessionNamesIn } from './launch.js'

export interface McpServer {
  name: string
  definition: Definition
  /** Changes when the definition does. */
  stamp: string
  sessionNames: string[]
  /** Whose grant it is used with, if anyone's. */
  oauth: 'user' | 'workspace' | undefined
  /** What it offers may differ from one session or user to the next. */
  isPersonal: boolean
  workspaces: string[]
}

const configStored = new Topic<null>('mcpConfig')
const sealedFor = 'mcp config'

/** The config that the database holds for all nodes, and this node's copy of it. */
export class SharedConfig {
  servers: readonly McpServer[] = []
  /** Whether the copy may be behind. */
  inDoubt = false
  private version = 0

  constructor(
    private readonly db: Database,
    private readonly vault: Vault,
    private readonly onChange: () => void,
  ) {
    for (const topic of [configStored, resync]) db.signals.on(topic, () => void this.tryRefresh())
  }

  offeredTo(workspaceId: string): McpServer[] {
    return this.servers.filter(({ workspaces }) => workspaces.includes('*') || workspaces.includes(workspaceId))
  }

  store(tx: Transaction, definitions: Definitions): void {
    const sealedServers = this.vault.seal(JSON.stringify(definitions), sealedFor)
    tx.write(sql`
      insert into mcp_config (version, sealed_servers) values (1, ${sealedServers})
      on conflict (only_row) do update set version = mcp_config.version + 1, sealed_servers = excluded.sealed_servers`)
    tx.write(sql`delete from mcp_tool_lists where server <> all(${Object.keys(definitions)}::text[])`)
    tx.signal(configStored, null)
  }

  async refresh(): Promise<void> {
    const stored = await this.db.first(
      query
        .selectFrom(['mcpConfig', 'installation'])
        .select(['version', 'sealedServers', 'firstWorkspaceId'])
        .where('version', '>', this.version),
    )
    this.inDoubt = false
    if (!stored || stored.version <= this.version) return
    const definitions: Definitions = JSON.parse(this.vault.open(stored.sealedServers, sealedFor))
    this.version = stored.version
    this.servers = Object.entries(definitions).map(([name, definition]) => {
      const [sessionNames, oauth] = [
        sessionNamesIn(definition),
        definition.type === 'stdio' ? undefined : definition.oauth,
      ]
      return {
        name,
        definition,
        stamp: this.vault.sign(canonicalJson([name, definition])),
        sessionNames,
        oauth,
        isPersonal: sessionNames.length > 0 || oauth === 'user',
        workspaces: definition.workspaces ?? [stored.firstWorkspaceId],
      }
    })
    this.onChange()
  }

  /** While the database is away, the copy serves. */
  async tryRefresh(): Promise<void> {
    this.inDoubt = true
    await this.refresh().catch(() => {
      this.inDoubt = true
    })
  }
}
