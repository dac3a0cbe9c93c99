import { once } from 'node:events'
import { request } from 'node:http'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { replay } from '../plain-streams/support/reader.ts'
import { createLocalAgent } from '../runtimes/support/fake-daemon.ts'
import { Api } from '../support/api.ts'
import { runwireBin, startServerProcess } from '../support/processes.ts'
import { adminToken, createStore } from '../support/store.ts'
import { times } from './support/requests.ts'
import { dial } from './support/socket.ts'

const store = await createStore()
const server = await startServerProcess(store.env, ['--max-old-space-size=512', runwireBin, 'serve'])
const api = new Api(server.url, adminToken)
afterAll(async () => {
  const { stderr } = await server.kill()
  await store.drop()
  if (/"level":"error"|Warning|FATAL/.test(stderr)) throw new Error(stderr)
})

/** One character beyond Latin-1 doubles what the text takes on the heap. */
const megabyte = '€'.padEnd(1_000_000, 'x')
// No daemon claims its tasks, so they stay as they were sent.
const { agentId } = await createLocalAgent(api)

async function endUser(id) {
  const input = { name: id, endUser: { id, agentIds: [agentId] } }
  return api.as((await api.mutate('createToken', input, 'secret')).secret)
}

const [ann, bob] = [await endUser('ann'), await endUser('bob')]
const sessionId = await ann.createSession({ agentId })
for (let sent = 0; sent < 20; sent++) await ann.send({ sessionId, text: megabyte, whenBusy: 'ENQUEUE' })
const bobsTask = await bob.send({ agentId, text: megabyte })

const aliases = (count, fields) =>
  `{ ${times(count, (n) => `a${n}: tasks(first: ${20 + n}) { nodes { ${fields} } }`)} }`

const codesOf = (answers) => new Set(answers.map(({ errors }) => errors?.[0].extensions.code ?? 'answered'))
const readBobsTask = () => bob.read('task', bobsTask.id, 'prompt')

test('24 lists of large tasks are answered if they select nothing large', async () => {
  const { data, errors } = await ann.raw(aliases(24, 'id status session { id }'))
  expect(errors).toBeUndefined()
  expect(data.a23.nodes).toHaveLength(20)
})

test('a large field is read only for the list that selects it', async () => {
  const { data } = await ann.raw(aliases(24, 'id').replace('{', '{ one: tasks(first: 20) { nodes { prompt } }'))
  expect(data.one.nodes[19].prompt === megabyte).toBe(true)
})

test('they are refused if they select the prompts', async () => {
  expect(await ann.raw(aliases(24, 'prompt'))).toMatchObject({
    data: null,
    errors: [{ extensions: { code: 'LIMIT_EXCEEDED', limit: 'RUNWIRE_MAX_RESPONSE_BYTES' } }],
  })
})

test('JSON of many tiny values counts for what it takes once it is parsed', async () => {
  const user = await endUser('carol')
  for (let sent = 0; sent < 20; sent++) await user.send({ agentId, metadata: { a: Array(21_000).fill({}) } })
  expect(codesOf([await user.raw(aliases(24, 'metadata'))])).toEqual(new Set(['LIMIT_EXCEEDED']))
})

test.each([
  ['is too large', aliases(24, 'prompt'), ['LIMIT_EXCEEDED', 'UNAVAILABLE']],
  ['fails while it reads', aliases(24, 'prompt').replace('first: 43', 'first: 999'), ['BAD_USER_INPUT']],
])("a flood of a query that %s leaves another user's requests alone", async (_what, query, codes) => {
  let flooding = true
  const flood = Promise.all(Array.from({ length: 6 }, () => ann.raw(query))).finally(() => {
    flooding = false
  })
  for (let reads = 0; reads < 20 && flooding; reads++) expect((await readBobsTask()).prompt === megabyte).toBe(true)
  expect(codes).toEqual(expect.arrayContaining([...codesOf(await flood)]))
})

