import { conflict } from '../lib/errors.js'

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

/**
 * `shared` serves requests and chat turns. `background` serves other tasks, so that a batch that queues for its agent's
 * lock leaves those alone. `reserved` carries deltas and heartbeats, so that a flood of requests cannot cost a run its
 * lease. `patient` has no time-out, for migrations and upkeep. Nor has `recovery`, which is pg-boss's alone.
 */
export type Lane = 'shared' | 'background' | 'reserved' | 'patient' | 'recovery'

/** What differs between a Postgres server and the embedded database. A lost connection throws UNAVAILABLE. */
export interface Driver {
  readonly embedded: boolean
  /** The statements that start a transaction. */
  readonly begin: readonly string[]
  connect(lane: Lane): Promise<Connection>
  /** Wraps work that holds a connection, so that a driver with only one can refuse a second request for it. */
  holding<T>(work: () => Promise<T>): Promise<T>
  close(): Promise<void>
}

/**
 * A prepared statement keeps its plan until its tables are next analysed, and a plan made while they were small would
 * scan them whole. Every statement on a request's path has an index.
 */
export const preferIndexes = 'set enable_seqscan = off; set jit = off'

export const sqlState = (error: unknown) =>
  error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined

export const violates = (error: unknown, constraint: string) =>
  error instanceof Error && 'constraint' in error && error.constraint === constraint

/** For `catch`: a violation of this constraint becomes a CONFLICT. */
export const conflictOn =
  (constraint: string, message: string) =>
  (error: unknown): never => {
    throw violates(error, constraint) ? conflict(message) : error
  }
