import { LRUCache } from 'lru-cache'
import { hasCode } from '../lib/errors.js'
import type { Log } from '../lib/log.js'
import { diskFull, isDiskFull } from './disk.js'
import {
  type Connection,
  cutShort,
  type Driver,
  type Lane,
  Overdue,
  type Row,
  type RowMeter,
  sqlState,
} from './driver.js'
import { Executor } from './executor.js'
import { GroupCommit, type Work } from './group-commit.js'
import { Shares } from './shares.js'
import { Signals } from './signals.js'
import { Transaction } from './transaction.js'

const deadlockDetected = '40P01'
const mostDeadlocks = 3
const briefMs = 1000

/** Runs each statement on its own, on any connection of one lane. */
class LaneExecutor extends Executor {
  constructor(
    protected readonly driver: Driver,
    protected readonly log: Log,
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
      throw this.logged(error)
    }
  }

  protected logged(err: unknown): unknown {
    if (err instanceof Overdue)
      this.log.warn({ err, statement: err.statement.slice(0, 2000) }, 'A statement ran out of time')
    return err
  }
}

export class Database extends LaneExecutor {
  readonly signals = new Signals(this.log)
  readonly shares = new Shares(this.signals)
  readonly reserved = new LaneExecutor(this.driver, this.log, 'reserved')
  readonly echo = new LaneExecutor(this.driver, this.log, 'echo')
  /** For upkeep's statements, which have no time-out. */
  readonly upkeep = new LaneExecutor(this.driver, this.log, 'upkeep')
  readonly recovery = new LaneExecutor(this.driver, this.log, 'recovery')
  closed = false
  private readonly groups = new LRUCache<string, GroupCommit>({ max: 10_000 })

  constructor(driver: Driver, log: Log) {
    super(driver, log, 'shared')
  }

  get embedded(): boolean {
    return this.driver.embedded
  }

  get isDiskFull(): boolean {
    return this.driver.isDiskFull?.() ?? false
  }

  /** Undefined for the embedded database, which has no other node to notify. */
  get origin(): string | undefined {
    return this.embedded ? undefined : this.signals.origin
  }

  /**
   * `work` may run again after a deadlock, so its effects belong in the transaction or in `afterCommit`. It must
   * wait for nothing but its own statements. After UNAVAILABLE the transaction may or may not have committed.
   *
   * `patient` is for a request that may be long. It gets `briefMs` in the shared lane, so that a small one never waits
   * behind long ones. If that is too little, it is undone and runs again in its turn, with no time-out.
   */
  async transaction<T>(work: Work<T>, lane: Lane = 'shared'): Promise<T> {
    if (this.isDiskFull) throw diskFull()
    let brief = lane === 'patient' && !this.embedded
    // On the embedded database a pause would keep the one connection from those that it is for.
    const giveWay = lane === 'background' && !this.embedded ? () => this.shares.quietOver() : undefined
    for (let deadlocks = 0; ; ) {
      const tx = new Transaction(await this.driver.connect(brief ? 'shared' : lane), giveWay)
      if (brief) tx.limitTo(briefMs)
      try {
        return await this.attempt(tx, work)
      } catch (error) {
        for (const step of tx.failed) step()
        // Its pieces run again, each alone.
        if (tx.isShared) throw error
        if (brief && cutShort(error)) brief = false
        else if (sqlState(error) !== deadlockDetected || deadlocks++ === mostDeadlocks) throw this.logged(error)
      }
    }
  }

  /**
   * A transaction that may be shared with other work. `work` locks no session but `sessionId`, which is undefined if it
   * makes a new one. For anything else that it must have to itself, it first calls `tx.standAlone()`.
   */
  grouped<T>(sessionId: string | undefined, work: Work<T>, lane: Lane = 'shared'): Promise<T> {
    return this.groupFor(lane, lane, this).add(sessionId, work)
  }

  /** The group of this name, whose transactions are those of `view`. */
  groupFor(name: string, lane: Lane, view: Pick<Database, 'transaction'>): GroupCommit {
    const group = this.groups.get(name) ?? new GroupCommit((work) => view.transaction(work, lane), lane, this.shares)
    this.groups.set(name, group)
    return group
  }

  close(): Promise<void> {
    this.closed = true
    return this.driver.close()
  }

  private async attempt<T>(tx: Transaction, work: Work<T>): Promise<T> {
    const { connection } = tx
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
      if (hasCode(error, 'UNAVAILABLE') && !cutShort(error) && !isDiskFull(error)) this.signals.commitInDoubt()
      throw error
    }
    connection.release()
    for (const step of tx.committed) step()
    this.signals.deliver(tx.signals, true)
    return result
  }
}
