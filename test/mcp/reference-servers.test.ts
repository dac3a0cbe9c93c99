import { existsSync, readFileSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { scratchDir } from '../support/store.ts'
import { startHttpServer } from './support/http-server.ts'
import { asMcpEnv, place, referenceServer, useMcp } from './support/mcp.ts'

const mcp = useMcp({ SERVICE_KEY: 'key-of-the-operator', FOLDER: '/srv/documents' })
const { api, runwire } = mcp
let remote
beforeAll(async () => {
  remote = await startHttpServer()
})
afterAll(() => remote.close())

const overHttp = () => ({ type: 'http', url: remote.url, headers: { Authorization: `Bearer ${place('session.KEY')}` } })
const sent = (wanted) => remote.requests.filter(({ method, verb }) => (method ?? verb) === wanted)
const writingCall = ['mcp__all__toggle-subscriber-updates']

test.each(['stdio', 'http'])('text, images, structured content and resources come over %s', async (type) => {
  await mcp.configure({ all: type === 'http' ? overHttp() : referenceServer('everything') })
  const session = await mcp.session({ KEY: 'key-of-the-user' })
  const [sum, invalid, weather, links, text, blob, image] = await session.turn(
    ['mcp__all__get-sum', { a: 2, b: 3 }],
    ['mcp__all__get-sum', { a: 'two', b: 3 }],
    ['mcp__all__get-structured-content', { location: 'Chicago' }],
    ['mcp__all__get-resource-links', { count: 1 }],
    ['mcp__all__get-resource-reference', { resourceType: 'Text' }],
    ['mcp__all__get-resource-reference', { resourceType: 'Blob' }],
    ['mcp__all__get-tiny-image'],
  )
  expect(sum).toBe('The sum of 2 and 3 is 5.')
  expect(invalid).toEqual({ error: 'The arguments are not valid: input/a must be number' })
  expect(JSON.parse(weather)).toHaveProperty('temperature')
  expect(links).toContain('[Link to demo://')
  expect(text).toMatch(/\[Resource demo:.*\nResource 1/)
  expect(blob).toMatch(/^\[Resource demo:.*\nResource 1: This is a base64 blob/m)
  expect(image).toMatch(/MCP logo\.\n\[image 1: /)
  await expect
    .poll(session.status)
    .toMatchObject([{ server: 'all', connected: true, toolCount: session.offered().length, error: null }])
})

test("a server gets its session's values and no setting of Runwire, and no value comes back", async () => {
  const values = { QUOTED: 'a "quoted"\\\nsecret é', SHORT: 'at', NESTED: place('SERVICE_KEY') }
  const env = {
    ...Object.fromEntries(Object.keys(values).map((name) => [name, place(`session.${name}`)])),
    SERVICE: `is ${place('SERVICE_KEY')}`,
    API_KEY: 'written-in-the-file',
    REGION: place('UNSET:-north at that gate'),
  }
  await mcp.configure({ all: { ...referenceServer('everything'), env } })
  const [printed] = await (await mcp.session(values)).turn(['mcp__all__get-env'])
  const { HOME, LOGNAME, PATH, SHELL, TERM, USER, __CF_USER_TEXT_ENCODING, ...given } = JSON.parse(printed)
  expect(given).toEqual({
    QUOTED: '[hidden]',
    SHORT: '[hidden]',
    NESTED: '[hidden]',
    SERVICE: 'is [hidden]',
    API_KEY: '[hidden]',
    REGION: 'north [hidden] that gate',
  })
})

test('a file is written only once that is approved, also across a restart, and read without asking', async () => {
  const folder = realpathSync(scratchDir())
  const path = join(folder, 'note.txt')
  await mcp.configure({ files: referenceServer('filesystem', folder) })
  const session = await mcp.session({}, { writePolicy: 'ASK' })
  const task = await session.send(['mcp__files__write_file', { path, content: 'Approved.' }])
  const { pendingToolUses } = await api.settled(task.id, 'pendingToolUses { id }')
  await runwire.restart()
  expect(existsSync(path)).toBe(false)
  await api.decide(pendingToolUses[0].id, true)
  expect((await api.settled(task.id)).status).toBe('COMPLETED')
  expect(readFileSync(path, 'utf8')).toBe('Approved.')
  expect(
    await session.turn(
      ['mcp__files__read_text_file', { path }],
      ['mcp__files__read_text_file', { path: `${path}.no` }],
    ),
  ).toEqual(['Approved.', { error: expect.stringContaining('ENOENT') }])
})

test('an HTTP session carries its own values, is replaced when they change, and is ended with its session', async () => {
  await mcp.configure({ all: overHttp() })
  const session = await mcp.session({ KEY: place('SERVICE_KEY') })
  await session.turn()
  await api.mutate('updateSession', { mcpEnv: asMcpEnv({ KEY: 'second' }) }, 'session { id }', session.id)
  await session.turn()
  const keys = [`Bearer ${place('SERVICE_KEY')}`, 'Bearer second']
  const keysOf = (method) => sent(method).map(({ authorization }) => authorization)
  expect(keysOf('initialize').slice(-2)).toEqual(keys)
  await api.remove('deleteSession', session.id)
  await expect.poll(() => keysOf('DELETE')).toEqual(expect.arrayContaining(keys))
  expect(await session.status()).toEqual([])
})

test('an expired HTTP session is opened anew, and a writing call is sent once whatever happens', async () => {
  await mcp.configure({ all: overHttp() })
  const session = await mcp.session({ KEY: 'key-of-the-user' })
  await session.turn()
  remote.forgetSessions()
  expect(await session.turn(['mcp__all__echo', { message: 'back' }])).toEqual(['Echo: back'])

  const before = sent('tools/call').length
  remote.forgetSessions()
  expect(await session.turn(writingCall)).toEqual([expect.stringMatching(/^Started/)])
  const breaks = [
    (response) => response.destroy(),
    (response) => response.writeHead(200, { 'content-type': 'application/json' }).end(' '.repeat(17_000_000)),
    (response) => {
      remote.forgetSessions()
      response.writeHead(200, { 'content-type': 'text/event-stream' }).write(': open\n\n', () => response.destroy())
    },
  ]
  for (const onCall of breaks) {
    remote.onCall = onCall
    expect(await session.turn(writingCall)).toEqual([
      { error: expect.stringMatching(/^Outcome unknown: (the connection|its result was too large)/) },
    ])
  }
  expect(sent('tools/call').length - before).toBe(1 + breaks.length)
})

test('the older SSE transport carries any number of messages, and its session ends with its stream', async () => {
  await mcp.configure({ all: { ...overHttp(), type: 'sse', url: new URL('/sse', remote.url).href } })
  const session = await mcp.session({ KEY: 'key-over-sse' })
  await session.turn()
  const echo = ['mcp__all__echo', { message: 'key-over-sse' }]
  for (let count = 0; count < 17; count++) remote.stream.write(`: ${'x'.repeat(1_000_000)}\n\n`)
  expect(await session.turn(echo)).toEqual(['Echo: [hidden]'])
  remote.onCall = (response) => response.writeHead(202).end(() => remote.stream.end())
  expect(await session.turn(writingCall, echo)).toEqual([
    { error: expect.stringMatching(/^Outcome unknown: the connection/) },
    'Echo: [hidden]',
  ])
  expect(sent('initialize').filter(({ authorization }) => authorization === 'Bearer key-over-sse')).toHaveLength(2)
})

test('a secret is hidden if it stands in the arguments, or comes back without its scheme or URL', async () => {
  const env = { AUTH: place('session.AUTH'), STORE: 'postgres://app:pass%2Fin-a-url@db/app' }
  await mcp.configure({
    all: { ...referenceServer('everything', 'stdio', place('SERVICE_KEY'), place('FOLDER')), env },
  })
  const session = await mcp.session({ AUTH: 'Bearer token-of-the-user' })
  const message = 'key-of-the-operator token-of-the-user pass/in-a-url /srv/documents'
  expect(await session.turn(['mcp__all__echo', { message }])).toEqual([
    'Echo: [hidden] [hidden] [hidden] /srv/documents',
  ])
})

test.each([
  [{}, "headers.Authorization needs KEY, which the session's mcpEnv lacks."],
  [{ KEY: 'two\r\nlines' }, 'headers.Authorization holds a character that is not legal in a header.'],
  [{ KEY: 'a-revoked-key' }, expect.stringMatching(/Refused: Bearer \[hidden\] \(401\)/)],
])('a session with the values %j goes without the server, and the status says why', async (values, error) => {
  await mcp.configure({ all: overHttp() })
  const session = await mcp.session(values)
  await session.turn()
  expect(session.offered()).toEqual([])
  await expect.poll(session.status).toMatchObject([{ connected: false, error }])
})