test('large queries of many users at once are answered, or told to try again', async () => {
  const users = await Promise.all(Array.from({ length: 8 }, (_, n) => endUser(`user-${n}`)))
  for (const user of users) await user.send({ agentId, text: megabyte })
  const codes = codesOf(await Promise.all(users.map((user) => user.raw(aliases(40, 'prompt')))))
  expect(['answered', 'UNAVAILABLE']).toEqual(expect.arrayContaining([...codes]))
  expect(codes).toContain('answered')
})

/** Each asks, takes the start of the answer and no more, and gives the function that hangs up. */
const stalledReaders = {
  async HTTP(query) {
    const headers = { 'content-type': 'application/json', authorization: `Bearer ${ann.token}` }
    const asking = request(`${api.url}/graphql`, { method: 'POST', headers }).end(JSON.stringify({ query }))
    await once(asking, 'response')
    return () => asking.destroy()
  },
  async WebSocket(query) {
    const socket = dial(api, { headers: { authorization: `Bearer ${ann.token}` } })
    const [[{ socket: stream }]] = await Promise.all([once(socket, 'upgrade'), once(socket, 'open')])
    socket.send('{"type":"connection_init"}')
    await once(socket, 'message')
    socket.send(JSON.stringify({ id: '1', type: 'subscribe', payload: { query } }))
    await once(stream, 'data')
    socket.pause()
    return () => socket.terminate()
  },
}

test.each(Object.keys(stalledReaders))('an answer over %s takes up room until it has been sent', async (transport) => {
  const copies = (count) => `{ tasks(first: 1) { nodes { ${times(count, (n) => `a${n}: prompt`)} } } }`
  const codeOf = async (query) => (await ann.raw(query)).errors?.[0].extensions.code
  const hangUp = await stalledReaders[transport](copies(60))
  expect(await codeOf(copies(30))).toBe('UNAVAILABLE')
  expect(await codeOf(aliases(2, 'id'))).toBeUndefined()
  expect((await readBobsTask()).prompt === megabyte).toBe(true)
  hangUp()
  await expect.poll(() => codeOf(copies(30))).toBeUndefined()
})

describe('a conversation of 60 MB', () => {
  let id
  beforeAll(async () => {
    // A daemon's reports store large messages with no model in the way.
    const { agentId, daemon } = await createLocalAgent(api)
    id = (await api.createTask({ agentId })).session.id
    const run = await daemon.claim()
    const callIds = Array.from({ length: 60 }, (_, n) => `c${n}`)
    await daemon.report(
      run,
      1,
      callIds.map((callId) => ({ toolUse: { callId, toolName: 'Read', input: {} } })),
    )
    for (let batch = 2; callIds.length > 0; batch++) {
      await daemon.report(
        run,
        batch,
        callIds.splice(0, 10).map((callId) => ({ toolResult: { callId, output: megabyte } })),
      )
    }
  })

  test('of three exports at once, one or more are answered and the rest are told to try again', async () => {
    const answers = await Promise.all([1, 2, 3].map(() => api.raw(`{ session(id: "${id}") { thread } }`)))
    expect(['answered', 'UNAVAILABLE']).toEqual(expect.arrayContaining([...codesOf(answers)]))
    expect(answers.find(({ errors }) => !errors).data.session.thread.messages).toHaveLength(121)
  })

  test('gives a page of 50 messages, and many pages of their ids', async () => {
    const page = 'messages(last: 50) { nodes { ... on ToolResult { output } } }'
    expect(
      (await api.read('session', id, page)).messages.nodes.filter(({ output }) => output === megabyte),
    ).toHaveLength(50)
    const pages = times(24, (n) => `a${n}: messages(first: ${121 + n}) { nodes { __typename id } }`)
    expect((await api.read('session', id, pages)).a23.nodes).toHaveLength(121)
  })

  test('is replayed whole by a plain stream', async () => {
    expect((await replay(api, id)).filter(({ data }) => data.message?.output === megabyte).length).toBe(60)
  })
})
