import { expect, test } from 'vitest'
import { typesOf } from './support/api.ts'
import { calling } from './support/replies.ts'
import { tool, useRunwire } from './support/runwire.ts'
import { gate, stalling } from './support/stand-in/stand-in.ts'

let calls = []
let meeting = gate()
const counted = { type: 'object', properties: { n: { type: 'integer' } }, required: ['n'] }
const runwire = useRunwire({
  tools: [
    tool('meet', () => meeting.opened, { readOnly: true }),
    tool('arrive', () => meeting.open('met'), { readOnly: true }),
    tool('write', ({ n }) => void calls.push(n), { inputSchema: counted }),
  ],
})
const { api } = runwire

async function start(replies, input = {}) {
  calls = []
  const { agentId, model } = await runwire.agent(replies, { tools: ['*'], ...input })
  const task = await api.turn({ agentId })
  const { pendingToolUses } = await api.read('task', task.id, 'pendingToolUses { id }')
  const results = () => api.results(task.session.id)
  return { agentId, model, task, results, pending: pendingToolUses.map(({ id }) => id) }
}

test("load_skill reads a skill's body and its files, of the agent's own skills alone", async () => {
  const skillIds = [
    await api.createSkill({ name: 'tea', content: 'Steep.', files: [{ path: 'kinds/green.md', content: '80°' }] }),
  ]
  await api.createSkill({ name: 'other', content: 'Not yours.' })
  const inputs = [
    { name: 'tea' },
    { name: 'tea', path: './kinds/green.md' },
    { name: 'tea', path: '../x' },
    { name: 'other' },
  ]
  const { results } = await start(
    inputs.map((input) => calling(['load_skill', input])),
    { skillIds },
  )
  expect(await results()).toEqual([
    expect.stringMatching(/^Steep\..*kinds\/green\.md$/s),
    '80°',
    expect.stringMatching(/^The skill has no file/),
    'You have no skill "other". Yours are: tea.',
  ])
})

test('a call gives its events in order, and tools are offered by name and pattern', async () => {
  const { task, model, results } = await start([calling(['list_agents'])], { tools: ['list_*', 'load_skill'] })
  expect(typesOf(await api.storedEvents(task.session.id)).slice(3)).toEqual([
    ...['MessageAdded', 'MessageAdded', 'ToolCallStarted', 'ToolCallFinished', 'MessageAdded'],
    ...['TextDelta', 'MessageAdded', 'TaskFinished'],
  ])
  expect(JSON.parse((await results())[0]).agents[0].name).toBe('Assistant')
  expect(model.requests[0].tools.map(({ name }) => name)).toEqual(['list_agents', 'list_tasks'])
})

test("list_tasks and get_task show this session's tasks and shared ones, and no other private one", async () => {
  const { agentId } = await runwire.agent()
  const hidden = await api.turn({ agentId })
  const shared = await api.createTask({ agentId, issueKey: 'A-1', waitSeconds: 50 })
  const asks = [['list_tasks'], ['get_task', { id: shared.id }], ['get_task', { id: hidden.id }]]
  const { task, results } = await start(asks.map((ask) => calling(ask)))
  const [list, found, refused] = await results()
  expect(JSON.parse(list).tasks.map(({ id }) => id)).toEqual([task.id, shared.id])
  expect(JSON.parse(found)).toMatchObject({ status: 'COMPLETED', prompt: 'Work', result: 'ok' })
  expect(refused).toBe('Task not found.')
})

test('an unknown tool, one not given and bad arguments go back to the model, and never start', async () => {
  const asks = calling(['nothing'], ['meet'], ['get_task', { id: 5 }], ['write', { n: 'one' }])
  const { task, results } = await start([asks], { tools: ['get_task', 'write'] })
  expect(await results()).toEqual([
    'There is no tool named "nothing".',
    'There is no tool named "meet".',
    expect.stringMatching(/not valid: id: .*expected string/),
    expect.stringMatching(/not valid: input\/n must be integer/),
  ])
  expect(task.result).toBe('ok')
  expect(typesOf(await api.storedEvents(task.session.id))).not.toContain('ToolCallStarted')
})

test('neighbouring read-only calls run side by side, and others in order', async () => {
  meeting = gate()
  const asks = calling(['meet'], ['arrive'], ['write', { n: 1 }], ['write', { n: 2 }])
  const { task } = await start([asks], { writePolicy: 'ALLOW' })
  const steps = typesOf(await api.storedEvents(task.session.id)).flatMap(
    (type) => type.match(/^ToolCall(.)/)?.[1] ?? [],
  )
  expect([steps.join(''), calls]).toEqual(['SSFFSFSF', [1, 2]])
})

