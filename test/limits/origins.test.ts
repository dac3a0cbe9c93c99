import { expect, test } from 'vitest'
import { useRunwire } from '../support/runwire.ts'
import { dial, openSocket } from './support/socket.ts'

const [app, stranger] = ['https://app.example.com', 'https://app.example.com.example.net']
const runwire = useRunwire({
  env: {
    RUNWIRE_CORS_ORIGINS: `https://other.example.com, ${app}/`,
    RUNWIRE_MAX_REQUEST_BYTES: '1000',
    RUNWIRE_MAX_END_USER_REQUESTS_PER_MINUTE: '1',
  },
})
const { api } = runwire

const ping = { query: '{ __typename }' }
const allowed = ({ headers }) => headers.get('access-control-allow-origin')
const preflight = (origin) =>
  fetch(`${api.url}/graphql`, {
    method: 'OPTIONS',
    headers: {
      origin,
      'access-control-request-method': 'POST',
      'access-control-request-headers': 'authorization,content-type',
    },
  })
const refusalOfSocket = (origin) => new Promise((resolve) => dial(api, { origin }).on('error', resolve))

test('a listed origin passes the preflight without a token, and never with credentials', async () => {
  const response = await preflight(app)
  expect([response.status, allowed(response)]).toEqual([204, app])
  expect(response.headers.get('access-control-allow-methods')).toContain('POST')
  expect(response.headers.get('access-control-allow-headers')).toContain('authorization')
  expect(response.headers.get('access-control-allow-credentials')).toBeNull()
})

test('a listed origin can read results, refusals and retry-after', async () => {
  const endUser = { id: 'ann', agentIds: [await api.createAgent()] }
  const caller = api.as((await api.mutate('createToken', { name: 'A', endUser }, 'secret')).secret)
  for (const [status, sender, body] of [
    [200, caller, ping],
    [429, caller, ping],
    [401, api.as('wrong'), ping],
    [400, api, '{'],
    [413, api, ' '.repeat(2000)],
  ]) {
    const response = await sender.post(body, { origin: app })
    expect([response.status, allowed(response)]).toEqual([status, app])
    expect(response.headers.get('access-control-expose-headers')).toBe('retry-after')
  }
})

test.each([stranger, 'http://app.example.com', 'null'])('%s gets no CORS header and no socket', async (origin) => {
  expect(allowed(await preflight(origin))).toBeNull()
  expect(allowed(await api.post(ping, { origin }))).toBeNull()
  expect((await refusalOfSocket(origin)).message).toContain('403')
})

test("a socket opens from a listed origin, from the server's own, and with none", async () => {
  for (const origin of [app, api.url, undefined]) {
    const { ask } = await openSocket(api, { origin })
    expect(await ask(ping.query)).toEqual({ data: { __typename: 'Query' } })
  }
})

test('no origin is allowed by default, and * allows all', async () => {
  await runwire.restart({ RUNWIRE_CORS_ORIGINS: '' })
  expect(allowed(await preflight(app))).toBeNull()
  expect((await refusalOfSocket(app)).message).toContain('403')
  await runwire.restart({ RUNWIRE_CORS_ORIGINS: '*' })
  expect(allowed(await preflight(stranger))).toBe(stranger)
})
