import pg from 'pg'
import { type Connection, type Driver, type Lane, preferIndexes } from './driver.js'
import { PostgresConnection, unavailable } from './postgres-connection.js'
import { statementNamer } from './statement-names.js'

export interface PostgresOptions {
  url: string
  poolSize: number
  /** How long a statement may go unanswered before its connection counts as lost. */
  timeoutMs: number
  preparedStatements: boolean
}

export const ignoreError = () => {}

export class PostgresDriver implements Driver {
  readonly embedded = false
  /**
   * The time-outs free the locks of a node that froze inside a transaction: between statements, or while it was being
   * sent more rows than its socket holds. They are local so that poolers accept them.
   */
  readonly begin = [
    'begin',
    "select set_config('idle_in_transaction_session_timeout', '5s', true), set_config('tcp_user_timeout', '5s', true)",
  ]
  private readonly pools: Record<Lane, pg.Pool>
  private readonly connections = new WeakMap<pg.PoolClient, Connection>()
  private readonly nameOf

  constructor(private readonly options: PostgresOptions) {
    this.nameOf = options.preparedStatements ? statementNamer() : () => ''
    this.pools = {
      shared: this.createPool(options.poolSize, 300_000),
      background: this.createPool(Math.ceil(options.poolSize / 2), 60_000),
      reserved: this.createPool(3, 300_000),
      patient: this.createPool(2, 1000),
      recovery: this.createPool(2, 1000),
    }
  }

  async connect(lane: Lane): Promise<Connection> {
    const client = await this.pools[lane].connect().catch((error: unknown) => {
      throw unavailable(error)
    })
    let connection = this.connections.get(client)
    if (!connection) {
      const timeoutMs = lane === 'patient' || lane === 'recovery' ? 0 : this.options.timeoutMs
      connection = new PostgresConnection(client, this.nameOf, timeoutMs, (discard) => client.release(discard))
      this.connections.set(client, connection)
      // If this fails, so does the statement behind it.
      if (timeoutMs > 0) connection.script(preferIndexes).catch(ignoreError)
    }
    return connection
  }

  holding<T>(work: () => Promise<T>): Promise<T> {
    return work()
  }

  async close(): Promise<void> {
    await Promise.all(Object.values(this.pools).map((pool) => pool.end()))
  }

  private createPool(max: number, idleTimeoutMillis: number): pg.Pool {
    const { url: connectionString, timeoutMs: connectionTimeoutMillis } = this.options
    const config = {
      connectionString,
      application_name: 'runwire',
      max,
      keepAlive: true,
      idleTimeoutMillis,
      connectionTimeoutMillis,
    }
    // Without these listeners, a connection that the server ends would crash the process.
    return new pg.Pool(config).on('error', ignoreError).on('connect', (client) => client.on('error', ignoreError))
  }
}
