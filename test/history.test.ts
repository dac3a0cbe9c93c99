import { expect, test } from 'vitest'
import { textOf } from './support/api.ts'
import { tool, useRunwire } from './support/runwire.ts'

const written = []
const runwire = useRunwire({
  tools: [
    tool('echo', ({ text }) => text, { readOnly: true }),
    tool('repeat', ({ prefix, text, times }) => prefix + text.repeat(times), { readOnly: true }),
    tool('block', () => new Promise(() => {}), { readOnly: true }),
    tool('nul', () => 'a\0b \\u0000', { readOnly: true }),
    tool('throw_nul', () => Promise.reject(new Error('bad\0byte \ud83d')), { readOnly: true }),
    tool('write', (input) => `wrote ${written.push(input)}`),
  ],
})
const { api } = runwire
const agent = (replies, input = {}) => runwire.agent(replies, { tools: ['*'], ...input })
const lastBlocks = (model, type?) =>
  model.requests.at(-1).messages.flatMap(({ content }) => content.filter((block) => !type || block.type === type))

test('a cancel between two calls leaves each with one result, and keeps the real one', async () => {
  const { agentId, model } = await agent([
    (reply) => {
      reply.call('echo', { text: 'fast' })
      reply.call('block')
      reply.call('write')
    },
  ])
  const task = await api.send({ agentId })
  await api.followTask(task.id).until('ToolCallFinished')
  await api.cancel(task.id)
  await runwire.expectNextTurnWorks(task.session.id)
  expect(lastBlocks(model, 'tool_result')).toMatchObject([
    { content: 'fast', is_error: false },
    { content: expect.stringMatching(/^Outcome unknown.*cancelled/), is_error: true },
    { content: expect.stringMatching(/^Not run.*cancelled/), is_error: true },
  ])
})

test('signed, empty and redacted thinking return unchanged and in order, also after a restart', async () => {
  const { agentId, model } = await agent([
    (reply) => {
      reply.thinking(['Let me ', 'see\0.'])
      reply.thinking([])
      reply.redactedThinking()
      reply.call('write')
    },
  ])
  const task = await api.turn({ agentId })
  await runwire.restart()
  const [{ id }] = (await api.read('task', task.id, 'pendingToolUses { id }')).pendingToolUses
  await api.decide(id, false)
  expect(await api.settled(task.id)).toMatchObject({ status: 'COMPLETED' })
  expect(model.requests[1].messages[1].content).toMatchObject([
    { type: 'thinking', thinking: 'Let me see\0.' },
    { type: 'thinking', thinking: '' },
    { type: 'redacted_thinking' },
    { type: 'tool_use' },
  ])
})

test('thinking that was cancelled before its signature is left out', async () => {
  const { agentId, model } = await agent([
    async (reply) => {
      reply.thinking(['Hmm'], { signed: false })
      await reply.closed
    },
  ])
  const task = await api.send({ agentId })
  await api.followTask(task.id).until('ThinkingDelta')
  await api.cancel(task.id)
  expect((await api.messages(task.session.id))[1].content).toEqual([{ __typename: 'ThinkingBlock', text: 'Hmm' }])
  await runwire.expectNextTurnWorks(task.session.id)
  expect(lastBlocks(model, 'thinking')).toEqual([])
})

const thoughtful = (thought) => (reply) => {
  reply.thinking([thought])
  reply.text('Done.')
}

test.each([
  ['instructions', { instructions: 'Changed.' }],
  ['tools', { tools: ['echo'] }],
])('earlier thinking is dropped once the %s change, and later thinking is kept', async (_what, change) => {
  const { agentId, model } = await agent([thoughtful('first'), thoughtful('second')])
  const { session } = await api.turn({ agentId })
  await api.updateAgent(agentId, change)
  await api.turn({ sessionId: session.id })
  await runwire.expectNextTurnWorks(session.id)
  expect(lastBlocks(model, 'thinking').map(({ thinking }) => thinking)).toEqual(['second'])
})

test('thinking that the provider refuses is left out, from then on', async () => {
  const refusing = (reply) => reply.refuse(400, 'messages.1.content.0: Invalid `signature` in `thinking` block')
  const { agentId, model } = await agent([thoughtful('first'), refusing, thoughtful('second')])
  const { session } = await api.turn({ agentId })
  await runwire.expectNextTurnWorks(session.id)
  await runwire.expectNextTurnWorks(session.id)
  expect(lastBlocks(model, 'thinking').map(({ thinking }) => thinking)).toEqual(['second'])
  expect(model.requests).toHaveLength(4)
})

test('blank answers and blank tool output never reach a later request', async () => {
  const { agentId, model } = await agent(['\n', () => {}, (reply) => reply.call('echo', { text: '' }), () => {}])
  const { session, result } = await api.turn({ agentId, pageContext: ' ' })
  expect(result).toBe('\n')
  for (let turn = 0; turn < 3; turn++) await runwire.expectNextTurnWorks(session.id)
  expect(lastBlocks(model, 'tool_result')).toMatchObject([{ content: '(no output)' }])
})

