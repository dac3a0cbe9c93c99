import * as version6 from 'ai-6'
import { a2a, agUi, mcp, openAi, uiChat, until } from '../protocols/support/clients.ts'
import { gate, stalling } from '../support/stand-in/stand-in.ts'
import { test, testOnEitherDatabase } from './support/cluster.ts'

const messages = [{ role: 'user', content: 'Hi' }]

test('after a worker is killed in mid-answer, the text shows once where it can be taken back, and is an error elsewhere', async ({
  cluster,
  expect,
}) => {
  const [api, worker] = await Promise.all([cluster.startApi(), cluster.start('worker')])
  const models = []
  const agent = async (input?) => {
    const { agentId, model } = await cluster.agent(api, [stalling('Half an'), 'A whole answer'], input)
    models.push(model)
    return agentId
  }
  const chat = uiChat(api, await agent())
  const older = uiChat(api, await agent(), { sdk: version6, headers: { 'runwire-ai-sdk': '6' } })
  const thread = agUi(api, await agent())
  const updates = (await a2a(api, await agent())).stream('Hi')
  const { completions } = openAi(api).chat
  const plain = completions.create({ model: await agent(), messages })
  const streamedId = await agent()
  const streamed = completions.stream({ model: streamedId, messages })
  const failure = streamed.finalContent().catch((error) => error)
  const begun = streamed.emitted('content')
  await agent({ name: 'Tool' })
  const called = (await mcp(api)).call('ask_tool', { message: 'Hi' })
  const ends = [chat.sendMessage({ text: 'Hi' }), older.sendMessage({ text: 'Hi' }), thread.say('Hi'), updates.ended]
  await Promise.all([
    begun,
    ...[chat, older, thread].map((one) => one.shows('Half an')),
    until(() => updates.text && models.every(({ requests }) => requests.length)),
  ])
  await worker.kill()
  await cluster.expireLeases()
  await cluster.start('worker')

  await Promise.all(ends)
  expect([
    chat.shown()[1],
    updates.text,
    (await plain).choices[0].message.content,
    (await called).content[0].text,
  ]).toEqual(Array(4).fill('A whole answer'))
  expect(thread.shown()).toEqual(['user: Hi', 'assistant: A whole answer'])
  expect(older.lastMessage.parts.map(({ type, text }) => text ?? type)).toEqual([
    'step-start',
    'Half an',
    'data-discarded',
    'step-start',
    'A whole answer',
  ])
  expect((await failure).message).toContain('the text so far is void')
})

testOnEitherDatabase(
  'after a lone node is killed, each client sees an error, and resumes to the whole answer',
  async ({ cluster, expect }) => {
    const node = await cluster.start()
    const agent = async () =>
      (await cluster.agent(node.api, [stalling('Half an'), (reply) => last.then(() => reply.text('A whole answer'))]))
        .agentId
    const { opened: last, open: finish } = gate()
    const [chat, thread, peer] = [
      uiChat(node.api, await agent()),
      agUi(node.api, await agent()),
      await a2a(node.api, await agent()),
    ]
    const updates = peer.stream('Hi')
    const streamed = openAi(node.api).chat.completions.stream({ model: await agent(), messages })
    const ends = Promise.allSettled([
      chat.sendMessage({ text: 'Hi' }),
      thread.say('Hi'),
      updates.ended,
      streamed.finalContent(),
    ])
    await Promise.all([
      streamed.emitted('content'),
      chat.shows('Half an'),
      thread.shows('Half an'),
      until(() => updates.text),
    ])
    await node.kill()
    expect([(await ends).slice(1).map(({ status }) => status), chat.status]).toEqual([
      Array(3).fill('rejected'),
      'error',
    ])

    await cluster.start('all', { PORT: new URL(node.api.url).port })
    const again = peer.subscribe(updates.task.id)
    const resumed = [chat.resumeStream(), thread.runAgent(), again.ended]
    await until(() => again.task && ['submitted', 'streaming'].includes(chat.status))
    finish()
    await Promise.all(resumed)
    expect([chat.shown(), thread.shown(), again.text]).toEqual([
      ['Hi', 'A whole answer'],
      ['user: Hi', 'assistant: A whole answer'],
      'A whole answer',
    ])
  },
)
