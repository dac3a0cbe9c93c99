import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import { runInNewContext } from 'node:vm'
import { EventSource } from 'eventsource'
import { expect, onTestFinished, test, vi } from 'vitest'
import { createTenant, updateSession, withExpiringToken } from '../access/support/tenant.ts'
import { examplesIn } from '../support/docs.ts'
import { byHand } from '../support/replies.ts'
import { useRunwire } from '../support/runwire.ts'
import {
  claudeLines,
  eventually,
  framesThrough,
  listen,
  readUntil,
  replay,
  request,
  streamUrl,
} from './support/reader.ts'

const origin = 'https://app.example'
const runwire = useRunwire({
  env: { RUNWIRE_CORS_ORIGINS: origin, RUNWIRE_LOG_LEVEL: 'debug', RUNWIRE_MAX_END_USER_REQUESTS_PER_MINUTE: '20' },
})
const { api } = runwire

const followers = () => api.metric('runwire_followers')
const nothingLeft = () =>
  eventually(async () => (await followers()) + (await api.metric('runwire_subscriptions')) === 0)

async function endUserChat(replies = []) {
  const tenant = await createTenant(runwire)
  const { agentId } = await tenant.agent(replies)
  const endUser = await tenant.endUser({ agentIds: [agentId] })
  return { tenant, endUser, sessionId: await endUser.createSession({ agentId }) }
}

/** Passes connections on to the server, until they are dropped. */
async function startRelay() {
  const sockets = []
  const relay = createServer((client) => {
    const server = connect(Number(new URL(api.url).port), '127.0.0.1')
    server.on('error', () => client.destroy())
    client.on('error', () => server.destroy())
    client.pipe(server).pipe(client)
    sockets.push(client, server)
  })
  await once(relay.listen(0, '127.0.0.1'), 'listening')
  const drop = () => {
    for (const socket of sockets.splice(0)) socket.destroy()
  }
  onTestFinished(() => drop() ?? void relay.close())
  return { url: `http://127.0.0.1:${relay.address().port}`, drop }
}

test('an EventSource misses and repeats nothing across a dropped connection and a restart', async () => {
  const answer = byHand()
  const { endUser, sessionId } = await endUserChat([answer, 'Again'])
  const relay = await startRelay()
  const [native, claude] = ['native', 'claude'].map((format) =>
    listen(streamUrl(relay, sessionId, { format, after: 1, token: endUser.token })),
  )
  const bothHear = (text) =>
    Promise.all([native, claude].map(({ until }) => until((frame) => (frame.event?.delta ?? frame).text === text)))
  await endUser.send({ sessionId })
  const reply = await answer.begun
  reply.text('One')
  await bothHear('One')
  relay.drop()
  reply.text('Two')
  await bothHear('Two')
  await runwire.restart({ PORT: new URL(api.url).port })
  await Promise.all([native.until(({ type }) => type === 'TaskFinished'), claude.until(({ type }) => type === 'done')])

  const outline = ({ type, sequence, text }) => [type, sequence, text]
  const stored = await replay(endUser, sessionId, { after: 1 })
  expect(native.frames.map(outline)).toEqual(stored.map(({ data }) => outline(data)))
  expect(claude.frames).toEqual(await claudeLines(endUser, sessionId))
  expect([native.opens, claude.opens, claude.frames.at(-2).result]).toEqual([3, 3, 'Again'])
  expect(JSON.stringify(runwire.logs)).not.toContain(endUser.token)
})

test('a shutdown ends a stream in good order', async () => {
  const response = await request(api, (await endUserChat()).sessionId)
  await runwire.restart()
  expect(await response.text()).toBe('retry: 1000\n\n')
})

test('a stream is unbuffered, has a heartbeat, and may start beyond the end of the log', async () => {
  const { sessionId } = await endUserChat()
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] })
  onTestFinished(() => void vi.useRealTimers())
  const response = await request(api, sessionId)
  expect(Object.fromEntries(response.headers)).toMatchObject({
    'content-type': 'text/event-stream; charset=utf-8',
    'cache-control': 'no-store, no-transform',
    'x-accel-buffering': 'no',
  })
  vi.advanceTimersByTime(15_000)
  expect(await readUntil(response, ':\n\n')).toBe('retry: 1000\n\n:\n\n')
  await nothingLeft()
  vi.useRealTimers()

  const query = { format: 'claude', after: 4 }
  const early = await request(api, sessionId, query)
  await api.turn({ sessionId })
  const stored = await replay(api, sessionId, query)
  expect(await framesThrough(early, stored.at(-1).id)).toEqual(stored)
})

