import { byHand, calling } from '../support/replies.ts'
import { test, testOnOwnPostgres } from './support/cluster.ts'
import { expectOutcome, toolResults } from './support/outcome.ts'

testOnOwnPostgres.for(['fast', 'immediate'])(
  'runs and subscriptions outlast a database that stops (%s) in mid-stream',
  async (mode, { cluster, postgres, expect }) => {
    const nodes = await Promise.all([cluster.start('all'), cluster.start('api')])
    const [near, far] = nodes.map(({ api }) => api)
    const answer = byHand()
    const streaming = await cluster.ask(near, answer)
    const farStream = far.followTask(streaming.id)
    const paying = await cluster.ask(far, calling(['pay']), 'Paid.')
    const [reply, call] = await Promise.all([answer.begun, cluster.tools.call(1), paying.stream.until('RunStarted')])
    let text = ''
    const flow = setInterval(() => {
      const piece = `${text.length} `
      text += piece
      reply.text(piece)
    }, 5)
    reply.closed.then(() => clearInterval(flow))
    await Promise.all([streaming.stream.until('TextDelta'), farStream.until('TextDelta')])

    await postgres.stop(mode)
    call.answer('Receipt')
    for (const { api, readiness } of nodes) {
      await expect(api.send({ sessionId: streaming.sessionId })).rejects.toMatchObject({ code: 'UNAVAILABLE' })
      expect(await api.followTask(streaming.id).ended).toMatchObject([{ extensions: { code: 'UNAVAILABLE' } }])
      expect([await readiness(), (await fetch(`${api.url}/healthz`)).status]).toEqual([503, 200])
    }
    await postgres.start()
    await farStream.untilText(text)
    clearInterval(flow)
    reply.end()

    expect(await farStream.all()).toEqual(await expectOutcome(expect, near, streaming, { text }))
    expect(toolResults(await expectOutcome(expect, far, paying, { text: 'Paid.' }))).toMatchObject([
      { output: 'Receipt' },
    ])
    expect(cluster.tools.names()).toEqual(['pay'])
  },
)

test('a subscriber misses nothing while the LISTEN connection of its node is silent', async ({ cluster, expect }) => {
  const proxy = await cluster.proxy()
  const [node] = await Promise.all([cluster.start('api', { RUNWIRE_LISTEN_URL: proxy.url }), cluster.start('worker')])
  const answer = byHand()
  const task = await cluster.ask(node.api, answer)
  const reply = await answer.begun
  async function say(text) {
    reply.text(text)
    await task.stream.untilText(text)
  }
  await say('Heard, ')
  proxy.silenceAll()
  await say('missed, ')
  await node.printed(/LISTEN connection was lost/, 'stderr')
  await say('polled, ')
  proxy.mend()
  await node.printed(/LISTEN connection is back/, 'stderr')
  await say('heard again.')
  reply.end()
  await expectOutcome(expect, node.api, task, { text: 'Heard, missed, polled, heard again.' })
})

test('a worker whose LISTEN connection is silent still takes tasks, and stops a cancelled one', async ({
  cluster,
  expect,
}) => {
  const proxy = await cluster.proxy()
  const [{ api }] = await Promise.all([
    cluster.start('api'),
    cluster.start('worker', { RUNWIRE_LISTEN_URL: proxy.url }),
  ])
  proxy.silenceAll()
  const answer = byHand()
  const task = await cluster.ask(api, answer)
  const reply = await answer.begun
  reply.text('So far')
  await task.stream.untilText('So far')
  await api.cancel(task.id)
  await reply.closed
  await expectOutcome(expect, api, task, { text: 'So far', status: 'CANCELLED' })
})

test('requests get UNAVAILABLE, and do not hang, while every connection is silent', async ({ cluster, expect }) => {
  const node = await cluster.startBehindProxy('all', { RUNWIRE_QUERY_TIMEOUT_SECONDS: '2' })
  const answer = byHand()
  const task = await cluster.ask(node.api, answer)
  const reply = await answer.begun
  await task.stream.until('RunStarted')
  node.proxy.silenceAll()
  reply.text('Unheard')
  await expect(node.api.send({ sessionId: task.sessionId })).rejects.toMatchObject({ code: 'UNAVAILABLE' })
  node.proxy.cutAll()
  node.proxy.mend()
  reply.end()
  await expectOutcome(expect, node.api, task, { text: 'Unheard' })
})
