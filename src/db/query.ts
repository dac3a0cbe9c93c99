import {
  DummyDriver,
  type Expression,
  type IdentifierNode,
  Kysely,
  PostgresAdapter,
  PostgresIntrospector,
  PostgresQueryCompiler,
  sql,
} from 'kysely'
import type { Row } from './driver.js'

function memoized(convert: (name: string) => string): (name: string) => string {
  const known = new Map<string, string>()
  return (name) => {
    let converted = known.get(name)
    if (converted === undefined) {
      converted = convert(name)
      known.set(name, converted)
    }
    return converted
  }
}

export const quotedSnakeCase = memoized(
  (name) => `"${name.replace(/[A-Z]/g, '_$&').toLowerCase().replaceAll('"', '""')}"`,
)
const camelCase = memoized((name) => name.replace(/_([a-z])/g, (_match, letter: string) => letter.toUpperCase()))

/** Renames while compiling. Kysely's own plugin copies the whole tree of every query to do it. */
class SnakeCaseCompiler extends PostgresQueryCompiler {
  protected override visitIdentifier(node: IdentifierNode): void {
    this.append(quotedSnakeCase(node.name))
  }
}

export function camelCaseRow(row: Row): Row {
  const renamed: Row = {}
  for (const column in row) renamed[camelCase(column)] = row[column]
  return renamed
}

/** The tables of `migrations/`, in camel case. Each folder adds those that it writes; any folder may read any. */
// biome-ignore lint/suspicious/noEmptyInterface: only an interface can be added to
export interface Tables {}

/** Builds statements and runs none: a `Database` or a `Transaction` does, several to a round trip. */
export const query = new Kysely<Tables>({
  dialect: {
    createAdapter: () => new PostgresAdapter(),
    createDriver: () => new DummyDriver(),
    createIntrospector: (db) => new PostgresIntrospector(db),
    createQueryCompiler: () => new SnakeCaseCompiler(),
  },
})

/**
 * For `= anyOf(ids)`. Unlike `in`, its SQL does not vary with the number of values, so it is prepared once. A single
 * value gets a statement of its own, which Postgres does not plan anew for every call.
 */
export const anyOf = <T extends string>(values: readonly T[]): Expression<T> =>
  values.length === 1 ? sql<T>`${values[0]}` : sql<T>`any(${values})`

/** The database's clock, which is the only one that nodes share. */
export const databaseNow = sql<Date>`clock_timestamp()::timestamptz(3)`

/** Transactions that name the same thing take turns, from here to their end. */
export const takeTurns = (name: string) => sql`select pg_advisory_xact_lock(hashtextextended(${name}, 0))`
