import { sql } from 'kysely'
import pg from 'pg'
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { createLog } from '../src/lib/log.ts'
import { readSettings } from '../src/server/settings.ts'
import { openStorage } from '../src/server/storage.ts'
import { createStore, onPostgres } from './support/store.ts'

let store
let db
beforeAll(async () => {
  store = await createStore()
  const storage = await openStorage(readSettings(store.env), createLog('silent'))
  db = storage.db
  await db.script('create table notes (id int primary key)')
  return storage.close
})
afterAll(() => store.drop())
beforeEach(() => db.script('delete from notes').then(() => {}))

/** Stores a note, and gives the id of the transaction that did. */
const note = (id) => async (tx) => {
  tx.write(sql`insert into notes values (${id})`)
  return (await tx.one(sql`select txid_current()::text as id`)).id
}
const notes = async () => (await db.all(sql`select id from notes order by id`)).map(({ id }) => id)

test.each(['shared', 'background'])('%s work that arrives together shares a transaction', async (lane) => {
  const transactions = await Promise.all([1, 2, 3].map((id) => db.grouped(`ses_${id}`, note(id), lane)))
  expect([new Set(transactions).size, await notes()]).toEqual([1, [1, 2, 3]])
})

test('two pieces for one session never share one', async () => {
  const transactions = await Promise.all([1, 2, 3].map((id) => db.grouped('ses_one', note(id))))
  expect(new Set(transactions).size).toBe(3)
})

test.each([
  ['throws', () => Promise.reject(new Error('Refused')), 'Refused'],
  ['reads badly', (tx) => tx.one(sql`select 1 / 0`), 'division by zero'],
  ['writes badly', (tx) => tx.write(sql`insert into notes values (2)`), 'duplicate key'],
])('a piece that %s fails alone, and the others take effect once', async (_how, fail, reason) => {
  const effects = []
  const piece = (id) => async (tx) => {
    tx.afterCommit(() => effects.push(id))
    await note(id)(tx)
    if (id === 2) await fail(tx)
  }
  const outcomes = await Promise.allSettled([1, 2, 3].map((id) => db.grouped(undefined, piece(id))))
  expect(outcomes.map(({ reason }) => reason?.message)).toEqual([undefined, expect.stringContaining(reason), undefined])
  expect([effects.sort(), await notes()]).toEqual([
    [1, 3],
    [1, 3],
  ])
})

test('a piece that must stand alone gets a transaction of its own', async () => {
  const alone = (tx) => tx.standAlone() ?? note(2)(tx)
  const [other, own] = await Promise.all([note(1), alone].map((work) => db.grouped(undefined, work)))
  expect([other === own, await notes()]).toEqual([false, [1, 2]])
})

test.runIf(onPostgres)('a piece that waits for a lock does not keep the others waiting', async () => {
  const holder = new pg.Client(store.env.DATABASE_URL)
  await holder.connect()
  onTestFinished(() => holder.end())
  await holder.query('begin; insert into notes values (2)')
  const [first, held, last] = [1, 2, 3].map((id) => db.grouped(undefined, note(id)))
  await Promise.all([first, last, db.grouped(undefined, note(4))])
  expect(await notes()).toEqual([1, 3, 4])
  await holder.query('rollback')
  await held
  expect(await notes()).toEqual([1, 2, 3, 4])
})

test.runIf(onPostgres)('a group that waits at its commit does not run again', async () => {
  await db.script(`
    create function hold() returns trigger language plpgsql as 'begin perform pg_advisory_xact_lock(9); return new; end';
    create constraint trigger hold after insert on notes initially deferred for each row execute function hold()`)
  onTestFinished(() => db.script('drop function hold cascade').then(() => {}))
  const holder = new pg.Client(store.env.DATABASE_URL)
  await holder.connect()
  await holder.query('select pg_advisory_lock(9)')
  const group = Promise.all([1, 2].map((id) => db.grouped(undefined, note(id))))
  const longWaits = `select from pg_stat_activity
    where datname = current_database() and wait_event = 'advisory' and query_start < now() - interval '0.3s'`
  await expect.poll(() => store.sql(longWaits)).not.toEqual([])
  await holder.end()
  expect(new Set(await group).size).toBe(1)
})

test('when there is no connection, all that wait fail at the first try, and later work goes ahead', async () => {
  const refusal = new Error('No connection')
  vi.spyOn(db.driver, 'connect').mockRejectedValueOnce(refusal)
  const outcomes = await Promise.allSettled(Array.from({ length: 60 }, (_, id) => db.grouped('ses_one', note(id))))
  expect(new Set(outcomes.map(({ reason }) => reason))).toEqual(new Set([refusal]))
  await db.grouped('ses_one', note(1))
  expect(await notes()).toEqual([1])
})
