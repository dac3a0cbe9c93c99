import pg from 'pg'
import utils from 'pg/lib/utils.js'
import { RunwireError } from '../lib/errors.js'
import { Batch, type Prepared, type QueuedStatement } from './batch.js'
import type { Connection, Row, RowMeter } from './driver.js'

/** Connection faults, shutdowns, too many clients, a transaction left idle, and a primary that became a standby. */
const outageStates = /^(08|57P0|53300|25P03|25006)/
/** A batch that fits a socket's buffer arrives whole, even if its sender freezes. A larger statement travels alone. */
const mostBatchChars = 32_768

export const unavailable = (cause: unknown) =>
  new RunwireError('UNAVAILABLE', 'The database cannot be reached. Try again.', {}, { cause })

/** The last is a prepared statement that another node's migration has outdated. A new connection cures them all. */
const endsConnection = (error: unknown) =>
  !(error instanceof pg.DatabaseError) ||
  outageStates.test(error.code ?? '') ||
  error.routine === 'RevalidateCachedQuery'

const sizeOf = ({ values }: QueuedStatement) => values.reduce((sum, value) => sum + (value?.length ?? 0), 0)

/** One client of `pg`. The statements that it is given in one turn of the event loop leave as one batch. */
export class PostgresConnection implements Connection {
  private readonly prepared: Prepared = new Map()
  private open: { statements: QueuedStatement[]; chars: number } | undefined
  private last: Promise<unknown> = Promise.resolve()
  private broken = false

  constructor(
    private readonly client: pg.Client,
    private readonly nameOf: (text: string) => string,
    /** 0 waits for ever. */
    private readonly timeoutMs: number,
    private readonly giveBack: (discard: boolean) => void,
  ) {}

  query(text: string, given: readonly unknown[], meter?: RowMeter): Promise<Row[]> {
    // Outside the promise, so that a value that cannot be sent throws before anything behind it is queued.
    const values = given.map((value) => utils.prepareValue(value))
    return new Promise((resolve, reject) =>
      this.enqueue({ text, name: this.nameOf(text), values, meter, resolve, reject }),
    )
  }

  script(text: string): Promise<Row[]> {
    this.open = undefined
    return this.inTurn(async () => {
      const results = await this.client.query<Row>(text).catch((error: unknown) => {
        throw this.translate(error)
      })
      return [results].flat().flatMap(({ rows }) => rows)
    })
  }

  release(discard = false): void {
    this.giveBack(this.broken || discard)
  }

  private enqueue(statement: QueuedStatement): void {
    const chars = sizeOf(statement)
    if (this.open && this.open.chars + chars <= mostBatchChars) {
      this.open.statements.push(statement)
      this.open.chars += chars
      return
    }
    const batch = { statements: [statement], chars }
    this.open = batch
    void this.inTurn(
      () =>
        new Promise<void>((done) =>
          // After the promise jobs in hand, which may add to it.
          process.nextTick(() => {
            if (this.open === batch) this.open = undefined
            this.client.query(new Batch(batch.statements, this.prepared, (error) => this.translate(error), done))
          }),
        ),
    )
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.last.then(() => {
      if (this.timeoutMs === 0) return work()
      const timer = setTimeout(
        () => this.client.connection.stream.destroy(new Error('The database did not answer in time.')),
        this.timeoutMs,
      )
      return work().finally(() => clearTimeout(timer))
    })
    this.last = result.catch(() => {})
    return result
  }

  private translate(error: unknown): unknown {
    if (!endsConnection(error)) return error
    this.broken = true
    return unavailable(error)
  }
}
