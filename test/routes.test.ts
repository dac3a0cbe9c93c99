import { connect } from 'node:net'
import { text } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import { useRunwire } from './support/runwire.ts'

const runwire = useRunwire()

/** By hand, since fetch would tidy the path and add a host. */
async function statusOf(requestLine) {
  const socket = connect(Number(new URL(runwire.api.url).port), '127.0.0.1')
  socket.write(`${requestLine} HTTP/1.0\r\n\r\n`)
  return Number((await text(socket)).split(' ')[1])
}

test('the application that embeds a server keeps its Request and Response', async () => {
  const response = await fetch(`${runwire.api.url}/healthz`)
  expect(response.constructor).toBe(Response)
  expect(new Request('http://localhost/').clone().constructor).toBe(Request)
})

test('a health check needs no Host header', async () => {
  expect(await statusOf('GET /healthz')).toBe(200)
})

test.each(['/%68ealthz', '/assets/../healthz', '/healthz/', '/a\\b', '*'])('%s leads to no route', async (path) => {
  expect(await statusOf(`GET ${path}`)).toBe(404)
})

test("the console's script comes compressed, to be kept for a year", async () => {
  const [path] = (await (await fetch(runwire.api.url)).text()).match(/assets\/[^"]+\.js/)
  const get = (encoding) => fetch(`${runwire.api.url}/${path}`, { headers: { 'accept-encoding': encoding } })
  const [packed, plain] = [await get('gzip'), await get('identity')]
  expect(Object.fromEntries(packed.headers)).toMatchObject({
    'content-encoding': 'gzip',
    'cache-control': 'public, max-age=31536000, immutable',
    vary: expect.stringMatching(/accept-encoding/i),
  })
  expect(plain.headers.get('content-encoding')).toBeNull()
  expect(await packed.text()).toBe(await plain.text())
})
