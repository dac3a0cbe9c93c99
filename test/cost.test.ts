import { parseEnv } from 'node:util'
import { beforeAll, expect, test } from 'vitest'
import { examplesIn } from './support/docs.ts'
import { useRunwire } from './support/runwire.ts'

const [haiku, own, unknown] = ['anthropic/claude-haiku-4-5', 'anthropic/my-model', 'anthropic/unheard-of']
const repriced = 'anthropic/claude-sonnet-4-5'
// Anthropic's prices for a million tokens: input $1, output $5, cache reads $0.10, cache writes $1.25.
const haikuCall = (1000 * 1 + 2000 * 5 + 30_000 * 0.1 + 4000 * 1.25) / 1e6
const ownCall = (1000 * 2 + 2000 * 10 + 30_000 * 0.2 + 4000 * 2.5) / 1e6

const prices = {
  ...JSON.parse(parseEnv(examplesIn('docs/cost.md', 'sh')[0]).RUNWIRE_MODEL_PRICES),
  [repriced]: { input: 1, output: 2 },
}
const runwire = useRunwire({ env: { RUNWIRE_MODEL_PRICES: JSON.stringify(prices) } })
const { api } = runwire

let calls = 0

/** Always the same usage. It calls a tool for as long as it is offered one. */
function billedReply(reply, { tools = [] }) {
  calls++
  reply.usage = {
    input_tokens: 1000,
    output_tokens: 2000,
    cache_read_input_tokens: 30_000,
    cache_creation_input_tokens: 4000,
  }
  if (tools.length > 0) reply.call('list_agents')
  else reply.text('ok')
}
beforeAll(() => {
  for (const id of [haiku, own, repriced, unknown]) runwire.standIn.named(id.split('/')[1]).fallback = billedReply
})

const usage = 'usage { inputTokens outputTokens cacheReadTokens cacheWriteTokens costUsd }'
const usageOf = (count, costUsd) => ({
  inputTokens: 1000 * count,
  outputTokens: 2000 * count,
  cacheReadTokens: 30_000 * count,
  cacheWriteTokens: 4000 * count,
  costUsd: costUsd === null ? null : expect.closeTo(costUsd, 10),
})
const looping = { tools: ['list_agents'], maxIterations: 3 }
const overBudget = { status: 'FAILED', error: { code: 'BUDGET_EXCEEDED' } }

/** A workspace of its own, with a client for its owner and one for a member. */
async function newWorkspace() {
  const { id } = (await api.mutate('createWorkspace', { name: 'Costs' }, 'workspace { id }')).workspace
  const callerFor = async (input) => api.as((await api.mutate('createToken', { name: 'A', ...input }, 'secret')).secret)
  const added = await api.mutate(
    'addMember',
    { workspaceId: id, email: 'mia@example.com', name: 'Mia' },
    'member { id }',
  )
  const owner = await callerFor({ workspaceId: id })
  return {
    owner,
    member: await callerFor({ memberId: added.member.id }),
    agent: (input) => owner.createAgent({ model: haiku, tools: [], ...input }),
    setBudget: (monthlyBudgetUsd) => owner.mutate('updateWorkspace', { monthlyBudgetUsd }, '__typename', id),
  }
}

test.each([
  ["the library's price", haiku, haikuCall],
  ["the operator's price", own, ownCall],
  ["the operator's price over the library's, and cached tokens as input", repriced, 0.039],
  ['no known price', unknown, null],
])('messages, tasks and sessions add up with %s', async (_title, model, each) => {
  const of = (count) => ({ usage: usageOf(count, each && each * count) })
  const sessionId = await api.createSession({ agentId: await api.createAgent({ model, ...looping }) })
  expect(await api.read('session', sessionId, usage)).toEqual({ usage: usageOf(0, 0) })
  const task = await api.turn({ sessionId })
  const messages = await api.messages(sessionId, `... on AssistantMessage { ${usage} }`)
  expect(messages.filter((message) => 'usage' in message)).toEqual([of(1), of(1), of(1)])
  await api.turn({ sessionId })
  expect(await api.read('task', task.id, usage)).toEqual(of(3))
  expect(await api.read('session', sessionId, usage)).toEqual(of(6))
})

