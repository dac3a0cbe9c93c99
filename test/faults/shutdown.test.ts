import { createClient } from 'graphql-ws'
import WebSocket from 'ws'
import { runwireBin } from '../support/processes.ts'
import { byHand, calling } from '../support/replies.ts'
import { stalling } from '../support/stand-in/stand-in.ts'
import { test } from './support/cluster.ts'
import { expectOutcome, ofType, toolResults } from './support/outcome.ts'

const serve = [runwireBin, 'serve']
const noGrace = { RUNWIRE_SHUTDOWN_SECONDS: '0' }

test('on SIGTERM a node is not ready and takes no task, but finishes the run in hand', async ({ cluster, expect }) => {
  const node = await cluster.start('all', { RUNWIRE_SHUTDOWN_SECONDS: '100' }, serve)
  const answer = byHand()
  const task = await cluster.ask(node.api, answer)
  const reply = await answer.begun
  reply.text('Begun, ')
  await task.stream.untilText('Begun, ')
  const exited = node.kill('SIGTERM')
  await expect.poll(node.readiness).toBe(503)
  expect((await fetch(`${node.api.url}/healthz`)).status).toBe(200)

  const { agentId, model } = await cluster.agent(node.api, ['Later'])
  const later = await node.api.send({ agentId })
  reply.text('and ended.')
  reply.end()
  expect(await exited).toMatchObject({ code: 0 })
  expect(model.requests).toEqual([])

  const { api } = await cluster.start()
  await expectOutcome(expect, api, { ...task, stream: api.followTask(task.id) }, { text: 'Begun, and ended.' })
  expect(await api.settled(later.id)).toMatchObject({ result: 'Later' })
})

test('a run that outlasts RUNWIRE_SHUTDOWN_SECONDS is handed over, and no number of times counts as lost', async ({
  cluster,
  expect,
}) => {
  const api = await cluster.startApi()
  const tries = ['First', 'Second', 'Third']
  const task = await cluster.ask(api, ...tries.map((text) => stalling(text)), 'Fourth')
  for (const text of tries) {
    const worker = await cluster.start('worker', { RUNWIRE_SHUTDOWN_SECONDS: '1' }, serve)
    await task.stream.untilText(text)
    expect(await worker.kill('SIGTERM')).toMatchObject({ code: 0 })
  }
  await cluster.start('worker')
  const events = await expectOutcome(expect, api, task, { text: 'Fourth', lost: [false, false, false, false] })
  expect(ofType(events, 'DraftDiscarded')).toHaveLength(3)
})

test('a writing tool that a shutdown cut off is not repeated', async ({ cluster, expect }) => {
  const [api, worker] = await Promise.all([cluster.startApi(), cluster.start('worker', noGrace)])
  const task = await cluster.ask(api, calling(['pay']), 'Please check.')
  await cluster.tools.call(1)
  expect(await worker.kill('SIGTERM')).toMatchObject({ code: 0 })
  await cluster.start('worker')
  const events = await expectOutcome(expect, api, task, { text: 'Please check.', lost: [false, false] })
  expect(toolResults(events)).toMatchObject([{ error: expect.stringContaining('Outcome unknown') }])
  expect(cluster.tools.names()).toEqual(['pay'])
})

test('sockets close with a code that a graphql-ws client retries', async ({ cluster, expect, onTestFinished }) => {
  const [leaving, { api }] = await Promise.all([cluster.start('api', {}, serve), cluster.start('all')])
  const answer = byHand()
  const task = await cluster.ask(api, answer)
  const codes = []
  const client = createClient({
    url: () => `${(codes.length === 0 ? leaving.api : api).url.replace('http', 'ws')}/graphql`,
    webSocketImpl: WebSocket,
    connectionParams: { authorization: `Bearer ${api.token}` },
    retryWait: async () => {},
    on: { closed: ({ code }) => codes.push(code) },
  })
  onTestFinished(() => client.dispose())
  const results = client.iterate({ query: `subscription { taskEvents(taskId: "${task.id}") { __typename } }` })
  await results.next()
  expect(await leaving.kill('SIGTERM')).toMatchObject({ code: 0 })

  const reply = await answer.begun
  reply.text('Still here')
  reply.end()
  const types = []
  for await (const { data } of results) types.push(data.taskEvents.__typename)
  expect([codes[0], types.at(-1)]).toEqual([1012, 'TaskFinished'])
  await expectOutcome(expect, api, task, { text: 'Still here' })
})

test('a node stops on SIGTERM while the database is away, and its task is recovered', async ({ cluster, expect }) => {
  const [api, worker] = await Promise.all([cluster.startApi(), cluster.startBehindProxy('worker', noGrace)])
  const task = await cluster.ask(api, stalling('Half an'), 'A whole answer')
  await task.stream.untilText('Half an')
  worker.proxy.cutAll()
  expect(await worker.kill('SIGTERM')).toMatchObject({ code: 0 })
  await cluster.expireLeases()
  await cluster.start('worker')
  await expectOutcome(expect, api, task, { text: 'A whole answer', lost: [true, false] })
})
