import pg from 'pg'
import { describe, expect, test, vi } from 'vitest'
import { Database } from '../src/db/database.ts'
import { createTenant, idsOf, updateSession } from './access/support/tenant.ts'
import { examplesIn } from './support/docs.ts'
import { useRunwire } from './support/runwire.ts'
import { onPostgres } from './support/store.ts'

const runwire = useRunwire()

const document = `query ($query: String!, $agentId: ID, $status: [TaskStatus!], $first: Int) {
  searchTasks(query: $query, agentId: $agentId, status: $status, first: $first) { id }
}`
const find = async (caller, query, rest = {}) => (await caller.gql(document, { query, ...rest })).map(({ id }) => id)

/** A workspace whose tasks stay queued. `add` makes one for each prompt or input, oldest first. */
async function pausedTenant() {
  const tenant = await createTenant(runwire)
  await tenant.owner.updateAgent(tenant.agentId, { paused: true })
  async function add(...inputs) {
    const ids = []
    for (const input of inputs) {
      const given = typeof input === 'string' ? { prompt: input } : input
      ids.push((await tenant.owner.createTask({ agentId: tenant.agentId, ...given })).id)
    }
    return ids
  }
  return { ...tenant, add }
}

describe('what people type', () => {
  test('finds a task, and only that one', async () => {
    const { owner, add } = await pausedTenant()
    const cases = [
      [
        'Refund the Deployment fee',
        ['REFUND', 'fee refund', 'refunded fees', 'the fee deploym', ' refund, fee! ', 'f'],
      ],
      ['Größe des CAFÉS, ПРИВЕТ', ['größe', 'cafés', 'cafes', 'привет', 'прив']],
      ['请帮我查询订单的退款状态', ['退款', '订单 退款', '查询订单', '款']],
      ['Set config.server.hmrPort in my_app', ['server.hmrPort', 'HMRPORT', 'hmr port', 'my_app', 'server.hmr']],
      ["Mail o'brien@example.com about C:\\logs", ["o'brien@example.com", 'c:\\logs']],
      [{ prompt: 'Look', issueKey: 'ORD-1234' }, ['ORD-1234', 'ord 1234', 'ord-12', '1234']],
      [{ prompt: 'Look', issueKey: "🚀'\\" }, ["🚀'\\"]],
    ]
    const ids = await add(...cases.map(([input]) => input))
    for (const [index, [, queries]] of cases.entries()) {
      for (const query of [...queries, ids[index], ids[index].toUpperCase(), ids[index].slice(0, -3)])
        expect(await find(owner, query), query).toEqual([ids[index]])
    }
    for (const query of ['refund walrus', 'deploym fee', '退货', '状退', '', ' ', 'tsk'])
      expect(await find(owner, query), query).toEqual([])
  })

  test('is text, and never an operator', async () => {
    const { owner, add } = await pausedTenant()
    const [both] = await add('red blue', 'red', 'blue')
    for (const query of ['red | blue', 'red & !blue', 'red -blue', "red' | 'blue", 'blue <-> red:*', '(red\\ blue\0'])
      expect(await find(owner, query), query).toEqual([both])
    for (const query of ['%', '_', '*', ':*', "'", '\\', '!', '@', '=', '😀'.repeat(1000)])
      expect(await find(owner, query), query).toEqual([])
  })

  test('is refused past its limits', async () => {
    const refusal = (field) => ({ code: 'BAD_USER_INPUT', field })
    await expect(find(runwire.api, 'a'.repeat(2001))).rejects.toMatchObject(refusal('query'))
    for (const first of [-1, 201])
      await expect(find(runwire.api, 'a', { first })).rejects.toMatchObject(refusal('first'))
  })
})

test('a whole key comes first, then a number with its word, whole words, and words that only begin so', async () => {
  const { owner, add } = await pausedTenant()
  const keyed = { prompt: 'Look', issueKey: 'Order #17' }
  const ids = await add(keyed, 'Where is order #17?', 'Order 5 came on day 17', 'Where is order #170?')
  expect(await find(owner, 'order #17')).toEqual(ids)
  expect(await find(owner, 'order #17', { first: 2 })).toEqual(ids.slice(0, 2))
  const [mention] = await add(`Why did ${ids[0]} fail?`)
  expect(await find(owner, ids[0])).toEqual([ids[0], mention])
})

