import { hasCode } from '../lib/errors.js'
import type { Log } from '../lib/log.js'
import { type Connection, type Driver, type Lane, type Row, type RowMeter, sqlState } from './driver.js'
import { Executor } from './executor.js'
import { Signals } from './signals.js'
import { Transaction } from './transaction.js'

const deadlockDetected = '40P01'
const mostDeadlocks = 3

/** Runs each statement on its own, on any connection of one lane. */
export class LaneExecutor extends Executor {
  constructor(
    protected readonly driver: Driver,
    private readonly lane: Lane,
  ) {
    super()
  }

  raw(text: string, values: readonly unknown[], meter?: RowMeter): Promise<Row[]> {
    return this.withConnection((connection) => connection.query(text, values, meter), false)
  }

  script(text: string): Promise<Row[]> {
    return this.withConnection((connection) => connection.script(text), true)
  }

  private async withConnection(work: (connection: Connection) => Promise<Row[]>, mayBegin: boolean): Promise<Row[]> {
    const connection = await this.driver.connect(this.lane)
    try {
      const rows = await work(connection)
      connection.release()
      return rows
    } catch (error) {
      connection.release(mayBegin)
      throw error
    }
  }
}

export class Database extends LaneExecutor {
  readonly signals: Signals
  readonly reserved: LaneExecutor
  readonly patient: LaneExecutor
  readonly recovery: LaneExecutor
  closed = false

  constructor(driver: Driver, log: Log) {
    super(driver, 'shared')
    this.signals = new Signals(log)
    this.reserved = new LaneExecutor(driver, 'reserved')
    this.patient = new LaneExecutor(driver, 'patient')
    this.recovery = new LaneExecutor(driver, 'recovery')
  }

  get embedded(): boolean {
    return this.driver.embedded
  }

  /** Undefined for the embedded database, which has no other node to notify. */
  get origin(): string | undefined {
    return this.embedded ? undefined : this.signals.origin
  }

  /**
   * `work` may run again after a deadlock, so its effects belong in the transaction or in `afterCommit`. It must
   * wait for nothing but its own statements. After UNAVAILABLE the transaction may or may not have committed.
   */
  async transaction<T>(work: (tx: Transaction) => Promise<T>, lane: Lane = 'shared'): Promise<T> {
    for (let deadlocks = 0; ; deadlocks++) {
      try {
        return await this.attempt(work, lane)
      } catch (error) {
        if (sqlState(error) !== deadlockDetected || deadlocks === mostDeadlocks) throw error
      }
    }
  }

  close(): Promise<void> {
    this.closed = true
    return this.driver.close()
  }

  private async attempt<T>(work: (tx: Transaction) => Promise<T>, lane: Lane): Promise<T> {
    const connection = await this.driver.connect(lane)
    const tx = new Transaction(connection, this.driver.begin)
    let result: T
    try {
      result = await this.driver.holding(async () => {
        const value = await work(tx)
        await tx.prepareCommit()
        return value
      })
    } catch (error) {
      const stillOpen = await connection.script('rollback').then(
        () => false,
        () => true,
      )
      connection.release(stillOpen)
      throw error
    }
    try {
      await tx.commit(this.origin)
    } catch (error) {
      connection.release(true)
      if (hasCode(error, 'UNAVAILABLE')) this.signals.commitInDoubt()
      throw error
    }
    connection.release()
    for (const step of tx.committed) step()
    this.signals.deliver(tx.signals, true)
    return result
  }
}
