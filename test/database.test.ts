import { sql } from 'kysely'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { longestRunSeconds } from '../src/jobs/queues.ts'
import { createLog } from '../src/lib/log.ts'
import { readSettings } from '../src/server/settings.ts'
import { openStorage } from '../src/server/storage.ts'
import { createStore, onPostgres } from './support/store.ts'

let store
let storage
const open = (env = {}) =>
  openStorage(readSettings({ ...store.env, RUNWIRE_POOL_SIZE: '1', ...env }), createLog('silent'))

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

test.skipIf(onPostgres)('the embedded database counts the changes that tell upkeep to vacuum it', async () => {
  await storage.db.all(sql`insert into notes (id) select generate_series(1, 1000)`)
  const changes = sql`select n_mod_since_analyze::int as count from pg_stat_user_tables where relname = 'notes'`
  await expect.poll(() => storage.db.one(changes)).toEqual({ count: 1000 })
})