test('the report adds up in each grouping, for its workspace and period, and outlives deleted sessions', async () => {
  const { owner, member, agent } = await newWorkspace()
  const [first, second] = [await agent({ name: 'First' }), await agent({ name: 'Second', model: own })]
  const from = new Date(Date.now() - 60_000).toISOString()
  const to = new Date(Date.now() + 3600_000).toISOString()
  const task = await owner.turn({ agentId: first })
  await member.turn({ agentId: first })
  await member.turn({ agentId: second })
  await owner.remove('deleteSession', task.session.id)
  await owner.remove('deleteAgent', second)

  const [query] = examplesIn('docs/cost.md', 'graphql')
  const report = (groupBy, period = {}, caller = owner) => caller.gql(query, { from, to, groupBy, ...period })
  const rowOf = async (caller, total) => {
    const { id, name } = await caller.gql('{ viewer { id name } }')
    return { key: id, label: name, usage: total }
  }
  expect(await report('AGENT')).toEqual([
    { key: first, label: 'First', usage: usageOf(2, 2 * haikuCall) },
    { key: second, label: 'Second', usage: usageOf(1, ownCall) },
  ])
  expect(await report('MODEL')).toEqual([
    { key: haiku, label: haiku, usage: usageOf(2, 2 * haikuCall) },
    { key: own, label: own, usage: usageOf(1, ownCall) },
  ])
  const users = [await rowOf(owner, usageOf(1, haikuCall)), await rowOf(member, usageOf(2, haikuCall + ownCall))]
  expect(await report('USER')).toEqual(users.sort((a, b) => (a.key < b.key ? -1 : 1)))
  const days = await report('DAY')
  for (const { key } of days) expect([from.slice(0, 10), to.slice(0, 10)]).toContain(key)
  expect(days.reduce((sum, day) => sum + day.usage.costUsd, 0)).toBeCloseTo(2 * haikuCall + ownCall, 10)

  expect(await report('DAY', { to: from })).toEqual([])
  expect(await report('DAY', { from: to })).toEqual([])
  await expect(report('DAY', { from: to, to: from })).rejects.toMatchObject({ code: 'BAD_USER_INPUT', field: 'to' })
  await expect(report('DAY', {}, member)).rejects.toMatchObject({ code: 'FORBIDDEN' })
})

test('a total with one unpriced call is unknown, not too low', async () => {
  const { session } = await api.turn({ agentId: await api.createAgent({ model: haiku, tools: [] }) })
  await api.mutate('updateSession', { model: unknown }, '__typename', session.id)
  await api.turn({ sessionId: session.id })
  expect(await api.read('session', session.id, usage)).toEqual({ usage: usageOf(2, null) })
})

test('maxCostUsd stops a task after the call that reaches it, and the next task starts afresh', async () => {
  const agentId = await api.createAgent({ model: haiku, ...looping, maxIterations: 10, maxCostUsd: haikuCall * 1.5 })
  const sessionId = await api.createSession({ agentId })
  for (let turn = 0; turn < 2; turn++) {
    const task = await api.turn({ sessionId })
    expect(task).toMatchObject(overBudget)
    expect(await api.read('task', task.id, usage)).toEqual({ usage: usageOf(2, 2 * haikuCall) })
  }
})

test('a spent monthly budget fails model calls, and holds background tasks until it is raised', async () => {
  const { owner, agent, setBudget } = await newWorkspace()
  const agentId = await agent()
  await setBudget(haikuCall * 1.5)
  const before = calls
  const spender = await owner.turn({ agentId: await agent(looping) })
  expect(spender).toMatchObject(overBudget)
  await owner.remove('deleteSession', spender.session.id)

  const held = await owner.createTask({ agentId })
  expect(await owner.turn({ agentId })).toMatchObject(overBudget)
  expect(calls - before).toBe(2)
  const elsewhere = await api.createTask({
    agentId: await api.createAgent({ model: haiku, tools: [] }),
    waitSeconds: 50,
  })
  expect(elsewhere.status).toBe('COMPLETED')
  expect(await owner.read('task', held.id, 'status runs { id }')).toEqual({ status: 'QUEUED', runs: [] })

  await setBudget(1)
  expect((await owner.settled(held.id)).status).toBe('COMPLETED')
})

test.each(['maxCostUsd', 'monthlyBudgetUsd'])('under %s, only admins choose an unpriced model', async (cap) => {
  const { owner, member, agent, setBudget } = await newWorkspace()
  const agentId = await agent()
  const early = await member.createSession({ agentId, model: unknown })
  expect((await member.turn({ sessionId: early })).status).toBe('COMPLETED')
  await (cap === 'maxCostUsd' ? owner.updateAgent(agentId, { maxCostUsd: 10 }) : setBudget(10))

  const forbidden = { code: 'FORBIDDEN' }
  const priced = await member.createSession({ agentId, model: own })
  await expect(member.createSession({ agentId, model: unknown })).rejects.toMatchObject(forbidden)
  await expect(member.mutate('updateSession', { model: unknown }, '__typename', priced)).rejects.toMatchObject(
    forbidden,
  )
  expect(await member.turn({ sessionId: early })).toMatchObject(overBudget)
  expect((await member.turn({ sessionId: priced })).status).toBe('COMPLETED')
  const sessionId = await owner.createSession({ agentId, model: unknown })
  expect((await owner.turn({ sessionId })).status).toBe('COMPLETED')
})

test('a total with an unpriced call still tells the cost of the others', async () => {
  const { session } = await api.turn({ agentId: await api.createAgent({ model: haiku, tools: [] }) })
  await api.mutate('updateSession', { model: unknown }, 'session { id }', session.id)
  await api.turn({ sessionId: session.id })
  expect((await api.read('session', session.id, 'usage { costUsd knownCostUsd unpricedCalls }')).usage).toEqual({
    costUsd: null,
    knownCostUsd: expect.closeTo(haikuCall, 9),
    unpricedCalls: 1,
  })
})
