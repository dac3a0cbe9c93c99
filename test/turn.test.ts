import { expect, test } from 'vitest'
import { textOf, typesOf } from './support/api.ts'
import { useRunwire } from './support/runwire.ts'
import { gate, stalling } from './support/stand-in/stand-in.ts'

const runwire = useRunwire()
const { api } = runwire

test('a message gives a streamed answer, and the events of a plain turn', async () => {
  const rest = gate()
  const { agentId } = await runwire.agent([
    async (reply) => {
      reply.text('Hel')
      await rest.opened
      reply.text('lo')
    },
  ])
  const { task, messageId } = await api.mutate(
    'sendMessage',
    { agentId, text: 'Hi' },
    'messageId task { id session { id } }',
  )
  const stream = api.followTask(task.id)
  await stream.untilText('Hel')
  expect(await api.read('session', task.session.id, 'status agent { status } currentTask { id status }')).toEqual({
    status: 'RUNNING',
    agent: { status: 'WORKING' },
    currentTask: { id: task.id, status: 'RUNNING' },
  })
  rest.open()

  const events = await stream.all()
  expect(typesOf(events)).toEqual([
    'TaskQueued',
    'RunStarted',
    'MessageAdded',
    'TextDelta',
    'TextDelta',
    'MessageAdded',
    'TaskFinished',
  ])
  expect(events.map(({ sequence }) => sequence)).toEqual([1, 2, 3, 4, 5, 6, 7])
  expect(events[2].message).toMatchObject({ id: messageId, text: 'Hi' })
  expect(events[5].message).toMatchObject({ id: events[3].messageId, text: 'Hello', stopReason: 'END_TURN' })
  expect(events[6].task).toMatchObject({ status: 'COMPLETED', result: 'Hello', stopReason: 'END_TURN' })
  expect(await api.storedEvents(task.session.id)).toEqual(events)
  expect(await api.messages(task.session.id)).toEqual([events[2].message, events[5].message])
  expect(await api.read('session', task.session.id, 'status turnCount lastSequence title currentTask { id }')).toEqual({
    status: 'IDLE',
    turnCount: 1,
    lastSequence: 7,
    title: 'Hi',
    currentTask: null,
  })
})

test('the model gets instructions, rules, profile, skills and page context, and never metadata', async () => {
  const skillIds = [await api.createSkill({ name: 'tea', description: 'Brews tea.', content: 'Steep for 3 minutes.' })]
  const runtimeConfig = { maxTokens: 4000, thinking: 2000, effort: 'low', temperature: 1 }
  const { agentId, model } = await runwire.agent([], { instructions: 'Be brief.', skillIds, runtimeConfig })
  const session = {
    agentId,
    immutableRules: ['No puns.'],
    projectProfile: { stack: 'Elm' },
    metadata: { plan: 'hidden' },
  }
  const sessionId = await api.createSession(session)
  await api.turn({ sessionId, text: 'What is this?', pageContext: 'The billing page' })
  await api.turn({ sessionId, text: 'Thanks' })

  const [first, second] = model.requests
  expect(first).toMatchObject({
    max_tokens: 4000,
    temperature: 1,
    thinking: { budget_tokens: 2000 },
    output_config: { effort: 'low' },
  })
  expect(first.system[0].text).toMatch(/^Be brief\..*No puns\..*"stack":"Elm".*tea: Brews tea\./s)
  expect(JSON.stringify(first)).not.toMatch(/hidden|Steep/)
  expect(second.system).toEqual(first.system)
  expect(second.messages[0].content.map(({ text }) => text)).toEqual([
    expect.stringContaining('The billing page'),
    'What is this?',
  ])
  expect((await api.messages(sessionId))[0].text).toBe('What is this?')
})

test("a session's model overrides the agent's from the next task on", async () => {
  const { agentId } = await runwire.agent(['from the agent'])
  const { session, result } = await api.turn({ agentId })
  await api.mutate(
    'updateSession',
    { model: runwire.standIn.script('from the session').id },
    'session { id }',
    session.id,
  )
  expect([result, (await api.turn({ sessionId: session.id })).result]).toEqual(['from the agent', 'from the session'])
})

test('usage adds up for each message, task and session', async () => {
  const counted = (reply) => {
    reply.usage = { input_tokens: 7, output_tokens: 11, cache_read_input_tokens: 100, cache_creation_input_tokens: 20 }
    reply.text('a')
  }
  const { agentId } = await runwire.agent([counted, counted])
  const { id, session } = await api.turn({ agentId })
  await api.turn({ sessionId: session.id })
  const usage = 'usage { inputTokens outputTokens cacheReadTokens cacheWriteTokens }'
  const once = { usage: { inputTokens: 7, outputTokens: 11, cacheReadTokens: 100, cacheWriteTokens: 20 } }
  expect((await api.messages(session.id, `... on AssistantMessage { ${usage} }`))[1]).toEqual(once)
  expect(await api.read('task', id, usage)).toEqual(once)
  expect((await api.read('session', session.id, usage)).usage).toMatchObject({ inputTokens: 14, cacheReadTokens: 200 })
})

