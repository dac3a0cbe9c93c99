// Rows that the API made are copied, so that only the columns which must differ are named here.
import pg from 'pg'

export async function openDatabase(lab, { postgres }) {
  const db = new pg.Client(postgres.url)
  await db.connect()
  lab.defer(() => db.end())
  return db
}

export const copyId = (id, copy) => `${id}_${copy}`

const renamed = (...columns) => Object.fromEntries(columns.map((name) => [name, `${name} || '_' || copy`]))
const older = (...columns) => Object.fromEntries(columns.map((name) => [name, `${name} - copy * interval '1s'`]))

/** Copies a session's rows of one table. `changes` gives SQL by column, in which `copy` counts from 1. */
async function cloneRows(db, table, sessionId, copies, changes) {
  const { rows } = await db.query(
    `select column_name as name from information_schema.columns
     where table_schema = current_schema() and table_name = $1 and is_generated = 'NEVER' and is_identity = 'NO'`,
    [table],
  )
  const names = rows.map(({ name }) => name)
  await db.query(
    `insert into ${table} (${names.map(pg.escapeIdentifier)})
     select ${names.map((name) => changes[name] ?? pg.escapeIdentifier(name))}
     from ${table}, generate_series(1, $2::int) as copy where ${table === 'sessions' ? 'id' : 'session_id'} = $1`,
    [sessionId, copies],
  )
}

/** Leaves the database as it would be had it grown slowly. */
export async function settle(db) {
  await db.query('vacuum analyze')
  await db.query('checkpoint')
}

/** Adds older sessions like this one, with its rows in the given tables. `varied` gives more SQL by column. */
export async function cloneSession(db, sessionId, copies, tables, varied = {}) {
  const changes = { ...renamed('id', 'session_id', 'task_id', 'user_message_id'), ...older('created_at', 'updated_at') }
  for (const table of ['sessions', ...tables]) await cloneRows(db, table, sessionId, copies, { ...changes, ...varied })
  await settle(db)
}

/** Repeats the one turn of a session. */
export async function cloneTurn(db, sessionId, copies) {
  const { rows } = await db.query('select last_sequence from sessions where id = $1', [sessionId])
  const changes = renamed('id', 'task_id', 'user_message_id')
  for (const name of ['sequence', 'queued_sequence', 'finished_sequence', 'result_at']) {
    changes[name] = `${name} + copy * ${rows[0].last_sequence}`
  }
  for (const table of ['tasks', 'runs', 'messages', 'events', 'usage_records']) {
    await cloneRows(db, table, sessionId, copies, changes)
  }
  await db.query('update sessions set last_sequence = last_sequence * $2, turn_count = $2 where id = $1', [
    sessionId,
    copies + 1,
  ])
  await settle(db)
}
