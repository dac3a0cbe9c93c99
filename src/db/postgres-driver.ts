import pg from 'pg'
import { withPostgresSslModes } from './connection-url.js'
import type { Connection, Driver, Lane } from './driver.js'
import { statementNamer } from './plans.js'
import { type LaneRules, PostgresConnection, unavailable } from './postgres-connection.js'

export interface PostgresOptions {
  url: string
  poolSize: number
  /** How long a statement may take. */
  timeoutMs: number
  preparedStatements: boolean
}

export const ignoreError = () => {}

/**
 * These last for one transaction, so that none reaches another client through a pooler. The last two free the locks of
 * a node that froze: between statements, or while it was being sent more rows than its socket holds.
 */
const localSettings = (timeoutMs: number, plans: string) => `
  select set_config('statement_timeout', '${timeoutMs}', true), set_config('lock_timeout', '${timeoutMs * 0.8}', true),
    set_config('jit', 'off', true), set_config('plan_cache_mode', '${plans}', true),
    set_config('idle_in_transaction_session_timeout', '5s', true), set_config('tcp_user_timeout', '5s', true)`

export class PostgresDriver implements Driver {
  readonly embedded = false
  private readonly lanes: Record<Lane, { pool: pg.Pool; rules: LaneRules }>
  private readonly connections = new WeakMap<pg.PoolClient, Connection>()

  constructor({ url, poolSize, timeoutMs, preparedStatements }: PostgresOptions) {
    const nameOf = preparedStatements ? statementNamer() : () => ''
    const config = {
      connectionString: withPostgresSslModes(url),
      application_name: 'runwire',
      keepAlive: true,
      keepAliveInitialDelayMillis: 10_000,
    }
    // Connecting has a time-out even in a lane where waiting for a turn has none.
    class Client extends pg.Client {
      constructor() {
        super({ ...config, connectionTimeoutMillis: timeoutMs })
        // Without a listener here and on the pool, a connection that the server ends would crash the process.
        this.on('error', ignoreError)
      }
    }
    const lane = (max: number, idleTimeoutMillis: number, timeoutMs: number, plans = 'auto') => ({
      pool: new pg.Pool({ Client, max, idleTimeoutMillis, connectionTimeoutMillis: timeoutMs }).on(
        'error',
        ignoreError,
      ),
      rules: { nameOf, timeoutMs, prelude: localSettings(timeoutMs, plans) },
    })
    this.lanes = {
      // Requests and chat turns.
      shared: lane(poolSize, 300_000, timeoutMs),
      // Other tasks, so that a batch that queues for its agent's lock leaves those alone.
      background: lane(Math.ceil(poolSize / 2), 60_000, timeoutMs),
      // Deltas and heartbeats, so that a flood of requests cannot cost a run its lease.
      // Left to itself, Postgres plans each commit of deltas anew.
      reserved: lane(3, 300_000, timeoutMs, 'force_generic_plan'),
      // The check that LISTEN still hears.
      echo: lane(1, 60_000, 2000),
      // Requests that have proved long.
      patient: lane(2, 1000, 0),
      // Migrations, the upkeep job and the embedding job.
      upkeep: lane(2, 1000, 0),
      // pg-boss, which takes jobs back from lost workers.
      recovery: lane(2, 1000, 0),
    }
  }

  async connect(lane: Lane): Promise<Connection> {
    const { pool, rules } = this.lanes[lane]
    const client = await pool.connect().catch((error: unknown) => {
      throw unavailable(error)
    })
    const connection =
      this.connections.get(client) ?? new PostgresConnection(client, rules, (discard) => client.release(discard))
    this.connections.set(client, connection)
    return connection
  }

  holding<T>(work: () => Promise<T>): Promise<T> {
    return work()
  }

  async close(): Promise<void> {
    await Promise.all(Object.values(this.lanes).map(({ pool }) => pool.end()))
  }
}