test('among equals, words side by side come first, then those in the prompt, then the newest', async () => {
  const tenant = await createTenant(runwire)
  const { agentId } = await tenant.agent(['Done.', 'Done.', 'Done.', 'The parcel was late.'])
  const ids = []
  for (const text of ['A late parcel', 'Late again, that parcel', 'My parcel is late', 'What happened?'])
    ids.push((await tenant.owner.turn({ agentId, text })).id)
  expect(await find(tenant.owner, 'late parcel')).toEqual([ids[0], ids[2], ids[1], ids[3]])
})

test('a task is found once it is accepted, its result once it ends, and the filters follow it', async () => {
  const { owner, add, agent } = await pausedTenant()
  const { agentId } = await agent(['A narwhal.'])
  await owner.updateAgent(agentId, { paused: true })
  const [id, cancelled] = await add({ agentId, prompt: 'Name a whale' }, 'Draw a whale')
  expect(await find(owner, 'whale', { status: ['QUEUED'] })).toEqual([cancelled, id])
  expect(await find(owner, 'whale', { agentId, first: 1 })).toEqual([id])
  expect(await find(owner, 'whale', { status: ['RUNNING', 'COMPLETED'] })).toEqual([])
  expect(await find(owner, 'narwhal')).toEqual([])

  await owner.cancel(cancelled)
  expect(await find(owner, 'whale', { status: ['QUEUED'], first: 1 })).toEqual([id])
  await owner.updateAgent(agentId, { paused: false })
  await owner.settled(id)
  expect(await find(owner, 'narwhal name')).toEqual([id])
  expect(await find(owner, 'whale', { status: ['COMPLETED'], first: 1 })).toEqual([id])
  expect(await find(owner, 'whale', { status: ['QUEUED', 'CANCELLED'] })).toEqual([cancelled])
  expect(await find(owner, 'whale', { status: [] })).toEqual([])
})

test('everyone finds just the tasks that they can list, however many better ones are hidden', async () => {
  const tenant = await pausedTenant()
  const { owner, agentId, add } = tenant
  const [member, other, customer] = [await tenant.join('MEMBER'), await tenant.join('MEMBER'), await tenant.endUser()]
  const hiddenAgent = (await tenant.agent([], { visibility: 'PRIVATE' })).agentId
  const text = 'Walrus'
  await member.send({ agentId, text })
  await customer.send({ agentId, text })
  const { session } = await other.send({ agentId, text })
  await add(
    { prompt: text, issueKey: 'shared' },
    { prompt: text, issueKey: 'hidden', agentId: hiddenAgent },
    text,
    text,
  )
  await (await pausedTenant()).add(text)

  async function expectCounts(...counts) {
    for (const [index, caller] of [owner, member, customer].entries()) {
      const listed = idsOf((await caller.gql('{ tasks { nodes { id } } }')).nodes)
      expect(listed).toHaveLength(counts[index])
      expect((await find(caller, text, { first: listed.length })).sort()).toEqual(listed)
    }
  }
  await expectCounts(7, 2, 1)
  expect(await find(member, (await find(owner, text))[0])).toEqual([])
  await updateSession(other, session.id, { visibility: 'WORKSPACE' })
  await expectCounts(7, 3, 1)
  await owner.updateAgent(hiddenAgent, { visibility: 'WORKSPACE' })
  await expectCounts(7, 4, 1)
  // More agents than a query names one by one.
  await Promise.all(Array.from({ length: 50 }, () => owner.createAgent()))
  await expectCounts(7, 4, 1)
  await updateSession(other, session.id, { visibility: 'PRIVATE' })
  await expectCounts(7, 3, 1)
})

test('a long prompt is searched by its start, whatever it holds', async () => {
  const { owner, add } = await pausedTenant()
  const distinct = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('')
  const fillings = [
    distinct(110_000, (index) => `w${index} `),
    distinct(300_000, (index) => String.fromCodePoint(0x4e00 + ((index * index) % 20_011))),
    'ﷺ'.repeat(300_000),
    'a 1 '.repeat(240_000),
    'x'.repeat(990_000),
  ]
  const ids = await add(...fillings.map((filling) => `Opening ${filling} closing`))
  expect(await find(owner, 'opening')).toEqual(ids.toReversed())
  expect(await find(owner, 'w2000')).toEqual([ids[0]])
  expect(await find(owner, fillings[0].slice(0, 2000))).toEqual([ids[0]])
  expect(await find(owner, 'closing')).toEqual([])
})

