import type { Insertable, Updateable } from 'kysely'
import { type Connection, Overdue, type Row } from './driver.js'
import { asParameter, compile, Executor, type Statement } from './executor.js'
import { quotedSnakeCase, type Tables } from './query.js'
import { notifyStatement, type Signal, type Topic } from './signals.js'

function columnsOf(row: object): [columns: string[], values: unknown[]] {
  const given = Object.entries(row).filter(([, value]) => value !== undefined)
  return [given.map(([name]) => quotedSnakeCase(name)), given.map(([, value]) => asParameter(value))]
}

/** Reads are awaited. Writes are not: they travel with the next read or the commit, which reports their failure. */
export class Transaction extends Executor {
  readonly beganAt = performance.now()
  readonly signals: Signal[] = []
  readonly committed: (() => void)[] = []
  readonly failed: (() => void)[] = []
  /** It holds the work of several callers. */
  isShared = false
  private readonly closing: (() => void | Promise<void>)[] = []
  private failure: { error: unknown } | undefined
  private deadline = Infinity

  constructor(
    readonly connection: Connection,
    /** Awaited after each read, and after the commit. */
    private readonly giveWay?: () => Promise<void> | undefined,
  ) {
    super()
    this.writeRaw('begin', [])
  }

  /** From `ms` on, reads and the commit throw Overdue, as does any statement that itself takes so long. */
  limitTo(ms: number): void {
    this.deadline = performance.now() + ms
    this.writeRaw("select set_config('statement_timeout', $1, true)", [ms])
  }

  /** A lock that one caller's work waits for may then hold up the others for `lockMs` at most. */
  share(lockMs: number): void {
    this.isShared = true
    this.writeRaw("select set_config('lock_timeout', $1, true)", [lockMs])
  }

  /** Undoes a shared transaction, so that its work runs again in one of its own. */
  standAlone(): void {
    if (this.isShared) throw new Error('This work needs a transaction of its own.')
  }

  raw(text: string, values: readonly unknown[]): Promise<Row[]> {
    if (performance.now() > this.deadline) return Promise.reject(new Overdue('INTERNAL', 'The work was not brief.'))
    const rows = this.watch(this.connection.query(text, values))
    return this.giveWay ? rows.finally(this.giveWay) : rows
  }

  script(text: string): Promise<Row[]> {
    return this.watch(this.connection.script(text))
  }

  write(statement: Statement<unknown>): void {
    this.writeRaw(...compile(statement))
  }

  // These two are for the writes of every turn, which Kysely takes longer to build than Postgres does to make.

  insert<Table extends keyof Tables>(table: Table, row: Insertable<Tables[Table]>): void {
    const [columns, values] = columnsOf(row)
    const places = columns.map((_column, index) => `$${index + 1}`)
    this.writeRaw(`insert into ${quotedSnakeCase(table)} (${columns}) values (${places})`, values)
  }

  update<Table extends keyof Tables>(table: Table, id: string, changes: Updateable<Tables[Table]>): void {
    const [columns, values] = columnsOf(changes)
    const settings = columns.map((column, index) => `${column} = $${index + 2}`)
    this.writeRaw(`update ${quotedSnakeCase(table)} set ${settings} where id = $1`, [id, ...values])
  }

  writeRaw(text: string, values: readonly unknown[]): void {
    this.inBackground(this.connection.query(text, values))
  }

  /** Tells every node, this one too, if and when the transaction commits. */
  signal<Value>(topic: Topic<Value>, value: Value): void {
    this.signals.push([topic.name, value])
  }

  /** Steps run in the order given, and may add more. */
  beforeCommit(step: () => void | Promise<void>): void {
    this.closing.push(step)
  }

  afterCommit(step: () => void): void {
    this.committed.push(step)
  }

  /** After a rollback, or a commit that is in doubt. */
  afterFailure(step: () => void): void {
    this.failed.push(step)
  }

  async prepareCommit(): Promise<void> {
    for (const step of this.closing) await step()
  }

  async commit(origin: string | undefined): Promise<void> {
    if (origin && this.signals.length > 0) this.write(notifyStatement(origin, this.signals))
    // Commits that notify take turns on one lock, for which pieces that ran again would only queue again.
    if (this.isShared)
      this.writeRaw("select set_config('lock_timeout', current_setting('statement_timeout'), true)", [])
    // Postgres answers the commit of a failed transaction with a rollback, and no error.
    await this.raw('commit', [])
    if (this.failure) throw this.failure.error
  }

  private inBackground(result: Promise<unknown>): void {
    result.catch((error: unknown) => {
      this.failure ??= { error }
    })
  }

  /** Once one statement fails, so does every later one. The first failure is the one that says why. */
  private watch<T>(result: Promise<T>): Promise<T> {
    return result.catch((error: unknown) => {
      this.failure ??= { error }
      throw this.failure.error
    })
  }
}

/** Gives a function that collects values, and hands those of a transaction to `finish` together, before its commit. */
export function gathering<Value>(finish: (tx: Transaction, values: Value[]) => Promise<void>) {
  const gathered = new WeakMap<Transaction, Value[]>()
  return (tx: Transaction, value: Value): void => {
    if (gathered.get(tx)?.push(value)) return
    const values = [value]
    gathered.set(tx, values)
    tx.beforeCommit(() => {
      gathered.delete(tx)
      return finish(tx, values)
    })
  }
}
