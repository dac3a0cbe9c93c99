import { expect, test } from 'vitest'
import { createServer } from '../../src/index.ts'
import { newEmail } from '../access/support/tenant.ts'
import { Api } from '../support/api.ts'
import { useRunwire } from '../support/runwire.ts'
import { onPostgres } from '../support/store.ts'
import { times } from './support/requests.ts'
import { openSocket } from './support/socket.ts'

const perMinute = 100
const env = { RUNWIRE_MAX_REQUESTS_PER_MINUTE: `${perMinute}`, RUNWIRE_MAX_END_USER_REQUESTS_PER_MINUTE: '5' }
const runwire = useRunwire({ env })
const { api } = runwire

const ping = { query: '{ __typename }' }
const newCaller = async (input = {}) =>
  api.as((await api.mutate('createToken', { name: 'A', ...input }, 'secret')).secret)

async function acceptedOf(count, ...callers) {
  const sent = Array.from({ length: count }, (_, index) => callers[index % callers.length].raw(ping.query))
  const refusals = (await Promise.all(sent)).flatMap(({ errors = [] }) => errors)
  for (const { extensions } of refusals) expect(extensions.code).toBe('RATE_LIMITED')
  return count - refusals.length
}

async function expectTooMany(response) {
  const [{ extensions }] = (await response.json()).errors
  expect(response.status).toBe(429)
  expect(extensions).toMatchObject({
    code: 'RATE_LIMITED',
    retryAfterSeconds: Number(response.headers.get('retry-after')),
  })
  expect(extensions.retryAfterSeconds).toBeGreaterThanOrEqual(1)
  expect(extensions.retryAfterSeconds).toBeLessThanOrEqual(60)
}

async function newMember() {
  const { member } = await api.mutate('addMember', { email: newEmail() }, 'member { id }')
  return { memberId: member.id }
}

test('a user gets exactly their limit, whatever their tokens, then 429, and other users are not affected', async () => {
  const member = await newMember()
  const caller = await newCaller(member)
  expect(await acceptedOf(perMinute + 20, caller, await newCaller(member))).toBe(perMinute)
  await expectTooMany(await caller.post(ping))
  expect(await acceptedOf(1, await newCaller(await newMember()))).toBe(1)
})

test('an end user has a lower limit, which sockets share with HTTP, and a refusal leaves the socket open', async () => {
  const caller = await newCaller({ endUser: { id: 'ann', agentIds: [await api.createAgent()] } })
  const { ask } = await openSocket(caller)
  expect(await acceptedOf(4, caller)).toBe(4)
  expect(await ask(ping.query)).toEqual({ data: { __typename: 'Query' } })
  for (const query of [ping.query, 'subscription { taskEvents(taskId: "none") { sequence } }']) {
    expect((await ask(query)).errors[0].extensions).toEqual({
      code: 'RATE_LIMITED',
      limit: 'RUNWIRE_MAX_END_USER_REQUESTS_PER_MINUTE',
      value: 5,
      retryAfterSeconds: expect.any(Number),
    })
  }
  await expectTooMany(await caller.post(ping))
})

test('each mutation of a request counts, and none runs unless all fit', async () => {
  const agentId = await api.createAgent()
  const caller = await newCaller({ endUser: { id: 'bob', agentIds: [agentId] } })
  const three = `mutation { ${times(3, (n) => `a${n}: createSession(input: { agentId: "${agentId}" }) { __typename }`)} }`
  expect((await caller.raw(three)).errors).toBeUndefined()
  await expectTooMany(await caller.post({ query: three }))
  expect(await api.gql(`{ sessions(agentId: "${agentId}") { totalCount } }`)).toEqual({ totalCount: 3 })
})

test('the count outlasts a restart, and a new minute gives the whole limit again', async () => {
  const caller = await newCaller({ endUser: { id: 'cat', agentIds: [await api.createAgent()] } })
  const endMinuteIn = (time) =>
    runwire.restart({}, () => runwire.store.sql(`update rate_windows set ends_at = now() + interval '${time}'`))
  expect(await acceptedOf(6, caller)).toBe(5)
  await endMinuteIn('1 hour')
  expect(await acceptedOf(1, api.as(caller.token))).toBe(0)
  await endMinuteIn('5 seconds')
  await expect.poll(() => acceptedOf(1, api.as(caller.token)), { interval: 200 }).toBe(1)
  expect(await acceptedOf(6, api.as(caller.token))).toBe(4)
})

test.runIf(onPostgres)('two nodes share one limit', async ({ onTestFinished }) => {
  const other = await createServer({
    env: { ...runwire.store.env, ...env, RUNWIRE_ROLE: 'api', RUNWIRE_LOG_LEVEL: 'error' },
  })
  onTestFinished(() => other.stop())
  const caller = await newCaller(await newMember())
  expect(await acceptedOf(perMinute * 2 + 20, caller, new Api(other.url, caller.token))).toBe(perMinute)
})
