import { expect, test } from 'vitest'
import { calling } from './support/replies.ts'
import { tool, useRunwire } from './support/runwire.ts'
import { stalling } from './support/stand-in/stand-in.ts'

let writes = 0
const runwire = useRunwire({
  tools: [tool('write', () => `write ${++writes}`), tool('look', () => 'seen', { readOnly: true })],
})
const { api } = runwire

const agent = (replies) => runwire.agent(replies, { tools: ['write', 'look'], writePolicy: 'ALLOW' })
const looking = (reply) => reply.call('look')
const writing = (reply) => reply.call('write')

/** The conversation in short, after checking that the events add up to it. */
async function conversation(sessionId) {
  let folded = []
  for (const { message, messageIds = [] } of await api.storedEvents(sessionId)) {
    folded = [...folded, ...(message ? [message] : [])].filter(({ id }) => !messageIds.includes(id))
  }
  expect(await api.messages(sessionId)).toEqual(folded)
  return folded.flatMap(({ text, output }) => text || output || [])
}

test('an edit removes the message and all after it, which stay in the log and in usage', async () => {
  const { agentId, model } = await agent(['a', 'b', 'c', 'B', 'A'])
  const sessionId = await api.createSession({ agentId })
  for (const text of ['1', '2', '3']) await api.turn({ sessionId, text })
  const messages = await api.messages(sessionId)
  const { id } = await api.turn({ sessionId, text: 'two', replaceMessageId: messages[2].id })

  expect(await conversation(sessionId)).toEqual(['1', 'a', 'two', 'B'])
  expect(model.requests.at(-1).messages).toHaveLength(3)
  expect((await api.followTask(id).all())[1].messageIds).toEqual(messages.slice(2).map((message) => message.id))
  expect(await api.read('session', sessionId, 'turnCount title usage { inputTokens }')).toEqual({
    turnCount: 2,
    title: '1',
    usage: { inputTokens: 40 },
  })

  await expect(api.send({ sessionId, replaceMessageId: messages[2].id })).rejects.toMatchObject({ code: 'NOT_FOUND' })
  await expect(api.send({ sessionId, replaceMessageId: messages[1].id })).rejects.toMatchObject({
    field: 'replaceMessageId',
  })
  await expect(api.send({ agentId, replaceMessageId: messages[0].id })).rejects.toMatchObject({ code: 'NOT_FOUND' })
  await api.turn({ sessionId, text: 'one', replaceMessageId: messages[0].id })
  expect(await api.read('session', sessionId, 'turnCount title')).toEqual({ turnCount: 1, title: 'one' })
})

test('an edit of a running turn must interrupt it, and removes its partial answer too', async () => {
  const { agentId } = await agent([stalling('Partial'), 'New'])
  const { id, session } = await api.send({ agentId })
  await api.followTask(id).untilText('Partial')
  const edit = { sessionId: session.id, text: 'Edited', replaceMessageId: (await api.messages(session.id))[0].id }
  await expect(api.send({ ...edit, whenBusy: 'ENQUEUE' })).rejects.toMatchObject({ code: 'SESSION_BUSY' })
  await api.turn({ ...edit, whenBusy: 'INTERRUPT' })
  expect(await conversation(session.id)).toEqual(['Edited', 'New'])
})

test('regenerating removes all that followed the user message, if that changed nothing', async () => {
  const { agentId } = await agent([looking, 'First', 'Second'])
  const first = await api.turn({ agentId, metadata: { n: 1 } })
  const { id } = await api.retry(first.id)
  expect(await api.settled(id, 'result metadata retryOf { id }')).toEqual({
    result: 'Second',
    metadata: { n: 1 },
    retryOf: { id: first.id },
  })
  expect(await conversation(first.session.id)).toEqual(['Hello', 'Second'])
  await expect(api.retry(first.id)).rejects.toMatchObject({ code: 'CONFLICT' })
})

