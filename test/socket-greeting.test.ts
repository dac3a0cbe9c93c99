import { once } from 'node:events'
import { expect, test, vi } from 'vitest'
import { dial } from './limits/support/socket.ts'
import { useRunwire } from './support/runwire.ts'

const runwire = useRunwire()

/** The message type or close code that a socket gets, if the server sees its greeting this long after it opened. */
async function greetAfter(ms) {
  vi.useFakeTimers({ toFake: ['setTimeout'] })
  const socket = dial(runwire.api)
  try {
    await once(socket, 'open')
    socket.send('{"type":"connection_init"}')
    // As in a node that stalls: its timers run before it reads what has arrived meanwhile.
    vi.advanceTimersByTime(ms)
  } finally {
    vi.useRealTimers()
  }
  return Promise.race([
    once(socket, 'message').then(([data]) => JSON.parse(data).type),
    once(socket, 'close').then(([code]) => code),
  ]).finally(() => socket.terminate())
}

test('a new socket outlasts a stall of the node', async () => {
  expect(await greetAfter(9000)).toBe('connection_ack')
})

test('a socket that is not heard from is closed in the end', async () => {
  expect(await greetAfter(15_000)).toBe(4408)
})
