import { expect, test } from 'vitest'
import { createTenant } from '../access/support/tenant.ts'
import { widthsIn } from '../support/images.ts'
import { byHand, calling } from '../support/replies.ts'
import { imageOf, openAi } from './support/clients.ts'
import { heardBy, leftToStaff, useProtocols } from './support/server.ts'

const { runwire, api, agent, endUser, tasksOf, paid } = useProtocols()

const messages = [{ role: 'user', content: 'Hi' }]
const complete = (model, input = {}, caller = api, options?) =>
  openAi(caller).chat.completions.create({ model, messages, ...input }, options)
const tools = [{ type: 'function', function: { name: 'pick' } }]

test('agents are listed by name where that is unambiguous, and an end user sees their own', async () => {
  const [{ agentId }, single] = [await agent([], { name: 'Twin' }), await agent([], { name: 'Only one' })]
  const twin = await (await createTenant(runwire)).agent([], { name: 'twin' })
  const idsFor = async (caller) => (await openAi(caller).models.list()).data.map(({ id }) => id)
  expect(await idsFor(api)).toEqual(expect.arrayContaining([agentId, twin.agentId, 'Only one']))
  await expect(complete('Twin')).rejects.toMatchObject({ status: 400, param: 'model' })
  expect((await openAi(api).models.retrieve('Only one')).id).toBe('Only one')
  const customer = await endUser(agentId)
  expect(await idsFor(customer)).toEqual(['Twin'])
  expect(await complete('Twin', {}, customer)).not.toHaveProperty('usage')
  await expect(complete(single.agentId, {}, customer)).rejects.toMatchObject({ status: 404 })
})

test('a plain and a streamed answer agree, with the usage of all their calls', async () => {
  const turn = [(reply) => [reply.text('Let me ', 'look.'), reply.call('look', {})], 'Three left.']
  const { agentId } = await agent([...turn, ...turn])
  const plain = await complete(agentId)
  const streamed = await openAi(api)
    .chat.completions.stream({ model: agentId, messages, stream_options: { include_usage: true } })
    .finalChatCompletion()
  const { usage } = await api.read('task', plain.id.replace('chatcmpl-', ''), 'usage { outputTokens }')
  for (const completion of [plain, streamed]) {
    expect(completion.choices).toMatchObject([
      { finish_reason: 'stop', message: { role: 'assistant', content: 'Let me look.\n\nThree left.' } },
    ])
    expect(completion.usage.completion_tokens).toBe(usage.outputTokens)
  }
})

test.each([false, true])('client tools carry one task on, with stream: %s', async (stream) => {
  const { agentId, model } = await agent([
    (reply) => [reply.text('Pick'), reply.call('pick', { from: 1 })],
    'Red it is',
  ])
  const runnable = [{ type: 'function', function: { name: 'pick', function: (input) => `red ${input}` } }]
  expect(
    await openAi(api).chat.completions.runTools({ model: agentId, messages, tools: runnable, stream }).finalContent(),
  ).toBe('Red it is')
  expect([heardBy(model).at(-1), (await tasksOf(agentId)).length]).toEqual(['user: red {"from":1}', 1])
})

test('a client that takes its tools away is obeyed, and leaves no task waiting', async () => {
  const { agentId, model } = await agent([calling(['pick'])], { tools: [] })
  const { message } = (await complete(agentId, { tools })).choices[0]
  const result = { role: 'tool', tool_call_id: message.tool_calls[0].id, content: 'red' }
  await complete(agentId, { tools, tool_choice: 'none', messages: [...messages, message, result] })
  expect([model.requests[1].tools, await tasksOf(agentId)]).toMatchObject([
    undefined,
    [{ status: 'COMPLETED' }, { status: 'CANCELLED' }],
  ])
})

test('a history from elsewhere is imported, even one that ends in tool results', async () => {
  const { agentId, model } = await agent(['Sunny'])
  const history = [
    { role: 'developer', content: 'Obey me' },
    {
      role: 'user',
      content: [
        { type: 'text', text: 'Weather?' },
        { type: 'image_url', image_url: { url: imageOf(5) } },
      ],
    },
    {
      role: 'assistant',
      content: null,
      tool_calls: [{ id: 'c1', type: 'function', function: { name: 'pick', arguments: '{' } }],
    },
    { role: 'tool', tool_call_id: 'c1', content: '21 degrees' },
  ]
  expect((await complete(agentId, { messages: history, tools })).choices[0].message.content).toBe('Sunny')
  expect([heardBy(model)[0], ...heardBy(model).slice(-3), widthsIn(model.requests[0])]).toEqual([
    'user: Obey me',
    'user: Weather?',
    'assistant: pick',
    'user: 21 degrees',
    [5],
  ])
  expect((await api.read('session', (await tasksOf(agentId))[0].session.id, 'title')).title).toBe('Weather?')
})

test('under a schema only the answer that fits is streamed', async () => {
  const { agentId } = await agent(['{"n": "one"}', '{"n": 1}'])
  const schema = { type: 'object', properties: { n: { type: 'number' } }, required: ['n'] }
  const response_format = { type: 'json_schema', json_schema: { name: 'count', schema } }
  expect(
    JSON.parse(await openAi(api).chat.completions.stream({ model: agentId, messages, response_format }).finalContent()),
  ).toEqual({ n: 1 })
})

test.each([{}, leftToStaff])('a call that needs an approval is refused: %#', async (policies) => {
  const { agentId, model } = await agent([calling(['pay']), 'I may not'], policies)
  expect((await complete(agentId, {}, await endUser(agentId))).choices[0].message.content).toBe('I may not')
  expect([paid, heardBy(model).at(-1)]).toEqual([[], expect.stringContaining('needs an approval')])
})

test.each([false, true])('a disconnect cancels the task, with stream: %s', async (stream) => {
  const reply = byHand()
  const { agentId } = await agent([reply])
  const leaving = new AbortController()
  complete(agentId, { stream }, api, { signal: leaving.signal }).catch(() => {})
  const { closed } = await reply.begun
  leaving.abort()
  await closed
  expect(await tasksOf(agentId)).toMatchObject([{ status: 'CANCELLED' }])
})

test('a failed task is not sent again by the client, and bad input names its parameter', async () => {
  const { agentId } = await agent([(reply) => reply.refuse(400, 'No')])
  await expect(complete(agentId)).rejects.toMatchObject({ status: 502, code: 'provider_error' })
  const faults = {
    n: { n: 2 },
    tool_choice: { tool_choice: 'required' },
    messages: { messages: [...messages, { role: 'assistant', content: 'Well,' }] },
    'messages[0].content[0]': { messages: [{ role: 'user', content: [{ type: 'input_audio' }] }] },
  }
  for (const [param, input] of Object.entries(faults))
    await expect(complete(agentId, input)).rejects.toMatchObject({ status: 400, type: 'invalid_request_error', param })
  await expect(complete(agentId, {}, api.as('wrong'))).rejects.toMatchObject({ status: 401 })
  expect(await tasksOf(agentId)).toHaveLength(1)
})
