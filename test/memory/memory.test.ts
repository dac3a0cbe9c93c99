import { afterAll, expect, test } from 'vitest'
import { codeOf, createTenant, updateSession } from '../access/support/tenant.ts'
import { startEmbeddingService } from '../knowledge/support/embedding-service.ts'
import { calling } from '../support/replies.ts'
import { useRunwire } from '../support/runwire.ts'
import { onPostgres } from '../support/store.ts'

const service = await startEmbeddingService()
const runwire = useRunwire({ env: { RUNWIRE_MAX_USER_MEMORIES: '42' } })
afterAll(service.close)

const tools = ['remember', 'forget', 'search_history']
const memoriesOf = async (caller) => (await caller.gql('{ memories { nodes { id text } } }')).nodes
const keep = (caller, text) => caller.mutate('createMemory', { text }, 'memory { id }')
const search = async (caller, query, filter = '') =>
  (await caller.gql(`query ($query: String!) { searchMessages(query: $query ${filter}) { excerpt } }`, { query })).map(
    ({ excerpt }) => excerpt,
  )
const importing = (caller, agentId, ...texts) =>
  caller.createSession({
    agentId,
    messages: texts.map((text, index) => ({ role: index % 2 ? 'ASSISTANT' : 'USER', text })),
  })
const lastSent = (model) => JSON.stringify(model.requests.at(-1).messages)

test('a memory is kept with no approval, travels once with a later message, and is not given after it is deleted', async () => {
  const tenant = await createTenant(runwire)
  const { agentId, model } = await tenant.agent([calling(['remember', { text: 'Likes green tea.' }])], { tools })
  const [customer, other] = await Promise.all(['one', 'other'].map((id) => tenant.endUser({ id, agentIds: [agentId] })))
  expect((await customer.turn({ agentId })).status).toBe('COMPLETED')
  const [memory] = await memoriesOf(customer)
  const { session } = await customer.turn({ agentId })
  await customer.turn({ sessionId: session.id })
  expect(lastSent(model).match(/green tea/g)).toHaveLength(1)
  const { lastContextBuild } = await tenant.owner.read(
    'session',
    session.id,
    'lastContextBuild { sections { kind memories { id text } } }',
  )
  expect(lastContextBuild.sections).toContainEqual({ kind: 'MEMORY', memories: [memory] })

  model.add(calling(['forget', { id: memory.id }]))
  await other.turn({ agentId })
  expect([
    lastSent(model).includes('green tea'),
    await codeOf(other.remove('deleteMemory', memory.id)),
    await memoriesOf(customer),
  ]).toEqual([false, 'NOT_FOUND', [memory]])
  await tenant.owner.turn({ sessionId: session.id })
  expect([lastSent(model).includes('green tea'), model.requests.at(-1).tools]).toEqual([false, undefined])
  model.add(calling(['forget', { id: memory.id }]))
  await customer.turn({ sessionId: session.id })
  expect([lastSent(model).includes('green tea'), await memoriesOf(customer)]).toEqual([false, []])
})

test('a wildcard grants none of it, a shared session has none, and a session that used it cannot be shared', async () => {
  const tenant = await createTenant(runwire)
  const member = await tenant.join('MEMBER')
  await keep(member, 'Has a walrus.')
  const [wild, named] = [await tenant.agent([], { tools: ['*'] }), await tenant.agent([], { tools })]
  await member.turn({ agentId: wild.agentId })
  await member.turn({ sessionId: await member.createSession({ agentId: named.agentId, visibility: 'WORKSPACE' }) })
  expect(JSON.stringify([wild.model.requests, named.model.requests])).not.toMatch(/walrus|"remember"|"search_history"/)
  const { session } = await member.turn({ agentId: named.agentId })
  expect(await codeOf(updateSession(member, session.id, { visibility: 'WORKSPACE' }))).toBe('CONFLICT')
})

test("an application's own tool of one of these names keeps its place", async () => {
  const { agentId } = await runwire.agent([calling(['remember', {}])], { tools })
  const clientTools = [{ name: 'remember', description: 'Ours.', inputSchema: { type: 'object' } }]
  expect(
    (await runwire.api.turn({ sessionId: await runwire.api.createSession({ agentId, clientTools }) })).status,
  ).toBe('WAITING')
})