test('a retry after a cancel keeps finished calls, and removes only the partial answer', async () => {
  writes = 0
  const { agentId } = await agent([writing, stalling('Partial'), 'Whole'])
  const task = await api.send({ agentId })
  await api.followTask(task.id).untilText('Partial')
  await expect(api.retry(task.id)).rejects.toMatchObject({ code: 'CONFLICT' })
  await api.cancel(task.id)
  await api.settled((await api.retry(task.id)).id)
  expect([await conversation(task.session.id), writes]).toEqual([['Hello', 'write 1', 'Whole'], 1])
})

test('a retry adds the user message if that was never stored, and removes nothing', async () => {
  const { agentId } = await agent(['a', 'b'])
  const { session } = await api.turn({ agentId, text: '1' })
  await api.updateAgent(agentId, { paused: true })
  const task = await api.cancel((await api.send({ sessionId: session.id, text: '2' })).id)
  await api.updateAgent(agentId, { paused: false })
  await api.settled((await api.retry(task.id)).id)
  expect(await conversation(session.id)).toEqual(['1', 'a', '2', 'b'])
})

test('regenerating keeps a side effect in view, with the calls beside it, however often it is done', async () => {
  writes = 0
  const { agentId, model } = await agent([calling(['write'], ['look']), looking, 'First', 'Second', 'Third'])
  const first = await api.turn({ agentId })
  const second = await api.settled((await api.retry(first.id)).id)
  await api.settled((await api.retry(second.id)).id)
  expect(await conversation(first.session.id)).toEqual(['Hello', 'write 1', 'seen', 'Third'])
  expect(JSON.stringify(model.requests.at(-1).messages)).toContain('write 1')
})

test("a client tool's result counts as a side effect, and a refused call does not", async () => {
  const { agentId } = await runwire.agent([calling(['pay']), writing, 'First', 'Second'], { tools: ['write'] })
  const clientTools = [{ name: 'pay', description: 'Pays.', inputSchema: { type: 'object' } }]
  const sessionId = await api.createSession({ agentId, clientTools })
  const { id } = await api.turn({ sessionId })
  const pending = async () => (await api.settled(id, 'pendingToolUses { id }')).pendingToolUses[0].id
  await api.submit(await pending(), { output: 'paid' })
  await api.decide(await pending(), false)
  await api.settled(id)
  await api.settled((await api.retry(id)).id)
  expect(await api.results(sessionId)).toEqual(['paid'])
})

test('an edit tells the model of the side effects that it removes, also through a second edit', async () => {
  writes = 0
  const { agentId, model } = await agent([calling(['write', { order: 17 }], ['look']), 'Refunded'])
  const { session } = await api.turn({ agentId })
  for (const text of ['Edited', 'Edited again']) {
    await api.turn({ sessionId: session.id, text, replaceMessageId: (await api.messages(session.id))[0].id })
    const told = model.requests.at(-1).messages[0].content.map((block) => block.text)
    expect(told).toEqual([
      expect.stringMatching(/effects stand.*\nwrite \{"order":17\} gave: write 1\n<\/past_effects>$/),
      text,
    ])
  }
  expect(await conversation(session.id)).toEqual(['Edited again', 'ok'])

  await api.turn({ sessionId: session.id, text: 'Later' })
  expect(model.requests.at(-1).messages.at(-1).content).toMatchObject([{ text: 'Later' }])
})

test('a message that was cancelled in the queue does not stand in the way of a retry of the turn before it', async () => {
  const { agentId } = await agent([stalling('Partial'), 'Whole'])
  const first = await api.send({ agentId })
  await api.followTask(first.id).untilText('Partial')
  await api.cancel((await api.send({ sessionId: first.session.id, whenBusy: 'ENQUEUE' })).id)
  await api.cancel(first.id)
  expect(await api.settled((await api.retry(first.id)).id)).toMatchObject({ result: 'Whole' })
})

test('a turn whose message an edit has removed cannot be retried, though the edit never started', async () => {
  const { agentId } = await agent([])
  const { id, session } = await api.turn({ agentId })
  await api.updateAgent(agentId, { paused: true })
  const replaceMessageId = (await api.messages(session.id))[0].id
  await api.cancel((await api.send({ sessionId: session.id, replaceMessageId })).id)
  await expect(api.retry(id)).rejects.toMatchObject({ code: 'CONFLICT' })
})
