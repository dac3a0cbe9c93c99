import { once } from 'node:events'
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { WebSocketServer } from 'ws'
import { Client } from '../../src/client/index.ts'

// Against a server that says only what the test tells it to, so that the client's clock can be moved.

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true }))
afterEach(() => void vi.useRealTimers())

async function startPuppet() {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 })
  await once(server, 'listening')
  server.on('connection', (socket) =>
    socket.on('message', (data) => {
      const { type, id } = JSON.parse(data)
      if (type === 'connection_init') socket.send('{"type":"connection_ack"}')
      const say = (value) => socket.send(JSON.stringify({ type: 'next', id, payload: { data: value } }))
      server.emit(type, { say, drop: () => socket.terminate() })
    }),
  )
  const stopping = new AbortController()
  onTestFinished(() => {
    stopping.abort()
    for (const socket of server.clients) socket.terminate()
    server.close()
  })
  const client = new Client(`http://127.0.0.1:${server.address().port}`, 'token')
  const connections = []
  client.onConnection((connected) => connected !== connections.at(-1) && connections.push(connected))
  return {
    connections,
    subscribe: () => client.subscribe('subscription { a }', {}, stopping),
    hears: async (type) => (await once(server, type))[0],
  }
}

test('a connection that goes silent after a ping and one more message is replaced', async () => {
  const { subscribe, hears, connections } = await startPuppet()
  const results = subscribe()
  const first = results.next()
  const { say } = await hears('subscribe')
  vi.advanceTimersByTime(10_000)
  await hears('ping')
  say('Last words')
  await first
  const second = results.next()
  vi.advanceTimersByTime(20_000)
  ;(await hears('subscribe')).say('Again')
  expect([(await second).value, connections]).toEqual(['Again', [true, false, true]])
})

test('a reader that learns late of a loss does not report a connection that is back as lost', async () => {
  const { subscribe, hears, connections } = await startPuppet()
  const [slow, quick] = [subscribe(), subscribe()]
  async function receive(results) {
    const next = results.next()
    ;(await hears('subscribe')).say('Something')
    await next
  }
  await receive(slow)
  const waiting = quick.next()
  ;(await hears('subscribe')).drop()
  ;(await hears('subscribe')).say('Back')
  await waiting
  await receive(slow)
  expect(connections).toEqual([true, false, true])
})