test('a bad request is refused with a status', async () => {
  const { tenant, endUser, sessionId } = await endUserChat()
  const statusOf = async (...args) => (await request(...args)).status
  const nobody = api.as(undefined)
  expect(await statusOf(nobody, sessionId)).toBe(401)
  expect(await statusOf(nobody, sessionId, { token: tenant.owner.token })).toBe(401)
  expect(await statusOf(await tenant.join('MEMBER'), sessionId)).toBe(404)
  expect(await statusOf(await tenant.endUser({ id: 'other' }), sessionId)).toBe(404)
  for (const id of ['ses_none', '%00', 'a/b']) expect(await statusOf(api, id)).toBe(404)
  for (const query of [{ format: 'constructor' }, { after: -1 }, { after: 1.5 }, { after: 2 ** 31 }])
    expect(await statusOf(api, sessionId, query)).toBe(400)
  expect(await statusOf(api, sessionId, {}, { 'last-event-id': 'x' })).toBe(400)
  expect((await fetch(streamUrl(api, sessionId), { method: 'POST' })).status).toBe(405)

  for (let count = 0; count < 20; count++) await request(endUser, 'ses_none')
  const limited = await request(endUser, sessionId)
  expect([limited.status, limited.headers.get('retry-after')]).toEqual([429, expect.stringMatching(/^\d+$/)])
})

test('only a listed origin may read a stream, or resume it', async () => {
  const url = streamUrl(api, 'ses_none')
  const headersFor = async (from, method) =>
    Object.fromEntries((await fetch(url, { method, headers: { origin: from } })).headers)
  for (const method of ['OPTIONS', 'GET']) {
    expect(await headersFor(origin, method)).toMatchObject({
      'access-control-allow-origin': origin,
      'access-control-allow-headers': expect.stringMatching(/authorization.*last-event-id/),
    })
    expect(await headersFor('https://other.example', method)).not.toHaveProperty('access-control-allow-origin')
  }
})

test('an EventSource stops for good when its token, its access or its session goes', async () => {
  const { tenant, endUser, sessionId } = await endUserChat()
  const [shared, doomed] = await Promise.all(
    [1, 2].map(() => tenant.owner.createSession({ agentId: tenant.agentId, visibility: 'WORKSPACE' })),
  )
  const sources = [
    listen(streamUrl(api, sessionId, { token: endUser.token })),
    listen(streamUrl(api, shared), (await tenant.join('MEMBER')).token),
    listen(streamUrl(api, doomed), api.token),
  ]
  await eventually(() => sources.every(({ opens }) => opens === 1))
  await api.gql(`mutation { revokeToken(id: "${endUser.tokenId}") { __typename } }`)
  await updateSession(tenant.owner, shared, { visibility: 'PRIVATE' })
  await api.remove('deleteSession', doomed)
  const expired = withExpiringToken(api, async (caller) => {
    expect(await (await request(caller, shared)).text()).toBe('retry: 1000\n\n: UNAUTHENTICATED\n\n')
  })
  expect(await Promise.all(sources.map(({ stopped }) => stopped))).toEqual([401, 404, 404])
  await expired
  await nothingLeft()
})

test('a reader that stalls loses nothing, and one that leaves while stalled leaves nothing behind', async () => {
  const { agentId } = await runwire.agent()
  await api.updateAgent(agentId, { paused: true })
  const sessionId = await api.createSession({ agentId })
  const [slow, leaving] = [await request(api, sessionId), await request(api, sessionId)]
  // More than the sockets between them can hold.
  const prompts = Array.from({ length: 12 }, (_, index) => `${index} `.padEnd(1_000_000, 'word '))
  for (const text of prompts) await api.send({ sessionId, text, whenBusy: 'ENQUEUE' })
  expect(await followers()).toBe(2)
  await leaving.body.cancel()
  await eventually(async () => (await followers()) === 1)
  const frames = await framesThrough(slow, prompts.length)
  expect(frames.map(({ data }) => prompts.indexOf(data.task.prompt))).toEqual([...prompts.keys()])
  await nothingLeft()
})

test('the example of docs/plain-streams.md shows an answer', async () => {
  const { endUser, sessionId } = await endUserChat([(reply) => reply.text('Hel', 'lo')])
  const [code] = examplesIn('docs/plain-streams.md', 'js')
  const answer = { textContent: '' }
  runInNewContext(code, { EventSource, server: api.url, sessionId, token: endUser.token, answer })
  await endUser.turn({ sessionId })
  await expect.poll(() => answer.textContent, { timeout: 30_000 }).toBe('Hello')
  await nothingLeft()
})
