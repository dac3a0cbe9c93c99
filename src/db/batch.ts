import pg from 'pg'
import { ValueCounter } from '../lib/value-counter.js'
import type { Row, RowMeter } from './driver.js'

interface Column {
  name: string
  isJson: boolean
  parse(text: string): unknown
}

/** What one connection has prepared: each statement's columns, by the statement's name. */
export type Prepared = Map<string, Column[]>

export interface QueuedStatement {
  text: string
  /** Empty for a statement that is not kept. */
  name: string
  values: (string | Buffer | null)[]
  meter: RowMeter | undefined
  resolve(rows: Row[]): void
  reject(error: unknown): void
}

const jsonTypes: number[] = [pg.types.builtins.JSON, pg.types.builtins.JSONB]
const bytesPerValue = 32

/** JSON of many tiny values takes far more room once it is parsed than it does as text. */
function parsedBytes(columns: Column[], fields: (string | null)[]): number {
  const values = new ValueCounter()
  for (const [index, text] of fields.entries()) if (text && columns[index]?.isJson) values.add(Buffer.from(text))
  return values.count * bytesPerValue
}

/**
 * Several statements as one query of `pg`: one packet each way, and no description of columns that are known. Sent
 * one by one, even pipelined, they cost both sides a system call each.
 */
export class Batch implements pg.Submittable {
  private readonly results: Row[][] = []
  private rows: Row[] = []
  private columns: Column[] | undefined
  private refused: QueuedStatement | undefined

  constructor(
    private readonly statements: readonly QueuedStatement[],
    private readonly prepared: Prepared,
    /** Gives the error to report in place of the one that came. */
    private readonly onFailure: (error: Error, statement?: string) => unknown,
    private readonly onEnd: () => void,
  ) {}

  submit(connection: pg.Connection): void {
    connection.stream.cork()
    for (const { text, name, values } of this.statements) {
      const known = this.prepared.has(name)
      if (!known) {
        // It may exist from a batch that failed before it had run.
        if (name) connection.close({ type: 'S', name }, true)
        connection.parse({ name, text, types: [] }, true)
      }
      connection.bind({ statement: name, values }, true)
      if (!known) connection.describe({ type: 'P' }, true)
      connection.execute({}, true)
    }
    connection.sync()
    connection.stream.uncork()
  }

  handleRowDescription({ fields }: { fields: pg.FieldDef[] }): void {
    this.columns = fields.map(({ name, dataTypeID }) => ({
      name,
      isJson: jsonTypes.includes(dataTypeID),
      parse: pg.types.getTypeParser(dataTypeID),
    }))
  }

  handleDataRow({ fields, length }: { fields: (string | null)[]; length: number }): void {
    const statement = this.statements[this.results.length]
    if (statement === this.refused) return
    this.columns ??= this.prepared.get(this.currentName) ?? []
    try {
      statement?.meter?.(Math.max(length, parsedBytes(this.columns, fields)))
    } catch (error) {
      this.refused = statement
      this.rows = []
      statement?.reject(error)
      return
    }
    const row: Row = {}
    this.columns.forEach(({ name, parse }, index) => {
      const text = fields[index]
      row[name] = text == null ? null : parse(text)
    })
    this.rows.push(row)
  }

  handleCommandComplete(): void {
    const name = this.currentName
    if (name && !this.prepared.has(name)) this.prepared.set(name, this.columns ?? [])
    this.results.push(this.rows)
    this.rows = []
    this.columns = undefined
  }

  /** Nothing is reported before this, since a statement outside a transaction commits only now. */
  handleReadyForQuery(): void {
    this.statements.forEach(({ resolve }, index) => {
      resolve(this.results[index] ?? [])
    })
    this.onEnd()
  }

  /** One failure undoes the statements before it and skips those after it, so it is the failure of all. */
  handleError(error: Error): void {
    const reported = this.onFailure(error, this.statements[this.results.length]?.text)
    for (const { reject } of this.statements) reject(reported)
    this.onEnd()
  }

  private get currentName(): string {
    return this.statements[this.results.length]?.name ?? ''
  }
}
