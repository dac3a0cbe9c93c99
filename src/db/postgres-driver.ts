import pg from 'pg'
import { RunwireError } from '../lib/errors.js'
import type { Connection, Driver, Lane, Row } from './driver.js'

export interface PostgresOptions {
  url: string
  poolSize: number
  /** How long a statement may go unanswered before its connection counts as lost. */
  timeoutMs: number
  preparedStatements: boolean
}

/** Connection faults, shutdowns, too many clients, a transaction left idle, and a primary that became a standby. */
const outageStates = /^(08|57P0|53300|25P03|25006)/
const mostPreparedStatements = 500

function translate(error: unknown): unknown {
  if (error instanceof pg.DatabaseError && !outageStates.test(error.code ?? '')) return error
  return unavailable(error)
}

const unavailable = (cause: unknown) =>
  new RunwireError('UNAVAILABLE', 'The database cannot be reached. Try again.', {}, { cause })

export const ignoreError = () => {}

export class PostgresDriver implements Driver {
  readonly embedded = false
  private readonly pools: Record<Lane, pg.Pool>
  private readonly statementNames = new Map<string, string>()

  constructor(private readonly options: PostgresOptions) {
    this.pools = {
      shared: this.createPool(options.poolSize, options.timeoutMs),
      reserved: this.createPool(3, options.timeoutMs),
      patient: this.createPool(2, 0),
    }
  }

  async connect(lane: Lane): Promise<Connection> {
    const client = await this.pools[lane].connect().catch((error: unknown) => {
      throw unavailable(error)
    })
    let broken = false
    const send = (config: pg.QueryConfig) =>
      new Promise<Row[]>((resolve, reject) => {
        corkUntilIdle(client)
        client.query(config, (error, result: pg.QueryResult | pg.QueryResult[]) => {
          if (!error) return resolve(Array.isArray(result) ? result.flatMap(({ rows }) => rows) : result.rows)
          const translated = translate(error)
          broken ||= translated !== error
          reject(translated)
        })
      })
    return {
      query: (text, values) => send({ text, values: values as unknown[], name: this.nameOf(text) }),
      script: (text) => send({ text }),
      release: (discard) => client.release(broken || discard),
    }
  }

  holding<T>(work: () => Promise<T>): Promise<T> {
    return work()
  }

  async close(): Promise<void> {
    await Promise.all(Object.values(this.pools).map((pool) => pool.end()))
  }

  private createPool(max: number, timeoutMs: number): pg.Pool {
    const config: pg.PoolConfig & { pipeline: boolean } = {
      connectionString: this.options.url,
      application_name: 'runwire',
      max,
      pipeline: true,
      keepAlive: true,
      idleTimeoutMillis: timeoutMs ? 300_000 : 1000,
      connectionTimeoutMillis: this.options.timeoutMs,
      query_timeout: timeoutMs,
    }
    // Without these listeners, a connection that the server ends would crash the process.
    return new pg.Pool(config).on('error', ignoreError).on('connect', (client) => client.on('error', ignoreError))
  }

  private nameOf(text: string): string | undefined {
    if (!this.options.preparedStatements) return undefined
    let name = this.statementNames.get(text)
    if (!name && this.statementNames.size < mostPreparedStatements) {
      name = `s${this.statementNames.size}`
      this.statementNames.set(text, name)
    }
    return name
  }
}

/** Statements sent in one turn of the event loop leave in one packet. */
function corkUntilIdle(client: pg.PoolClient): void {
  const { stream } = (client as unknown as pg.Client).connection
  if (stream.writableCorked) return
  stream.cork()
  queueMicrotask(() => process.nextTick(() => stream.uncork()))
}
