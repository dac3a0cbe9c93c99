import { sql } from 'kysely'
import pg from 'pg'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { Listener } from '../src/db/listener.ts'
import { longestRunSeconds } from '../src/jobs/queues.ts'
import { createLog } from '../src/lib/log.ts'
import { outlastOutage } from '../src/lib/wait.ts'
import { readSettings } from '../src/server/settings.ts'
import { openStorage } from '../src/server/storage.ts'
import { createStore, onPostgres } from './support/store.ts'

let store
let storage
const logs = []
const open = (env = {}) =>
  openStorage(
    readSettings({ ...store.env, RUNWIRE_POOL_SIZE: '1', ...env }),
    createLog('warn', { write: (line) => logs.push(line) }),
  )

beforeAll(async () => {
  store = await createStore()
  storage = await open()
  await storage.db.script('create table notes (id int primary key, body text)')
})
afterAll(async () => {
  await storage.close()
  await store.drop()
})

const insert = (id, body = '') => sql`insert into notes (id, body) values (${id}, ${body})`

test.each(['small', 'x'.repeat(100_000)].map((body) => [body.length, body]))(
  'a write of %i characters that fails unawaited undoes its transaction, and says why',
  async (_length, body) => {
    const { db } = storage
    const writeTwice = db.transaction(async (tx) => {
      for (const id of [1, 1, 2]) tx.write(insert(id, body))
    })
    await expect(writeTwice).rejects.toMatchObject({ code: '23505' })
    expect(await db.all(sql`select id from notes`)).toEqual([])
  },
)

test('a statement that failed the first time that it ran works the next time', async () => {
  const divide = (by) => storage.db.one(sql`select 6 / ${by}::int as share`)
  await expect(divide(0)).rejects.toMatchObject({ code: '22012' })
  expect([await divide(2), await divide(3)]).toEqual([{ share: 3 }, { share: 2 }])
})

test('the view of whole tasks has every column of the table', async () => {
  const columnsOf = (name) =>
    storage.db.all(
      sql`select attname from pg_attribute where attrelid = ${name}::regclass and attnum > 0 and not attisdropped order by 1`,
    )
  expect(await columnsOf('whole_tasks')).toEqual(await columnsOf('tasks'))
})

test.skipIf(onPostgres)('the embedded database refuses a use from inside a transaction, which would hang', async () => {
  await expect(storage.db.transaction(() => storage.db.all(sql`select 1`))).rejects.toThrow(/inside a transaction/)
})

test.runIf(onPostgres)("another node's migration costs one UNAVAILABLE, and not every later read", async () => {
  const read = () => storage.db.all(sql`select * from notes`)
  await read()
  await store.sql('alter table notes add column added int')
  await expect(read()).rejects.toMatchObject({ code: 'UNAVAILABLE' })
  expect(await read()).toEqual([])
})

test.runIf(onPostgres)('without prepared statements, none is left on a connection', async () => {
  const { db, close } = await open({ RUNWIRE_PREPARED_STATEMENTS: 'false' })
  const counts = await db.transaction((tx) =>
    Promise.all([1, 2].map(() => tx.one(sql`select count(*)::int from pg_prepared_statements`))),
  )
  await close()
  expect(counts).toEqual([{ count: 0 }, { count: 0 }])
})

test("a run's job outlasts the longest time-out of a task, since pg-boss expires it whatever its heartbeats", async () => {
  const { db, jobs } = storage
  await db.transaction(async (tx) => jobs.send(tx, 'run', { sessionId: 'ses_none', taskId: 'tsk_none' }))
  const [{ expireInSeconds }] = await jobs.fetch('run', 1)
  expect(expireInSeconds).toBeGreaterThan(longestRunSeconds)
})