test('the last iteration forbids tools, and its calls are not run', async () => {
  const asks = [1, 2, 3].map((n) => calling(['write', { n }]))
  const { task, model, results } = await start(asks, { maxIterations: 3, writePolicy: 'ALLOW' })
  expect(task).toMatchObject({ status: 'COMPLETED', stopReason: 'MAX_ITERATIONS' })
  expect(model.requests.map((request) => request.tool_choice?.type)).toEqual([undefined, undefined, 'none'])
  expect([calls, (await results())[2]]).toEqual([[1, 2], expect.stringMatching(/^Not run/)])
  await runwire.expectNextTurnWorks(task.session.id)
})

test('no call of a response that was cut off is run', async () => {
  const cut = (reply) => {
    reply.call('write', { n: 1 })
    reply.cutOffInCall('write', '{"n": 2')
  }
  const { task, results } = await start([cut], { writePolicy: 'ALLOW' })
  expect([task.stopReason, calls, await results()]).toEqual(['MAX_TOKENS', [], ['Not run: the response was cut off.']])
  await runwire.expectNextTurnWorks(task.session.id)
})

test('DENY keeps a writing tool from the model, and refuses it all the same', async () => {
  const { model, results } = await start([calling(['write', { n: 1 }])], { writePolicy: 'DENY' })
  expect(model.requests[0].tools.map(({ name }) => name)).not.toContain('write')
  expect([calls, await results()]).toEqual([[], [expect.stringContaining('only use read-only tools')]])
})

test('ASK waits once for all its calls, and goes on when the last is answered', async () => {
  const { task, pending, results } = await start([calling(['list_agents'], ['write', { n: 1 }], ['write', { n: 2 }])])
  expect(await api.read('session', task.session.id, 'status agent { status }')).toEqual({
    status: 'WAITING',
    agent: { status: 'BLOCKED' },
  })
  expect(await results()).toHaveLength(1)
  await api.decide(pending[1], true)
  await expect(api.decide(pending[1], false)).rejects.toMatchObject({ code: 'CONFLICT' })
  expect([(await api.read('task', task.id, 'status')).status, calls]).toEqual(['WAITING', []])
  await api.decide(pending[0], false, 'Too risky')

  const events = await api.followTask(task.id).all()
  expect(events.filter(({ toolUses }) => toolUses).map(({ toolUses }) => toolUses.map(({ id }) => id))).toEqual([
    pending,
  ])
  expect([calls, (await results())[1]]).toEqual([[2], expect.stringContaining('Too risky')])
  const messages = await api.messages(task.session.id, '... on ToolUse { approved }')
  expect(messages.filter((one) => 'approved' in one).map(({ approved }) => approved)).toEqual([null, false, true])
  expect((await api.read('task', task.id, 'runs { number lost }')).runs).toEqual(
    [1, 2].map((number) => ({ number, lost: false })),
  )
})

test('an approval given while earlier calls still run spares the wait', async () => {
  meeting = gate()
  calls = []
  const { agentId } = await runwire.agent([calling(['meet'], ['write', { n: 1 }])], { tools: ['*'] })
  const stream = api.followTask((await api.send({ agentId })).id)
  await api.decide((await stream.until((event) => event.message?.toolName === 'write')).message.id, true)
  meeting.open('met')
  expect(typesOf(await stream.all())).not.toContain('InputRequested')
  expect(calls).toEqual([1])
})

test('the policy is that of the moment when the call runs', async () => {
  const { agentId, task, pending } = await start([calling(['write', { n: 1 }])])
  await api.updateAgent(agentId, { writePolicy: 'DENY' })
  await api.decide(pending[0], true)
  await api.followTask(task.id).all()
  expect(calls).toEqual([])
})

test('an approval does not outlive its cancelled task', async () => {
  const { task, pending } = await start([calling(['write', { n: 1 }])])
  await api.cancel(task.id)
  await runwire.expectNextTurnWorks(task.session.id)
  await expect(api.decide(pending[0], true)).rejects.toMatchObject({ code: 'CONFLICT' })
  expect(calls).toEqual([])
})

test('inputTimeoutSeconds ends a wait with an error result', async () => {
  const { task, results } = await start([calling(['write', { n: 1 }])], { inputTimeoutSeconds: 1 })
  expect((await api.followTask(task.id).all()).at(-1).task.result).toBe('ok')
  expect([calls, await results()]).toEqual([[], ['Not run: nobody answered in time.']])
})

test('a waiting task holds no slot', async () => {
  const { agentId } = await runwire.agent([calling(['write', { n: 1 }]), stalling('next')], { tools: ['write'] })
  const [first, second] = [await api.createTask({ agentId }), await api.createTask({ agentId })]
  await api.followTask(second.id).untilText('next')
  const { pendingToolUses } = await api.read('task', first.id, 'pendingToolUses { id }')
  await api.decide(pendingToolUses[0].id, false)
  expect(await api.read('task', first.id, 'status')).toEqual({ status: 'QUEUED' })
  await api.cancel(second.id)
  expect(await api.settled(first.id)).toMatchObject({ status: 'COMPLETED' })
})
