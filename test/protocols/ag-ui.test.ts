import { expect, test } from 'vitest'
import { png, widthsIn } from '../support/images.ts'
import { byHand, calling } from '../support/replies.ts'
import { agUi, post } from './support/clients.ts'
import { heardBy, useProtocols } from './support/server.ts'

const { api, agent, tasksOf, paid } = useProtocols()

const tools = [{ name: 'pick', description: '', parameters: { type: 'object' } }]

test('thinking, text and tools stream, and a run with no messages gets the same thread', async () => {
  const first = (reply) => [reply.thinking(['Hm']), reply.text('Let me ', 'look.'), reply.call('look', { item: 7 })]
  const { agentId, model } = await agent([first, 'Three left.'])
  const thread = agUi(api, agentId)
  const image = { type: 'image', source: { type: 'data', value: png(5, 1).toString('base64'), mimeType: 'image/png' } }
  await thread.say('Any left?', { context: [{ description: 'Page', value: 'The cart' }] })
  expect(thread.shown()).toEqual([
    'user: Any left?',
    'reasoning: Hm',
    'assistant: Let me look.',
    'tool: {"stock":3}',
    'assistant: Three left.',
  ])
  expect(heardBy(model)[0]).toContain('Page:\nThe cart')
  const reloaded = agUi(api, agentId, { threadId: thread.threadId })
  await reloaded.runAgent()
  expect(reloaded.messages).toEqual(thread.messages)
  await reloaded.say([image])
  expect([widthsIn(model.requests[2]), model.requests[2].messages.length]).toEqual([[5], 5])
})

test('a shorter or changed history regenerates or edits, and the same run again does neither', async () => {
  const { agentId, model } = await agent(['A', 'B', 'C', 'D', 'E'])
  const thread = agUi(api, agentId)
  await thread.say('1')
  await thread.say('2')
  for (const _try of [1, 2]) {
    thread.setMessages(thread.messages.slice(0, 3))
    await thread.runAgent({ runId: 'again' })
    expect(thread.shown()).toEqual(['user: 1', 'assistant: A', 'user: 2', 'assistant: C'])
  }
  thread.setMessages(thread.messages.slice(0, 2))
  await thread.say('Under a new id')
  expect(heardBy(model)).toEqual(['user: 1', 'assistant: A', 'user: Under a new id'])
  thread.setMessages([{ ...thread.messages[0], content: 'One' }])
  await thread.runAgent()
  expect([heardBy(model), thread.shown()]).toEqual([['user: One'], ['user: One', 'assistant: E']])
})

test('a page that reloads with only its system message loses nothing', async () => {
  const { agentId, model } = await agent()
  const init = { threadId: 'kept', initialMessages: [{ id: 'sys', role: 'system', content: 'Be kind' }] }
  await agUi(api, agentId, init).say('1')
  await agUi(api, agentId, init).runAgent()
  await agUi(api, agentId, init).say('2')
  expect(heardBy(model)).toEqual(['user: Be kind', 'user: 1', 'assistant: ok', 'user: 2'])
})

test('an interrupt is resumed, and then a frontend tool is answered', async () => {
  const { agentId, model } = await agent([calling(['pay'], ['pick']), 'Done'])
  const thread = agUi(api, agentId)
  await thread.say('Buy', { tools })
  const [interrupt] = thread.events.at(-1).outcome.interrupts
  expect(interrupt).toMatchObject({ reason: 'tool_call', toolCallId: thread.messages[1].toolCalls[0].id })
  await thread.runAgent({
    tools,
    resume: [{ interruptId: interrupt.id, status: 'resolved', payload: { approved: true } }],
  })
  const [toolCallId] = thread.events.at(-1).outcome.pendingToolCallIds
  thread.addMessage({ id: 'mine', role: 'tool', toolCallId, content: 'red' })
  await thread.runAgent({ tools })
  expect(thread.shown().sort()).toEqual(['assistant: Done', 'tool: Receipt 1', 'tool: red', 'user: Buy'])
  expect([thread.messages[1].toolCalls.length, paid.length, heardBy(model).at(-1)]).toEqual([2, 1, 'user: red'])
})

test('a run that is repeated after a disconnect joins the answer, and stop cancels it', async () => {
  const reply = byHand()
  const { agentId } = await agent([calling(['look']), reply])
  const thread = agUi(api, agentId)
  const first = thread.say('Hi')
  const writer = await reply.begun
  writer.thinking(['Hm'])
  writer.text('So far')
  await thread.shows('So far')
  thread.abortRun()
  await first
  const again = agUi(api, agentId, { threadId: thread.threadId, initialMessages: thread.messages })
  const second = again.runAgent()
  await expect.poll(() => again.events.at(-1)?.delta).toBe('So far')
  await post(api, `/agents/${agentId}/ag-ui/${thread.threadId}/stop`)
  await second
  expect(again.shown()).toEqual(['user: Hi', 'tool: {"stock":3}', 'reasoning: Hm', 'assistant: So far'])
  expect([again.events.at(-1).outcome, (await tasksOf(agentId)).length]).toEqual([{ type: 'cancelled' }, 1])
})

test('a failure is a RUN_ERROR, and bad input names its field', async () => {
  const { agentId } = await agent([(reply) => reply.refuse(400, 'No')])
  const thread = agUi(api, agentId)
  await thread.say('Hi')
  expect(thread.events.at(-1)).toMatchObject({ type: 'RUN_ERROR', code: 'PROVIDER_ERROR' })
  const resume = [{ interruptId: 'x', status: 'resolved' }]
  const response = await post(api, `/agents/${agentId}/ag-ui`, { threadId: 't', runId: 'r', messages: [], resume })
  expect([response.status, (await response.json()).field]).toEqual([400, 'resume[0].payload'])
})
