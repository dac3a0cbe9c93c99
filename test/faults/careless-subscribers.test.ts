import { once } from 'node:events'
import WebSocket from 'ws'
import { byHand } from '../support/replies.ts'
import { testOnEitherDatabase as test } from './support/cluster.ts'
import { expectOutcome } from './support/outcome.ts'

/** A bare socket, which can misbehave as no client library would. It has just asked for the subscription. */
async function subscribeBare(api, query) {
  const socket = new WebSocket(`${api.url.replace('http', 'ws')}/graphql`, 'graphql-transport-ws')
  await once(socket, 'open')
  socket.send(JSON.stringify({ type: 'connection_init', payload: { authorization: `Bearer ${api.token}` } }))
  await once(socket, 'message')
  socket.send(JSON.stringify({ type: 'subscribe', id: '1', payload: { query } }))
  return socket
}

async function gauges(api) {
  const names = ['sockets', 'subscriptions', 'followers']
  return Object.fromEntries(await Promise.all(names.map(async (name) => [name, await api.metric(`runwire_${name}`)])))
}

const each = (count) => ({ sockets: count, subscriptions: count, followers: count })

test('sockets that drop while subscribing, or while idle, leave nothing behind', async ({ cluster, expect }) => {
  const { api } = await cluster.start()
  const { agentId } = await cluster.agent(api)
  const sessionId = await api.createSession({ agentId })
  const subscribe = () => subscribeBare(api, `subscription { sessionEvents(sessionId: "${sessionId}") { sequence } }`)
  for (let count = 0; count < 500; count++) (await subscribe()).terminate()

  // These queue behind the dropped ones, whose subscribing is therefore over when the gauges are read.
  const idle = await Promise.all(Array.from({ length: 20 }, subscribe))
  await expect.poll(() => gauges(api)).toEqual(each(20))
  for (const socket of idle) socket.terminate()
  await expect.poll(() => gauges(api)).toEqual(each(0))
  expect(await api.turn({ sessionId })).toMatchObject({ status: 'COMPLETED' })
})

test('a subscriber that stops reading holds up nobody, is not buffered for, and catches up', async ({
  cluster,
  expect,
  onTestFinished,
}) => {
  const { api } = await cluster.start()
  const answer = byHand()
  const task = await cluster.ask(api, answer)
  // Eight copies of the text make 40 MB, far more than the system's socket buffers take.
  const copies = Array.from({ length: 7 }, (_, index) => `copy${index}: text`).join(' ')
  const query = `subscription { taskEvents(taskId: "${task.id}") { sequence ... on TextDelta { text ${copies} } } }`
  const [slow, leaver] = await Promise.all([subscribeBare(api, query), subscribeBare(api, query)])
  const messages = []
  slow.on('message', (data) => messages.push(JSON.parse(data)))
  for (const socket of [slow, leaver]) socket.pause()
  // They cannot see pings, and would be dropped as dead on a slow machine.
  const alive = setInterval(() => {
    for (const socket of [slow, leaver]) socket.pong()
  }, 1000)
  onTestFinished(() => clearInterval(alive))
  await expect.poll(() => gauges(api)).toEqual(each(3))

  const pieces = Array.from({ length: 20_000 }, (_, index) => String(index).padEnd(250, '.'))
  const reply = await answer.begun
  for (const piece of pieces) reply.text(piece)
  reply.end()
  const events = await task.stream.all()
  expect(events.length).toBeGreaterThan(1024)
  // Had the server buffered the events, these two would have reached the end of the log, and be gone.
  expect(await api.metric('runwire_followers')).toBe(2)
  leaver.terminate()
  await expect.poll(() => api.metric('runwire_followers')).toBe(1)

  slow.resume()
  await expect.poll(() => messages.at(-1)?.type).toBe('complete')
  const brief = ({ sequence, text }) => ({ sequence, text })
  expect(messages.slice(0, -1).map(({ payload }) => brief(payload.data.taskEvents))).toEqual(events.map(brief))
  slow.close()
  await expect.poll(() => gauges(api)).toEqual(each(0))
  await expectOutcome(expect, api, task, { text: pieces.join('') })
})
