import { expect, test } from 'vitest'
import { createTenant } from './access/support/tenant.ts'
import { typesOf } from './support/api.ts'
import { calling } from './support/replies.ts'
import { tool, useRunwire } from './support/runwire.ts'
import { gate } from './support/stand-in/stand-in.ts'

const slow = gate()
const runwire = useRunwire({
  tools: [tool('slow', () => slow.opened, { readOnly: true }), tool('write', () => 'done')],
})
const { api } = runwire

const pick = {
  name: 'pick',
  description: 'Lets the user pick a colour.',
  inputSchema: { type: 'object', properties: { from: { type: 'array' } }, required: ['from'] },
}
const picking = ['pick', { from: ['red'] }]

async function start(replies, agentInput = {}) {
  const { agentId, model } = await runwire.agent(replies, agentInput)
  const sessionId = await api.createSession({ agentId, clientTools: [pick] })
  return { model, sessionId, task: await api.turn({ sessionId }) }
}

const pendingIn = async (sessionId, caller = api) =>
  (await caller.read('session', sessionId, 'currentTask { pendingToolUses { id toolName input awaiting } }'))
    .currentTask.pendingToolUses

test('a task waits for the client, through a restart, and a page that reloads finds the call', async () => {
  const { model, sessionId, task } = await start([calling(picking)], { writePolicy: 'DENY', tools: [] })
  expect([task.status, model.requests[0].tools.map(({ name }) => name)]).toEqual(['WAITING', ['pick']])
  await runwire.restart()
  const [call] = await pendingIn(sessionId)
  expect(call).toMatchObject({ toolName: 'pick', input: { from: ['red'] }, awaiting: 'CLIENT_RESULT' })
  await expect(api.decide(call.id, true)).rejects.toMatchObject({ code: 'CONFLICT' })

  expect(await api.submit(call.id, { output: 'red' })).toEqual({ toolUse: { status: 'DONE' } })
  await expect(api.submit(call.id, { output: 'blue' })).rejects.toMatchObject({ code: 'CONFLICT' })
  expect((await api.settled(task.id)).result).toBe('ok')
  expect(model.requests[1].messages.at(-1).content).toMatchObject([{ content: 'red', is_error: false }])
})

test('approvals and client calls of one response share a wait, and are answered in any order', async () => {
  const { sessionId, task } = await start([calling(picking, ['write'], picking)], { tools: ['write'] })
  const [first, write, last] = await pendingIn(sessionId)
  await expect(api.submit(write.id, { output: 'forged' })).rejects.toMatchObject({ code: 'CONFLICT' })
  await api.submit(last.id, { error: 'Closed' })
  await api.decide(write.id, true)
  await api.submit(first.id, { output: '' })
  expect(typesOf(await api.followTask(task.id).all()).filter((type) => type === 'InputRequested')).toHaveLength(1)
  expect(await api.results(sessionId)).toEqual(['Closed', '', 'done'])
})

test('a result that arrives while an earlier call runs spares the wait', async () => {
  const { agentId } = await runwire.agent([calling(['slow'], picking)], { tools: ['slow'] })
  const sessionId = await api.createSession({ agentId, clientTools: [pick] })
  const stream = api.followTask((await api.send({ sessionId })).id)
  await api.submit((await stream.until((event) => event.message?.toolName === 'pick')).message.id, { output: 'red' })
  slow.open('at last')
  expect(typesOf(await stream.all())).not.toContain('InputRequested')
  expect(await api.results(sessionId)).toEqual(['red', 'at last'])
})

test('arguments that do not fit never reach the client', async () => {
  const { sessionId, task } = await start([calling(['pick', {}])])
  expect([task.status, await api.results(sessionId)]).toEqual([
    'COMPLETED',
    [expect.stringContaining("property 'from'")],
  ])
})

test('a time-out and a cancel leave the outcome unknown, and the session goes on', async () => {
  const late = await start([calling(picking)], { inputTimeoutSeconds: 1 })
  const cancelled = await start([calling(picking)])
  await api.cancel(cancelled.task.id)
  await api.followTask(late.task.id).all()
  for (const { sessionId } of [late, cancelled]) {
    expect(await api.results(sessionId)).toEqual([expect.stringMatching(/^Outcome unknown/)])
    await runwire.expectNextTurnWorks(sessionId)
  }
})

test.each([{}, { output: 'a', error: 'b' }])('the result %j is refused, and the call still waits', async (result) => {
  const { sessionId } = await start([calling(picking)])
  const [call] = await pendingIn(sessionId)
  await expect(api.submit(call.id, result)).rejects.toMatchObject({ code: 'BAD_USER_INPUT', field: 'output' })
  expect(await pendingIn(sessionId)).toEqual([call])
})

test.each([
  ['clientTools[0].name', [{ ...pick, name: 'a.b' }]],
  ['clientTools[0].name', [{ ...pick, name: 'write' }]],
  ['clientTools[0].name', [{ ...pick, name: 'mcp__a__b' }]],
  ['clientTools', [pick, pick]],
  ['clientTools[0].inputSchema', [{ ...pick, inputSchema: { type: 'string' } }]],
  ['clientTools[0].inputSchema', [{ ...pick, inputSchema: { type: 'object', required: 1 } }]],
])('a declaration that a provider would refuse names %s', async (field, clientTools) => {
  const { agentId } = await runwire.agent()
  await expect(api.createSession({ agentId, clientTools })).rejects.toMatchObject({ code: 'BAD_USER_INPUT', field })
})

test('an end user declares, changes and answers their own tools', async () => {
  const tenant = await createTenant(runwire)
  const { agentId } = await tenant.agent([calling(picking)])
  const customer = await tenant.endUser({ agentIds: [agentId] })
  const sessionId = await customer.createSession({ agentId, clientTools: [pick] })
  const task = await customer.turn({ sessionId })
  await customer.submit((await pendingIn(sessionId, customer))[0].id, { output: 'red' })
  expect((await customer.settled(task.id)).result).toBe('ok')
  const change = (input) => customer.mutate('updateSession', input, 'session { clientTools { name } }', sessionId)
  expect(await change({ title: 'Mine' })).toEqual({ session: { clientTools: [{ name: 'pick' }] } })
  expect(await change({ clientTools: null })).toEqual({ session: { clientTools: [] } })
  await expect(change({ mcpEnv: [{ name: 'A', value: 'b' }] })).rejects.toMatchObject({ code: 'FORBIDDEN' })
})
