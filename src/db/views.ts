import type { Database } from './database.js'

/** The same database, with another way to run the statements that are outside transactions. */
const viewOf = (db: Database, raw: Database['raw']): Database => Object.assign(Object.create(db), { raw })

/** Called as a statement is issued. It gives what runs the statement when its turn has come. */
type Prepare = (text: string, values: readonly unknown[]) => () => ReturnType<Database['raw']>

/** A view whose statements and transactions take the party's turns. */
export function sharedAs(
  db: Database,
  party: string,
  prepare: Prepare = (text, values) => () => db.raw(text, values),
): Database {
  const transaction: Database['transaction'] = (work, lane) =>
    lane === 'background'
      ? db.shares.inTurn(`${party} in the background`, () => db.transaction(work, lane), true)
      : db.shares.inTurn(party, () => db.transaction(work, lane))
  // In the background, a group is of one party's work and takes one turn.
  const grouped: Database['grouped'] = (sessionId, work, lane) =>
    lane === 'background'
      ? db.groupFor(party, lane, { transaction }).add(sessionId, work)
      : db.shares.inTurn(party, () => db.grouped(sessionId, work, lane))
  return Object.assign(
    viewOf(db, (text, values) => db.shares.inTurn(party, prepare(text, values))),
    { transaction, grouped },
  )
}

/** A view for the node's own chores, whose statements give way to users as background work does. */
export function givingWay(db: Database, chore: string): Database {
  const inTurn = <Result>(work: () => Promise<Result>) => db.shares.inTurn(chore, work, true)
  const transaction: Database['transaction'] = (work, lane) => inTurn(() => db.transaction(work, lane))
  return Object.assign(
    viewOf(db, (text, values) => inTurn(() => db.raw(text, values))),
    { transaction },
  )
}

/** Each table's columns. They are asked of the database, so that a migration needs no list changed. */
const columnsByTable = new Map<string, string[]>()
const columnsOfTable =
  'select attname from pg_attribute where attrelid = $1::regclass and attnum > 0 and not attisdropped'

/** A view in which `selectAll(table)` gives null for each `large` column, named `table.column`, that is not `wanted`. */
export const narrowed = (db: Database, large: readonly string[], wanted: readonly string[]) =>
  viewOf(db, async (text, values) => {
    const [all, table] = /"(\w+)"\.\*/.exec(text) ?? []
    if (!all || !table || !large.some((name) => name.startsWith(`${table}.`))) return db.raw(text, values)
    const columns = columnsByTable.get(table) ?? (await db.raw(columnsOfTable, [table])).map((row) => `${row.attname}`)
    columnsByTable.set(table, columns)
    // The choice is a parameter, so that one prepared statement serves every choice.
    const list = columns.map((column) =>
      large.includes(`${table}.${column}`)
        ? `case when '${table}.${column}' = any($${values.length + 1}::text[]) then ${table}."${column}" end as "${column}"`
        : `${table}."${column}"`,
    )
    return db.raw(text.replaceAll(all, list.join()), [...values, wanted])
  })
