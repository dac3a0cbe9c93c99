import { expect, test } from 'vitest'
import { createTenant } from './access/support/tenant.ts'
import { typesOf } from './support/api.ts'
import { calling } from './support/replies.ts'
import { tool, useRunwire } from './support/runwire.ts'
import { gate, stalling } from './support/stand-in/stand-in.ts'

let writes = 0
const prices = { 'anthropic/priced': { input: 0, output: 1_000_000 } }
const runwire = useRunwire({
  env: { RUNWIRE_MODEL_PRICES: JSON.stringify(prices) },
  tools: [tool('write', () => `write ${++writes}`)],
})
const { api } = runwire

const free = { tools: ['*'], writePolicy: 'ALLOW' }
const to = (agent, prompt = 'Help') => ['delegate', { agent, prompt }]

/** The children that the task waits for, once it does. */
async function childrenOf(task, caller = api) {
  const fields = '__typename ... on InputRequested { toolUses { childTask { id session { id } } } }'
  const { toolUses } = await caller.followTask(task.id, 0, fields).until('InputRequested')
  return toolUses.map(({ childTask }) => childTask)
}
const endOf = async (task) => (await api.followTask(task.id).all()).at(-1).task

test("a child's answer is the call's result, and the two tasks point to each other", async () => {
  const helper = await runwire.agent(['Forty-two'], { name: 'Oracle' })
  const { agentId } = await runwire.agent([calling(to('oracle', 'What is it?')), 'Done'], free)
  const settings = { visibility: 'WORKSPACE', immutableRules: ['Be brief.'] }
  const own = { mcpEnv: [{ name: 'KEY', value: 'secret' }], metadata: { a: 1 } }
  const sessionId = await api.createSession({ agentId, ...settings, ...own })
  const task = await api.turn({ sessionId })
  expect([task.result, await api.results(sessionId)]).toEqual(['Done', ['Forty-two']])
  expect(typesOf(await api.storedEvents(sessionId)).slice(5, 10)).toEqual([
    ...['ToolCallStarted', 'InputRequested', 'ToolCallFinished', 'MessageAdded', 'RunStarted'],
  ])

  const [child] = await childrenOf(task)
  const fields = 'source prompt parent { id } agent { id } session { visibility immutableRules mcpEnvNames metadata }'
  expect(await api.read('task', child.id, fields)).toEqual({
    source: 'DELEGATION',
    prompt: 'What is it?',
    parent: { id: task.id },
    agent: { id: helper.agentId },
    session: { ...settings, mcpEnvNames: [], metadata: null },
  })
  await expect(api.retry(child.id)).rejects.toMatchObject({ code: 'CONFLICT' })
})

test('neighbouring calls run side by side, hold no slot, and outlast a restart and inputTimeoutSeconds', async () => {
  const helpers = [await runwire.agent([stalling('a'), 'One']), await runwire.agent([stalling('b'), 'Two'])]
  const asks = calling(...helpers.map(({ agentId }) => to(agentId)))
  const { agentId } = await runwire.agent([asks, calling(['write'])], { tools: ['*'], inputTimeoutSeconds: 1 })
  await api.updateAgent(agentId, { writePolicy: 'ALLOW' })
  const task = await api.createTask({ agentId })
  const children = await childrenOf(task)
  await Promise.all(children.map(({ id }) => api.followTask(id).until('TextDelta')))
  expect(await api.read('agent', agentId, 'status')).toEqual({ status: 'IDLE' })

  await api.updateAgent(agentId, { writePolicy: 'ASK' })
  expect((await endOf(await api.createTask({ agentId }))).status).toBe('COMPLETED')
  await runwire.restart()
  await endOf(task)
  expect((await api.results(task.session.id)).sort()).toEqual(['One', 'Two'])
})

test('a call after a write waits for its turn', async () => {
  const helper = await runwire.agent([(reply) => reply.text(`after write ${writes}`)])
  const { agentId } = await runwire.agent([calling(['write'], to(helper.agentId))], free)
  const { session } = await api.turn({ agentId })
  expect(await api.results(session.id)).toEqual([`write ${writes}`, `after write ${writes}`])
})

