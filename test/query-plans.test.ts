import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { Database } from '../src/db/database.ts'
import { createTenant } from './access/support/tenant.ts'
import { calling } from './support/replies.ts'
import { tool, useRunwire } from './support/runwire.ts'

// The counts include what was rightly scanned while a table was small, and messages are read the most.
const sizeOf = (table) => (table === 'messages' ? 40_000 : 10_000)

/** The tables that grow with use, and the columns in which a copy of a row must differ. */
const growing = {
  users: ['id', 'end_user_id', 'email'],
  tokens: ['id', 'hash'],
  sessions: ['id'],
  tasks: ['id', 'session_id', 'idempotency_key'],
  runs: ['id', 'session_id', 'task_id'],
  messages: ['id', 'session_id', 'task_id'],
  events: ['session_id', 'task_id'],
  context_builds: ['id', 'session_id', 'task_id'],
  usage_records: ['id', 'session_id', 'task_id'],
}

function copies([table, columns]) {
  const own = columns.map((column) => `'${column}', model.${column} || n`)
  return `insert into ${table} select copy.*
    from ${table} model, generate_series(1, ${sizeOf(table)}) as n, jsonb_populate_record(model.*, jsonb_build_object(${own})) as copy
    where model.ctid = (select max(ctid) from ${table})`
}

const counters = `
  select relname, n_tup_ins::int as inserted, seq_tup_read::int as scanned,
    (select sum(idx_tup_read)::int from pg_stat_user_indexes where relid = tables.relid) as looked_up
  from pg_stat_user_tables tables where relname = any($1)`

async function countEmbedded(db) {
  await db.script('select pg_stat_force_next_flush()')
  return db.raw(counters, [Object.keys(growing)])
}

/** A connection reports its counts as it ends. */
async function countOnPostgres({ server, store }) {
  await server.stop()
  const left = "select from pg_stat_activity where datname = current_database() and application_name = 'runwire'"
  await expect.poll(() => store.sql(left)).toEqual([])
  return store.sql(counters, [Object.keys(growing)])
}

describe.each(['never analysed', 'analysed while small'])('a database %s', (history) => {
  const runwire = useRunwire({
    env: { RUNWIRE_POOL_SIZE: '2' },
    tools: [tool('look', () => 'Seen.', { readOnly: true })],
  })

  test('grows, and no turn or admission reads a whole table', async () => {
    const transactions = vi.spyOn(Database.prototype, 'transaction')
    const tenant = await createTenant(runwire)
    const db = transactions.mock.contexts[0]
    for (const table of Object.keys(growing))
      await db.upkeep.script(`alter table ${table} set (autovacuum_enabled = off)`)
    const { agentId, model } = await tenant.agent([], { tools: ['look'], maxConcurrentTasks: 1, maxCostUsd: null })
    let round = 0
    async function work() {
      const customer = await tenant.endUser({ id: `customer-${++round}`, agentIds: [agentId] })
      model.add(calling(['look', {}]), 'Done.')
      const first = await customer.turn({ agentId, idempotencyKey: `key-${round}` })
      const second = await customer.turn({ sessionId: first.session.id })
      await customer.followTask(second.id).all()
      const queued = await Promise.all([1, 2].map(() => tenant.owner.createTask({ agentId })))
      const tasks = [first, second, ...(await Promise.all(queued.map(({ id }) => tenant.owner.settled(id))))]
      expect(tasks.map(({ status }) => status)).toEqual(Array(4).fill('COMPLETED'))
    }
    await work()
    if (history === 'analysed while small') {
      // Statistics that say that most rows belong to one session.
      const sessionId = await tenant.owner.createSession({ agentId })
      for (let count = 0; count < 15; count++) await tenant.owner.turn({ sessionId })
      await db.upkeep.script('vacuum analyze')
    }
    // Enough for Postgres to settle on one plan for each statement.
    for (let count = 0; count < 3; count++) await work()

    onTestFinished(() => vi.useRealTimers())
    await db.transaction(async (tx) => {
      // Or the checks of the copies' foreign keys would be counted.
      await tx.script('set local session_replication_role = replica')
      await tx.script(Object.entries(growing).map(copies).join(';'))
      vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 10_000, shouldAdvanceTime: true })
    }, 'upkeep')
    await work()

    const tables = await (db.embedded ? countEmbedded(db) : countOnPostgres(runwire))
    expect(tables.filter(({ relname, inserted }) => inserted >= sizeOf(relname))).toHaveLength(
      Object.keys(growing).length,
    )
    expect(tables.filter(({ relname, scanned, looked_up }) => Math.max(scanned, looked_up) >= sizeOf(relname))).toEqual(
      [],
    )
  })
})