describe.runIf(onPostgres)('on PostgreSQL, with a query time-out of one second', () => {
  let db
  let jobs
  beforeAll(async () => {
    const hasty = await open({ RUNWIRE_QUERY_TIMEOUT_SECONDS: '1', RUNWIRE_POOL_SIZE: '3' })
    db = hasty.db
    jobs = hasty.jobs
    return hasty.close
  })

  const backends = (event) =>
    store.sql('select from pg_stat_activity where datname = current_database() and wait_event = $1', [event])
  /** As a run does, but it gives up at the fifth failure. */
  function persistently(work) {
    let failures = 0
    return outlastOutage(work, () => ++failures === 5)
  }
  /** Gives the function that frees the lock. */
  async function hold(statement) {
    const client = new pg.Client(store.env.DATABASE_URL)
    await client.connect()
    onTestFinished(() => client.end())
    await client.query(`begin; ${statement}`)
    return () => client.query('rollback')
  }

  test.each([
    ['alone', (statement) => db.all(statement)],
    ['in a transaction', (statement) => db.transaction(async (tx) => tx.write(statement))],
  ])('a slow statement %s is ended in the server, logged without its values, and not repeated', async (_how, run) => {
    logs.length = 0
    await expect(
      persistently(() => run(sql`select pg_sleep(60), ${'private'.repeat(10_000)}::text`)),
    ).rejects.toMatchObject({
      code: 'INTERNAL',
      message: expect.stringContaining('RUNWIRE_QUERY_TIMEOUT_SECONDS'),
    })
    expect(await backends('PgSleep')).toEqual([])
    expect(logs.map((line) => JSON.parse(line).statement)).toEqual(['select pg_sleep(60), $1::text'])
    expect(logs[0]).not.toContain('private')
  })

  test('the check of LISTEN does not wait for the connections that write deltas', async () => {
    const free = await hold('select pg_advisory_xact_lock(2)')
    const { db } = storage
    const writers = Promise.all([1, 2, 3].map(() => db.reserved.all(sql`select pg_advisory_xact_lock(2)`)))
    const listener = new Listener(store.env.DATABASE_URL, db, createLog('silent'))
    onTestFinished(() => listener.stop())
    const checks =
      "select from pg_stat_activity where datname = current_database() and query like 'select pg_notify($1, %'"
    await expect.poll(() => store.sql(checks), { timeout: 6000 }).toHaveLength(1)
    await free()
    await writers
  })

  test('statements that are only late together get through', async () => {
    const nap = (tx) => tx.one(sql`select 1 as done from pg_sleep(0.55)`)
    expect(await persistently(() => db.transaction((tx) => Promise.all([tx, tx, tx, tx].map(nap))))).toHaveLength(4)
  })

  test('waiting for a lock can be repeated, from any place in its queue', async () => {
    await db.all(insert(7))
    const free = await hold('select from notes where id = 7 for update')
    const lock = () => db.all(sql`select id from notes where id = 7 for update`)
    const first = lock().catch(({ code }) => code)
    // The second waits for the first and then for the holder, so that its statement's time runs out, not its lock's.
    await expect.poll(() => backends('transactionid')).toHaveLength(1)
    const second = lock().catch(({ code }) => code)
    expect([await first, await second]).toEqual(['UNAVAILABLE', 'UNAVAILABLE'])
    await free()
    expect(await lock()).toEqual([{ id: 7 }])
  })

  test('no setting outlasts its transaction, to reach another client of a pooler', async () => {
    const changed = "select name from pg_settings where source = 'session'"
    expect(await storage.db.all(sql.raw(changed))).toContainEqual({ name: 'statement_timeout' })
    await storage.db.transaction(async (tx) => tx.write(sql`select 1`))
    expect(await storage.db.script(changed)).toEqual([])
  })

  test('long requests take turns, and hold up no small request, no upkeep and no recovery', async () => {
    const free = await hold('select pg_advisory_xact_lock(1)')
    const longRequest = (id) =>
      db.transaction(async (tx) => {
        tx.write(insert(id))
        await tx.all(sql`select pg_advisory_xact_lock(1)`)
      }, 'patient')
    const long = Promise.all([11, 12, 13].map(longRequest))
    const longWaits = `select from pg_stat_activity
      where datname = current_database() and wait_event = 'advisory' and query_start < now() - interval '2.1s'`
    await expect.poll(() => store.sql(longWaits)).toHaveLength(2)

    await db.transaction(async (tx) => tx.write(insert(14)), 'patient')
    await db.transaction(async (tx) => tx.write(insert(15)), 'upkeep')
    await jobs.supervise()
    await free()
    await long
    expect(await db.all(sql`select id from notes where id > 10`)).toHaveLength(5)
  })

  test('a request that is long by its many statements leaves the shared lane too, and commits once', async () => {
    let tries = 0
    await db.transaction(async (tx) => {
      tries++
      tx.write(insert(-1))
      for (let count = 0; count < 3; count++) await tx.all(sql`select pg_sleep(0.4)`)
    }, 'patient')
    expect(tries).toBe(2)
    expect(await db.all(sql`select id from notes where id < 0`)).toEqual([{ id: -1 }])
  })
})