test("a deleted session's or workspace's words go with it", async () => {
  const [kept, erased] = [await pausedTenant(), await pausedTenant()]
  const [stays, indexed] = await kept.add('Quokka', 'Quokka')
  await erased.add('Quokka')
  for (const { owner } of [kept, erased]) expect(await find(owner, 'quokka')).not.toEqual([])
  const [unindexed] = await kept.add('Quokka')
  for (const id of [indexed, unindexed])
    await kept.owner.remove('deleteSession', (await kept.owner.read('task', id, 'session { id }')).session.id)
  expect(await find(kept.owner, 'quokka')).toEqual([stays])

  // The running server's own database, since the embedded one takes no second client.
  const transactions = vi.spyOn(Database.prototype, 'transaction')
  await erased.owner.remove('deleteWorkspace', erased.id)
  const [db] = transactions.mock.contexts
  transactions.mockRestore()
  async function storedAfterUpkeep() {
    // Deleting a workspace queues upkeep, unless it is at work already.
    const { workspace } = await runwire.api.mutate('createWorkspace', { name: 'Brief' }, 'workspace { id }')
    await runwire.api.remove('deleteWorkspace', workspace.id)
    return db.script(`select task_id from task_search where task_terms(terms) @@ 'quokka'::tsquery`)
  }
  await expect.poll(storedAfterUpkeep, { interval: 250 }).toEqual([{ task_id: stays }])
})

test.runIf(onPostgres)('a search does not wait for a deletion, and finds the task if that is undone', async () => {
  await runwire.restart({ RUNWIRE_ROLE: 'api' })
  const { owner, add } = await pausedTenant()
  const [held, free] = await add('Ibex', 'Ibex')
  const client = new pg.Client(runwire.store.env.DATABASE_URL)
  await client.connect()
  try {
    await client.query(`begin; delete from tasks where id = '${held}'`)
    expect(await find(owner, 'ibex')).toEqual([free])
  } finally {
    await client.end()
  }
  expect(await find(owner, 'ibex')).toEqual([free, held])
  await runwire.restart()
})

test('workers index the tasks from before the migration, and a common word gives the newest of them', async () => {
  const { owner, add } = await pausedTenant()
  const [id] = await add('Okapi number 0')
  await runwire.restart({}, () =>
    runwire.store.sql(`do $$ begin
      insert into tasks select copy.* from tasks as model, generate_series(1, 4500) as n, jsonb_populate_record(
        model.*, jsonb_build_object('id', id || n, 'prompt', 'Okapi number ' || n || case when n <= 2050 then ' old' else '' end,
          'created_at', created_at - (4500 - n) * interval '1 minute')
      ) as copy where model.id = '${id}';
      truncate task_search, task_search_queue;
      update task_search_backlog set below_id = (select max(id) || '+' from tasks);
    end $$`),
  )
  // The lowest id is the last to be indexed.
  owner.url = runwire.api.url
  await expect.poll(() => find(owner, 'okapi number 0')).toEqual([id])
  const newestFrom = (top) => Array.from({ length: 200 }, (_, index) => `${id}${top - index}`)
  expect(await find(owner, 'number', { first: 200 })).toEqual([`${id}4500`, id, ...newestFrom(4499).slice(0, -2)])
  expect(await find(owner, 'old', { first: 200 })).toEqual(newestFrom(2050))
  expect(await find(owner, 'number 999')).toEqual([`${id}999`])
})

test('the example of docs/conversations.md finds the background task of that page', async () => {
  const { owner, agentId } = await createTenant(runwire)
  const example = (field) => examplesIn('docs/conversations.md', 'graphql').find((block) => block.includes(`${field}(`))
  const { task } = await owner.gql(example('createTask'), { agentId })
  await owner.settled(task.id)
  expect(await owner.gql(example('searchTasks'))).toMatchObject([{ id: task.id }])
})