test("a child has the stricter of the two policies, and its approvals are the requester's", async () => {
  const helper = await runwire.agent([calling(['write'])], free)
  const { agentId } = await runwire.agent([calling(to(helper.agentId))], { tools: ['delegate'] })
  const task = await api.turn({ agentId })
  const pendingOf = async ({ id }) => (await api.settled(id, 'pendingToolUses { id }')).pendingToolUses[0].id
  expect((await api.read('agent', helper.agentId, 'tasks { totalCount }')).tasks.totalCount).toBe(0)
  await api.decide(await pendingOf(task), true)

  const { toolUse } = await api
    .followTask(task.id, 0, '__typename ... on ToolCallStarted { toolUse { childTask { id } } }')
    .until('ToolCallStarted')
  const before = writes
  await api.decide(await pendingOf(toolUse.childTask), true)
  expect([(await endOf(task)).status, writes]).toEqual(['COMPLETED', before + 1])
})

test.each([
  ['cancelled', (task) => api.cancel(task.id)],
  ['deleted with its session', (task) => api.remove('deleteSession', task.session.id)],
  ['interrupted', (task) => api.send({ sessionId: task.session.id, whenBusy: 'INTERRUPT' })],
])('a task that is %s takes its whole chain with it at once', async (_how, end) => {
  const hungUp = gate()
  const last = await runwire.agent([(reply) => stalling('Working')(reply).then(hungUp.open)])
  const middle = await runwire.agent([calling(to(last.agentId))], free)
  const { agentId } = await runwire.agent([calling(to(middle.agentId))], free)
  const task = await api.send({ agentId })
  const [child] = await childrenOf(task)
  const [grandchild] = await childrenOf(child)
  await api.followTask(grandchild.id).untilText('Working')
  await end(task)
  for (const { id } of [child, grandchild])
    expect(await api.read('task', id, 'status')).toEqual({ status: 'CANCELLED' })
  await hungUp.opened
  await runwire.expectNextTurnWorks(child.session.id)
})

test('deleting a workspace ends a chain within it', async () => {
  const tenant = await createTenant(runwire)
  const helper = await tenant.agent([stalling('Working')])
  const task = await tenant.owner.send({ agentId: (await tenant.agent([calling(to(helper.agentId))], free)).agentId })
  const [child] = await childrenOf(task, tenant.owner)
  await tenant.owner.followTask(child.id).untilText('Working')
  expect(await tenant.owner.remove('deleteWorkspace', tenant.id)).toEqual({ deletedId: tenant.id })
})

test.each([
  ['was cancelled', (child) => api.cancel(child.id)],
  ['was deleted', (child) => api.remove('deleteSession', child.session.id)],
  ['failed with PROVIDER_ERROR', (_child, reply) => reply.refuse(403, 'No')],
])('a child that %s gives an error result, and the parent goes on', async (how, end) => {
  const asked = gate()
  const helper = await runwire.agent([(reply) => asked.open(reply) ?? reply.closed])
  const task = await api.send({ agentId: (await runwire.agent([calling(to(helper.agentId))], free)).agentId })
  await end((await childrenOf(task))[0], await asked.opened)
  expect([(await endOf(task)).result, await api.results(task.session.id)]).toEqual([
    'ok',
    [expect.stringContaining(`The delegated task ${how}`)],
  ])
})

test('two agents that always delegate to each other come to an end, with one slot each', async () => {
  const [a, b] = [
    await runwire.agent([], { ...free, maxIterations: 3 }),
    await runwire.agent([], { ...free, maxIterations: 3 }),
  ]
  a.model.fallback = calling(to(b.agentId))
  b.model.fallback = calling(to(a.agentId))
  const tasks = [await api.createTask({ agentId: a.agentId }), await api.createTask({ agentId: b.agentId })]
  for (const task of tasks) expect((await endOf(task)).stopReason).toBe('MAX_ITERATIONS')
  const [child] = await childrenOf(tasks[0])
  expect((await api.results(child.session.id))[0]).toMatch(/CONFLICT.*already in this chain/)
  await runwire.expectNextTurnWorks(tasks[0].session.id)
})

