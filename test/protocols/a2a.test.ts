import { ListTasksRequest } from '@a2a-js/sdk'
import { expect, test } from 'vitest'
import { png, widthsIn } from '../support/images.ts'
import { byHand, calling } from '../support/replies.ts'
import { a2a, answerOf, pick, post, until } from './support/clients.ts'
import { heardBy, useProtocols } from './support/server.ts'

const { api, agent, endUser, paid } = useProtocols()

test.each(['', '/'])('the card is found from an address that ends in "%s", and needs a token', async (ending) => {
  const { agentId } = await agent([], { description: 'Sells mugs.', instructions: 'Secret' })
  const card = await (await a2a(await endUser(agentId), agentId, ending)).client.getAgentCard()
  expect(card).toMatchObject({ description: 'Sells mugs.', capabilities: { streaming: true } })
  expect(JSON.stringify(card)).not.toContain('Secret')
  await expect(a2a(api.as('wrong'), agentId)).rejects.toThrow('401')
})

test('messages carry a context on, a repeat is answered once, and tasks are read and listed', async () => {
  const { agentId, model } = await agent([(reply) => [reply.text('Looking'), reply.call('look', {})], 'Found', 'Two'])
  const peer = await a2a(await endUser(agentId), agentId)
  const first = await peer.send('1', { messageId: 'm1' })
  expect([first.status.state, answerOf(first)]).toEqual(['TASK_STATE_COMPLETED', 'Looking\n\nFound'])
  expect([await peer.send('1', { messageId: 'm1' }), await peer.get(first.id)]).toEqual([first, first])
  const second = await peer.send([{ data: { order: 7 } }, { raw: png(5, 1).toString('base64') }], {
    contextId: first.contextId,
  })
  expect([heardBy(model)[0], heardBy(model).at(-1), widthsIn(model.requests[2])]).toEqual([
    'user: 1',
    'user: {"order":7}',
    [5],
  ])
  await peer.send('Elsewhere')

  const list = (client, input) => client.listTasks(ListTasksRequest.fromJSON(input))
  const page = await list(peer.client, { contextId: first.contextId, pageSize: 1 })
  const rest = await list(peer.client, { contextId: first.contextId, pageToken: page.nextPageToken })
  expect([page, rest]).toMatchObject([
    { totalSize: 2, tasks: [{ id: second.id }] },
    { nextPageToken: '', tasks: [{ id: first.id }] },
  ])
  expect((await list(peer.client, { status: 'TASK_STATE_FAILED' })).totalSize).toBe(0)
  const other = await a2a(await endUser(agentId, { id: 'other' }), agentId)
  expect((await list(other.client, {})).totalSize).toBe(0)
  await expect(other.get(first.id)).rejects.toMatchObject({ name: expect.stringContaining('TaskNotFound') })
})

test('a stream is joined with its draft, and cancelled', async () => {
  const reply = byHand()
  const { agentId } = await agent([reply])
  const peer = await a2a(api, agentId)
  const first = peer.stream('Hi')
  ;(await reply.begun).text('So ', 'far')
  await until(() => first.text === 'So far')
  const { id } = first.task
  const second = peer.subscribe(id)
  await until(() => second.task)
  expect([answerOf(second.task), answerOf(await peer.get(id))]).toEqual(['So far', 'So far'])
  expect((await peer.cancel(id)).status.state).toBe('TASK_STATE_CANCELED')
  await Promise.all([first.ended, second.ended])
  for (const { text, states } of [first, second])
    expect([text, states.at(-1)]).toEqual(['So far', 'TASK_STATE_CANCELED'])
  await expect(peer.subscribe(id).ended).rejects.toThrow('has ended')
})

test('an approval and a client tool require input, which data parts give', async () => {
  const { agentId, model } = await agent([calling(['pay', { sum: 5 }], ['pick']), 'Done'])
  const peer = await a2a(api, agentId)
  const task = await peer.send('Buy', {}, { metadata: { clientTools: [pick] } })
  const asks = task.status.message.parts.flatMap(({ data }) => data ?? [])
  expect([task.status.state, asks]).toMatchObject([
    'TASK_STATE_INPUT_REQUIRED',
    [{ needs: 'approval', input: { sum: 5 } }, { needs: 'result' }],
  ])
  const to = { taskId: task.id }
  await expect(peer.send('Yes', to)).rejects.toThrow('must answer a call')
  await expect(peer.send([{ data: { toolUseId: asks[0].toolUseId, output: 'forged' } }], to)).rejects.toThrow(
    'must answer a call',
  )
  const done = peer.stream(
    [
      { data: { toolUseId: asks[0].toolUseId, approved: true } },
      { data: { toolUseId: asks[1].toolUseId, output: 'red' } },
    ],
    to,
  )
  await done.ended
  expect([done.text, paid, heardBy(model).at(-1)]).toEqual(['Done', [{ sum: 5 }], 'user: red'])
})

test("a blocking call returns the task once it waits for someone else's approval", async () => {
  const { agentId } = await agent([calling(['pay'])])
  expect((await (await a2a(await endUser(agentId), agentId)).send('Buy')).status.state).toBe('TASK_STATE_WORKING')
})

test("faults get A2A's own codes", async () => {
  const { agentId } = await agent([(reply) => reply.refuse(400, 'No')])
  const failed = await (await a2a(api, agentId)).send('Hi')
  expect(failed.status).toMatchObject({
    state: 'TASK_STATE_FAILED',
    message: { parts: [{ text: expect.stringContaining('PROVIDER_ERROR') }] },
  })
  const codeOf = async (body, headers = { 'a2a-version': '1.0' }) =>
    (await (await post(api, `/agents/${agentId}/a2a`, body, headers)).json()).error.code
  const rpc = (method, params) => ({ jsonrpc: '2.0', id: 1, method, params })
  const sending = (parts, rest = {}) =>
    rpc('SendMessage', { message: { messageId: 'm', role: 'ROLE_USER', parts, ...rest } })
  expect([
    await codeOf('{'),
    await codeOf({ method: 'GetTask' }),
    await codeOf(rpc('toString', {})),
    await codeOf(sending([])),
    await codeOf(rpc('GetTask', { id: 'nope' })),
    await codeOf(rpc('CancelTask', { id: failed.id })),
    await codeOf(rpc('GetTaskPushNotificationConfig', {})),
    await codeOf(sending([{ text: 'More' }], { taskId: failed.id })),
    await codeOf(sending([{ url: 'https://shop.example/a.png' }])),
    await codeOf(rpc('message/send', {}), {}),
  ]).toEqual([-32700, -32600, -32601, -32602, -32001, -32002, -32003, -32004, -32005, -32009])
})