test('a cancel closes the call to the provider and keeps what was streamed; a disconnect does neither', async () => {
  const hungUp = gate()
  const pieces = Array.from({ length: 20 }, (_, index) => `${index} `)
  const { agentId } = await runwire.agent([(reply) => stalling(...pieces)(reply).then(hungUp.open)])
  const task = await api.send({ agentId })
  const leaver = api.followTask(task.id)
  await leaver.untilText('19 ')
  await leaver.close()
  const stream = api.followTask(task.id)
  await stream.untilText('19 ')
  expect(await api.read('task', task.id, 'status')).toEqual({ status: 'RUNNING' })

  expect(await api.cancel(task.id)).toMatchObject({ status: 'CANCELLED', stopReason: 'CANCELLED', result: null })
  await hungUp.opened
  expect(textOf(await stream.all())).toBe(pieces.join(''))
  expect((await api.messages(task.session.id))[1]).toMatchObject({ text: pieces.join(''), stopReason: 'CANCELLED' })
  await expect.poll(async () => (await api.read('task', task.id, 'usage { inputTokens }')).usage.inputTokens).toBe(10)
  await runwire.expectNextTurnWorks(task.session.id)
})

test('no delta follows the TaskFinished of a task that is cancelled in full flow', async () => {
  const { agentId, model } = await runwire.agent()
  model.fallback = async (reply) => {
    const flow = setInterval(() => reply.text('x'), 1)
    await reply.closed
    clearInterval(flow)
  }
  const cancelInFlow = async () => {
    const { id, session } = await api.send({ agentId })
    await api.followTask(id).untilText('xxx')
    await api.cancel(id)
    return session.id
  }
  const sessionIds = await Promise.all(Array.from({ length: 20 }, cancelInFlow))
  await expect.poll(() => api.metric('runwire_active_runs')).toBe(0)
  for (const sessionId of sessionIds) {
    const events = await api.storedEvents(sessionId)
    expect(typesOf(events).slice(-2)).toEqual(['MessageAdded', 'TaskFinished'])
    expect(events.at(-2).message.text).toBe(textOf(events))
  }
})

test('cancelling an ended task changes nothing', async () => {
  const task = await api.turn(await runwire.agent().then(({ agentId }) => ({ agentId })))
  const events = await api.storedEvents(task.session.id)
  expect(await api.cancel(task.id)).toEqual(task)
  expect(await api.storedEvents(task.session.id)).toEqual(events)
})

test('a task that runs past timeoutSeconds fails, and keeps its text', async () => {
  const { agentId } = await runwire.agent([stalling('So far')], { timeoutSeconds: 2 })
  const task = await api.turn({ agentId })
  expect(task).toMatchObject({ status: 'FAILED', error: { code: 'TIMED_OUT' } })
  expect((await api.messages(task.session.id))[1]).toMatchObject({ text: 'So far', stopReason: 'ERROR' })
  expect(await api.read('session', task.session.id, 'status')).toEqual({ status: 'ERROR' })
  await runwire.expectNextTurnWorks(task.session.id)
  expect(await api.read('session', task.session.id, 'status')).toEqual({ status: 'IDLE' })
})

test('waitSeconds answers with the unfinished task when its time is up', async () => {
  const { agentId } = await runwire.agent([stalling()])
  const task = await api.send({ agentId, waitSeconds: 1 })
  expect(['DISPATCHED', 'RUNNING']).toContain(task.status)
  await api.cancel(task.id)
  await expect(api.send({ agentId, waitSeconds: 56 })).rejects.toMatchObject({
    code: 'BAD_USER_INPUT',
    field: 'waitSeconds',
  })
})

test('offline/demo says what it is, and calls real tools', async () => {
  const agentId = await api.createAgent({ name: 'Demo', model: 'offline/demo', tools: ['list_agents'] })
  const { session, result } = await api.turn({ agentId, text: 'Please list agents' })
  expect(result).toMatch(/not a language model.*- name: Assistant/s)
  expect(typesOf(await api.messages(session.id))).toEqual([
    'UserMessage',
    'AssistantMessage',
    'ToolUse',
    'ToolResult',
    'AssistantMessage',
  ])
})