test.each(['', 'a'])('oversize emoji output after %j is cut between characters', async (prefix) => {
  const { agentId, model } = await agent([(reply) => reply.call('repeat', { prefix, text: '😀', times: 300_000 })], {
    runtimeConfig: { contextTokens: 1_000_000 },
  })
  const { session } = await api.turn({ agentId })
  const { output } = (await api.messages(session.id))[3]
  expect(output).toMatch(/^a?(😀)+\n\[Cut at 1048576 bytes/u)
  const [{ content }] = lastBlocks(model, 'tool_result')
  expect([...content.split('\n')[0]]).toHaveLength(100_000)
  await runwire.expectNextTurnWorks(session.id)
})

test('an emoji that is split across deltas arrives whole, and half of one is replaced', async () => {
  const { agentId, model } = await agent([(reply) => reply.text('a\ud83d', '\ude00b', '\ud83d')])
  const task = await api.send({ agentId })
  const events = await api.followTask(task.id).all()
  expect(events.every(({ text = '' }) => text.isWellFormed())).toBe(true)
  expect([textOf(events), events.at(-1).task.result]).toEqual(['a😀b\ufffd', 'a😀b\ufffd'])
  await runwire.expectNextTurnWorks(task.session.id)
  expect(lastBlocks(model, 'text')[1].text).toBe('a😀b\ufffd')
})

test('a call id that is reused gives three approvals, three executions and three right pairs', async () => {
  written.length = 0
  const { agentId, model } = await agent([1, 2, 3].map((round) => (reply) => reply.call('write', { round }, 'call_0')))
  const task = await api.send({ agentId })
  const stream = api.followTask(task.id)
  for (const round of [1, 2, 3]) {
    const { toolUses } = await stream.until((event) => event.toolUses?.[0].input.round === round)
    expect(written).toHaveLength(round - 1)
    await api.decide(toolUses[0].id, true)
  }
  await stream.all()
  expect(written).toEqual([{ round: 1 }, { round: 2 }, { round: 3 }])
  await runwire.expectNextTurnWorks(task.session.id)
  const results = new Map(lastBlocks(model, 'tool_result').map((result) => [result.tool_use_id, result.content]))
  expect(lastBlocks(model, 'tool_use').map(({ id, input }) => [input.round, results.get(id)])).toEqual(
    [1, 2, 3].map((round) => [round, `wrote ${round}`]),
  )
})

test('NUL is replaced wherever it comes from, and the text of its escape is not', async () => {
  const { agentId } = await agent([
    (reply) => {
      reply.text('x\0y \\u0000')
      reply.call('nul', { 'k\0': 'v\0' })
      reply.call('throw_nul')
    },
    (reply) => reply.refuse(400, 'no\0pe'),
  ])
  const task = await api.turn({ agentId, text: 'a\0b \\u0000', metadata: { 'k\0': '\ud800' } })
  expect(task.error.message).toContain('no\ufffdpe')
  expect(await api.read('task', task.id, 'metadata')).toEqual({ metadata: { 'k\ufffd': '\ufffd' } })
  const messages = await api.messages(task.session.id)
  expect(messages.slice(0, 3)).toMatchObject([
    { text: 'a\ufffdb \\u0000' },
    { text: 'x\ufffdy \\u0000' },
    { input: { 'k\ufffd': 'v\ufffd' } },
  ])
  expect(
    messages
      .slice(4)
      .map(({ output, error }) => output ?? error)
      .sort(),
  ).toEqual(['a\ufffdb \\u0000', 'bad\ufffdbyte \ufffd'])
  await runwire.expectNextTurnWorks(task.session.id)
  const inline = await api.gql(
    'mutation { createSkill(input: {name: "nul", description: "a\\u0000", content: ""}) { skill { description } } }',
  )
  expect(inline.skill.description).toBe('a\ufffd')
})

test('illegal names and ids, and arguments that are no object, do not poison the session', async () => {
  const { agentId } = await agent([
    (reply) => {
      reply.call('no such.tool!', {}, 'id with spaces')
      reply.call('', {}, '')
      reply.call('echo', '[1]')
      reply.call('echo', '{"text": ')
      reply.call('echo', `${'{"a":'.repeat(5000)}1${'}'.repeat(5000)}`)
    },
  ])
  const { session } = await api.turn({ agentId })
  const errors = (await api.messages(session.id)).flatMap(({ error }) => error ?? [])
  expect(errors.join('\n')).toMatch(
    /^There is no tool.*\nThere is no tool.*\n.*not a JSON object.*\n.*not a JSON object.*\n.*too deeply$/,
  )
  await runwire.expectNextTurnWorks(session.id)
})

test('a history with calls goes on after the agent has lost all its tools', async () => {
  const { agentId, model } = await agent([(reply) => reply.call('echo', { text: 'kept' })])
  const { session } = await api.turn({ agentId })
  await api.updateAgent(agentId, { tools: [] })
  await runwire.expectNextTurnWorks(session.id)
  expect(JSON.stringify(model.requests.at(-1).messages)).toContain('kept')
})
