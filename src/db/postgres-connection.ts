import pg from 'pg'
import utils from 'pg/lib/utils.js'
import { RunwireError } from '../lib/errors.js'
import { Batch, type Prepared, type QueuedStatement } from './batch.js'
import { diskFull } from './disk.js'
import { type Connection, Overdue, type Row, type RowMeter, SetupFault, sqlState } from './driver.js'
import { planExpiry } from './plans.js'

/** Connection faults, shutdowns, too many clients, a transaction left idle, and a primary that became a standby. */
const outageStates = /^(08|57P0|53300|25P03|25006)/
/** A batch that fits a socket's buffer arrives whole, even if its sender freezes. A larger statement travels alone. */
const mostBatchChars = 32_768
/** How long after a statement's time-out the server has to report it. */
const graceMs = 1000

/** What the connections of one lane share. */
export interface LaneRules {
  nameOf(text: string): string
  /** 0 waits for ever. */
  timeoutMs: number
  /** Sent ahead of each transaction, and of each statement outside one. */
  prelude?: string
  /** Statements that are each in time may be late together, so after a silence they travel alone for a while. */
  aloneUntil?: number
}

export const unavailable = (cause: unknown) =>
  new RunwireError('UNAVAILABLE', 'The database cannot be reached. Try again.', {}, { cause })

/** The last is a prepared statement that another node's migration has outdated. A new connection cures them all. */
const endsConnection = (error: unknown) =>
  !(error instanceof pg.DatabaseError) ||
  outageStates.test(error.code ?? '') ||
  error.routine === 'RevalidateCachedQuery'

const [lockNotAvailable, queryCanceled] = ['55P03', '57014']
const silence = new Error('The database did not answer in time.')

/** Waiting for a lock passes, as an outage does. Slowness does not. */
function overdue(cause: unknown): Overdue | undefined {
  if (cause === silence) return new Overdue('UNAVAILABLE', unavailable(cause).message, {}, { cause })
  if (!(cause instanceof pg.DatabaseError)) return undefined
  // In a queue for a row, each step has a lock time-out of its own. The context then names the row, as (page,item).
  if (cause.code === lockNotAvailable || (cause.code === queryCanceled && /\(\d+,\d+\)/.test(cause.where ?? '')))
    return new Overdue('UNAVAILABLE', 'Other work in the database holds what this needs. Try again.', {}, { cause })
  const tooSlow = 'A database statement took longer than RUNWIRE_QUERY_TIMEOUT_SECONDS allows, and was cancelled.'
  return cause.code === queryCanceled ? new Overdue('INTERNAL', tooSlow, {}, { cause }) : undefined
}

const [statementMissing, outOfDisk] = ['26000', '53100']

/** No request can cause this, so it is a pooler's doing. */
function poolerFault(cause: unknown): SetupFault | undefined {
  if (!(cause instanceof pg.DatabaseError) || cause.code !== statementMissing) return undefined
  const advice = "Set RUNWIRE_PREPARED_STATEMENTS=false, or PgBouncer's max_prepared_statements to 500."
  return new SetupFault(
    'INTERNAL',
    `A connection pooler before the database loses prepared statements. ${advice}`,
    {},
    { cause },
  )
}

const sizeOf = ({ values }: QueuedStatement) => values.reduce((sum, value) => sum + (value?.length ?? 0), 0)

/** One client of `pg`. The statements that it is given in one turn of the event loop leave as one batch. */
export class PostgresConnection implements Connection {
  private readonly prepared: Prepared = new Map()
  private open: { statements: QueuedStatement[]; chars: number } | undefined
  private last: Promise<unknown> = Promise.resolve()
  private broken = false
  private readonly plansExpired = planExpiry()

  constructor(
    private readonly client: pg.Client,
    private readonly rules: LaneRules,
    private readonly giveBack: (discard: boolean) => void,
  ) {}

  query(text: string, given: readonly unknown[], meter?: RowMeter): Promise<Row[]> {
    // Outside the promise, so that a value that cannot be sent throws before anything behind it is queued.
    const values = given.map((value) => utils.prepareValue(value))
    return new Promise((resolve, reject) =>
      this.enqueue({ text, name: this.rules.nameOf(text), values, meter, resolve, reject }),
    )
  }

  script(text: string): Promise<Row[]> {
    this.open = undefined
    return this.inTurn(async () => {
      const results = await this.client.query<Row>(text).catch((error: unknown) => {
        throw this.translate(error, text)
      })
      return [results].flat().flatMap(({ rows }) => rows)
    })
  }

  release(discard = false): void {
    this.giveBack(this.broken || discard)
  }

  private enqueue(statement: QueuedStatement): void {
    const chars = sizeOf(statement)
    if (this.open && this.open.chars + chars <= mostBatchChars && Date.now() > (this.rules.aloneUntil ?? 0)) {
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
            const statements = [...this.preludes(batch.chars), ...batch.statements]
            this.client.query(new Batch(statements, this.prepared, this.translate, done))
          }),
        ),
    )
  }

  private preludes(chars: number): QueuedStatement[] {
    const texts = [
      this.plansExpired(chars) && 'discard plans',
      this.client.getTransactionStatus() === 'I' && this.rules.prelude,
    ]
    const unawaited = { values: [], meter: undefined, resolve() {}, reject() {} }
    return texts.flatMap((text) => (text ? { text, name: this.rules.nameOf(text), ...unawaited } : []))
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const { timeoutMs } = this.rules
    const result = this.last.then(() => {
      if (timeoutMs === 0) return work()
      const timer = setTimeout(() => {
        this.rules.aloneUntil = Date.now() + 6 * timeoutMs
        this.client.connection.stream.destroy(silence)
      }, timeoutMs + graceMs)
      return work().finally(() => clearTimeout(timer))
    })
    this.last = result.catch(() => {})
    return result
  }

  private readonly translate = (error: unknown, statement = ''): unknown => {
    this.broken ||= endsConnection(error)
    const pooler = poolerFault(error)
    if (pooler) return pooler
    if (sqlState(error) === outOfDisk) return diskFull(error)
    const late = overdue(error)
    if (late) return Object.assign(late, { statement })
    return endsConnection(error) ? unavailable(error) : error
  }
}
