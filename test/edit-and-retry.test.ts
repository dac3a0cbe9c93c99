import { expect, test } from 'vitest'
import { tool, useRunwire } from './support/runwire.ts'
import { stalling } from './support/stand-in/stand-in.ts'

let writes = 0
const runwire = useRunwire({ tools: [tool('write', () => `write ${++writes}`)] })
const { api } = runwire

const agent = (replies) => runwire.agent(replies, { tools: ['write'], writePolicy: 'ALLOW' })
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

test('regenerating removes all that followed the user message', async () => {
  const { agentId } = await agent([writing, 'First', 'Second'])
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