test("an import is found at once, an answer by its question's words, and only by those who see it", async () => {
  const tenant = await createTenant(runwire)
  const { agentId } = await tenant.agent([calling(['search_history', { query: 'parcels' }])], { tools })
  const both = await tenant.endUser({ agentIds: [agentId, tenant.agentId] })
  const sessionId = await importing(both, agentId, 'Hello', 'Hi', 'Where is my parcel?', 'In Leeds.', 'Thanks', 'Bye')
  await importing(both, tenant.agentId, 'A parcel for the other agent')
  await importing(await tenant.endUser({ id: 'other' }), tenant.agentId, "Someone else's parcel")
  const customer = await tenant.endUser({ agentIds: [agentId] })
  expect(await search(customer, 'parcels')).toEqual(['Where is my parcel?', 'In Leeds.', 'Hi'])
  const counts = [
    [tenant.owner],
    [tenant.owner, 'endUserId: "other"'],
    [tenant.owner, `agentId: "${agentId}"`],
    [customer, 'endUserId: "other"'],
    [await tenant.join('MEMBER')],
  ]
  expect(
    await Promise.all(counts.map(async ([caller, filter]) => (await search(caller, 'parcel', filter)).length)),
  ).toEqual([5, 1, 3, 0, 0])

  const { session } = await customer.turn({ agentId, text: 'My parcel again' })
  expect(JSON.parse((await customer.results(session.id))[0]).map(({ text }) => text)).toEqual([
    'Where is my parcel?',
    'In Leeds.',
    'Hi',
  ])
  await customer.turn({
    sessionId,
    text: 'Never mind',
    replaceMessageId: (await customer.messages(sessionId, 'id'))[2].id,
  })
  expect(await search(customer, 'Leeds')).toEqual([])
  await importing(customer, agentId, 'Wo bleiben denn eigentlich meine beiden Rechnungen vom letzten Monat?')
  expect(await search(customer, 'Rechnung')).toHaveLength(1)
})

test.skipIf(!onPostgres)('a message is found though its sealed block holds NUL and half a pair', async () => {
  const { owner, agentId } = await createTenant(runwire)
  const sessionId = await importing(owner, agentId, 'Which folder?', 'In')
  const text = String.raw`In C:\u0000\parcels`
  const blocks = [
    { type: 'opaque', sealed: { title: '\0\0\\\ud83d' } },
    { type: 'text', text },
  ]
  await runwire.store.sql("update messages set body = $2 where session_id = $1 and kind = 'ASSISTANT'", [
    sessionId,
    JSON.stringify({ blocks }),
  ])
  expect(await search(owner, 'folder')).toContain(text)
})

test('with embeddings, messages and memories are found by meaning', async () => {
  await runwire.restart({
    OPENAI_BASE_URL: service.url,
    OPENAI_API_KEY: 'sk-embedding-key',
    RUNWIRE_EMBEDDING_MODEL: 'openai/plain',
  })
  const tenant = await createTenant(runwire)
  const { agentId, model } = await tenant.agent([], { tools })
  const customer = await tenant.endUser({ agentIds: [agentId] })
  for (const text of ['Has a kitten.', 'Lives in Leeds.', ...Array.from({ length: 40 }, (_, n) => `Fact ${n}.`)])
    await keep(customer, text)
  await expect(keep(customer, 'One more.')).rejects.toThrow('RUNWIRE_MAX_USER_MEMORIES')
  await importing(customer, agentId, 'I bake sourdough', 'Good', 'My automobile is red')
  await expect.poll(async () => (await search(customer, 'vehicle'))[0]).toBe('My automobile is red')
  await expect
    .poll(async () => (await customer.turn({ agentId, text: 'A vet in Leeds for my cat?' })) && lastSent(model))
    .toMatch(/(?=.*kitten)(?=.*Lives in Leeds)/)
  expect(lastSent(model).match(/mry_/g)).toHaveLength(30)
})
