import { conflict, RunwireError } from '../lib/errors.js'

export type Row = Record<string, unknown>

/** Told the size of each row as it arrives. If it throws, the statement's rows are dropped and it fails with that. */
export type RowMeter = (bytes: number) => void

export interface Connection {
  /** Statements run in the order of the calls. A caller need not wait for one before sending the next. */
  query(text: string, values: readonly unknown[], meter?: RowMeter): Promise<Row[]>
  /** Runs several statements without parameters, and gives the rows of them all. */
  script(text: string): Promise<Row[]>
  /** `discard` closes a connection that may still be inside a transaction. */
  release(discard?: boolean): void
}

/** A pool of connections for one kind of work, so that no kind can starve another. */
export type Lane = 'shared' | 'background' | 'reserved' | 'echo' | 'patient' | 'upkeep' | 'recovery'

/** What differs between a Postgres server and the embedded database. A lost connection throws UNAVAILABLE. */
export interface Driver {
  readonly embedded: boolean
  /** Only the embedded database can tell. */
  isDiskFull?(): boolean
  connect(lane: Lane): Promise<Connection>
  /** Wraps work that holds a connection, so that a driver with only one can refuse a second request for it. */
  holding<T>(work: () => Promise<T>): Promise<T>
  close(): Promise<void>
}

/** A statement ran out of time. `statement` is its text, which holds none of its values. */
export class Overdue extends RunwireError {
  statement = ''
}

/** How often a run tries what ran out of time. A moment's overload should not fail it, and a slow statement must. */
export const mostSlowTries = 3

export const sqlState = (error: unknown) =>
  error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined

/** It ran out of time and surely did not commit, which is not known after a silence: a cause with no state. */
export const cutShort = (error: unknown) => error instanceof Overdue && (!error.cause || Boolean(sqlState(error.cause)))

export const violates = (error: unknown, constraint: string) =>
  error instanceof Error && 'constraint' in error && error.constraint === constraint

/** For `catch`: a violation of this constraint becomes a CONFLICT. */
export const conflictOn =
  (constraint: string, message: string) =>
  (error: unknown): never => {
    throw violates(error, constraint) ? conflict(message) : error
  }

/** The database, or what stands before it, is set up in a way that Runwire cannot work with. */
export class SetupFault extends RunwireError {}