test("a child's cost counts against every task above it, also once its session is deleted", async () => {
  const priced = runwire.standIn.named('priced')
  priced.fallback = (reply) => {
    reply.usage = { input_tokens: 0, output_tokens: 1 }
    reply.call('list_agents')
  }
  const spender = await api.createAgent({ model: priced.id, tools: ['list_agents'] })
  const middle = await runwire.agent([calling(to(spender))], free)
  const { agentId } = await runwire.agent([calling(to(middle.agentId))], { ...free, maxCostUsd: 2.5 })
  const task = await api.turn({ agentId })
  expect([task.error.code, priced.requests.length]).toEqual(['BUDGET_EXCEEDED', 3])

  const [child] = await childrenOf(task)
  const [grandchild] = await childrenOf(child)
  const tokensOf = async (kind, { id }) => (await api.read(kind, id, 'usage { outputTokens }')).usage.outputTokens
  const [own, middleOwn] = await Promise.all(
    [task, child].map(async ({ session }) =>
      (await api.messages(session.id, '... on AssistantMessage { usage { outputTokens } }')).reduce(
        (sum, { usage }) => sum + (usage?.outputTokens ?? 0),
        0,
      ),
    ),
  )
  await api.remove('deleteSession', grandchild.session.id)
  expect([
    await tokensOf('task', task),
    await tokensOf('session', task.session),
    await tokensOf('task', child),
  ]).toEqual([own + middleOwn + 3, own + middleOwn + 3, middleOwn + 3])
})

test('a member reaches only the agents that they see, and list_tasks shows the children', async () => {
  const tenant = await createTenant(runwire)
  const hidden = await tenant.agent([], { name: 'Hidden', visibility: 'PRIVATE' })
  const elsewhere = await runwire.agent()
  const asks = calling(to('Hidden'), to(hidden.agentId), to(elsewhere.agentId), to(tenant.agentId))
  const { agentId } = await tenant.agent([asks, calling(['list_tasks'])], free)
  const member = await tenant.join('MEMBER')
  const { session } = await member.turn({ agentId })
  const results = await member.results(session.id)
  expect(results.slice(0, 4)).toEqual([...Array(3).fill(expect.stringContaining('NOT_FOUND')), 'ok'])
  expect(JSON.parse(results[4]).tasks.map((task) => task.agentId)).toEqual([tenant.agentId, agentId])
})

test('what a private agent delegates stays hidden from members', async () => {
  const tenant = await createTenant(runwire)
  const { agentId } = await tenant.agent([calling(to(tenant.agentId))], { ...free, visibility: 'PRIVATE' })
  await tenant.owner.createTask({ agentId, issueKey: 'A-1', waitSeconds: 50 })
  const count = async (caller) => (await caller.gql('{ tasks { totalCount } }')).totalCount
  expect([await count(tenant.owner), await count(await tenant.join('MEMBER'))]).toEqual([2, 0])
})

test('an end user is not offered delegate', async () => {
  const tenant = await createTenant(runwire)
  const { agentId, model } = await tenant.agent([calling(to(tenant.agentId))], {
    ...free,
    tools: ['delegate', 'write'],
  })
  const customer = await tenant.endUser({ agentIds: [agentId] })
  const { session } = await customer.turn({ agentId })
  expect([model.requests[0].tools.length, await customer.results(session.id)]).toEqual([
    1,
    ['There is no tool named "delegate".'],
  ])
})

test("an approval that is wanted anywhere below a task is asked for in that task's stream", async () => {
  const leaf = await runwire.agent([calling(['write']), 'Written'], { tools: ['write'] })
  const middle = await runwire.agent([calling(to(leaf.agentId)), 'Passed on'], free)
  const { agentId } = await runwire.agent([calling(to(middle.agentId)), 'Done'], free)
  const task = await api.send({ agentId })
  const stream = api.followTask(task.id)
  const { toolUses } = await stream.until((event) => event.toolUses?.length === 2)
  expect(toolUses.map(({ toolName }) => toolName)).toEqual(['delegate', 'write'])
  await api.decide(toolUses[1].id, true)
  const events = await stream.all()
  expect(events.at(-1).task.result).toBe('Done')
  expect(events.filter((event) => event.toolUses?.length === 2)).toHaveLength(1)
})

test("a child's approval is left out of the parent's stream for those who do not see the child", async () => {
  const tenant = await createTenant(runwire)
  const member = await tenant.join('MEMBER')
  const hidden = await tenant.agent([calling(['write'])], { tools: ['write'], visibility: 'PRIVATE' })
  const { agentId } = await tenant.agent([calling(to(hidden.agentId))], free)
  const task = await api.createTask({ agentId, issueKey: 'A-1' })
  const { sequence } = await api.followTask(task.id).until((event) => event.toolUses?.length === 2)
  const seen = await member.followTask(task.id).until((event) => event.sequence === sequence)
  expect(seen.toolUses).toMatchObject([{ toolName: 'delegate' }])
})
