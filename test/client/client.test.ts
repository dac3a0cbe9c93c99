import { build } from 'esbuild'
import { afterAll, expect, onTestFinished, test } from 'vitest'
import { applyEvent, Chat, Client, emptyConversation, timelineOf } from '../../src/client/index.ts'
import { png } from '../support/images.ts'
import { byHand, calling } from '../support/replies.ts'
import { tool, useRunwire } from '../support/runwire.ts'
import { stalling } from '../support/stand-in/stand-in.ts'
import { startNetwork } from './support/network.ts'

const runwire = useRunwire({ tools: [tool('write', () => 'written')] })
const { api } = runwire
const network = await startNetwork(() => api.url)
afterAll(network.close)

function open(options, token = api.token) {
  const chat = new Chat(new Client(network.url, token), options)
  onTestFinished(() => chat.close())
  return chat
}

const until = (chat, holds) =>
  new Promise((resolve, reject) => {
    const look = (state) => (holds(state) ? resolve(state) : state.error && reject(state.error))
    chat.subscribe(look)
    look(chat.state)
  })
const ended = (chat, taskId) => until(chat, (state) => state.ended?.id === taskId)
const linesOf = ({ messages }) => messages.map(({ text, result }) => text ?? result?.output ?? result?.error)
const newToken = (input = {}) => api.mutate('createToken', { name: 'Page', ...input }, 'secret token { id }')

const shownIn = (state) =>
  timelineOf(state).map(({ __typename, text, task, messageId }) =>
    __typename === 'Unanswered' ? `${task.status}${messageId ? '' : ` ${task.prompt}`}` : text,
  )

/** Once the chat's state is as wanted, a page that opens then must come to the very same. */
async function sameAfterReload(chat, holds) {
  const state = await until(chat, holds)
  const reloaded = open({ sessionId: state.sessionId })
  expect(await until(reloaded, ({ lastSequence }) => lastSequence === state.lastSequence)).toEqual(state)
  return state
}

test('a session is followed through drops, a restart and a new token, with no gap and no repeat', async () => {
  const answer = byHand()
  const { agentId } = await runwire.agent([answer, 'Whole'])
  const { session } = await api.send({ agentId })
  const tokens = []
  const client = new Client(network.url, async () => tokens[tokens.push(await newToken()) - 1].secret)
  const reply = await answer.begun
  const upsets = [
    network.drop,
    () => api.remove('revokeToken', tokens.at(-1).token.id),
    network.drop,
    () => api.remove('revokeToken', tokens.at(-1).token.id),
    () => runwire.restart(),
  ]
  const seen = []
  reply.text('First')
  for await (const event of client.sessionEvents(session.id)) {
    seen.push(event)
    if (event.__typename === 'TaskFinished') break
    if (event.__typename !== 'TextDelta' || upsets.length === 0) continue
    await upsets.shift()()
    if (upsets.length > 0) reply.text(' more')
  }
  expect(seen.map(({ sequence }) => sequence)).toEqual(
    (await api.storedEvents(session.id)).map(({ sequence }) => sequence),
  )
  expect([tokens.length, linesOf(seen.reduce(applyEvent, emptyConversation))]).toEqual([3, ['Hello', 'Whole']])
  await expect.poll(() => api.metric('runwire_sockets')).toBe(0)
})

test('requests that are refused together share one new token, and a bad one is not asked for without end', async () => {
  let asked = 0
  const renewing = new Client(api.url, () => (asked++ === 0 ? 'stale' : api.token))
  await Promise.all([1, 2, 3].map(() => renewing.request('{ viewer { id } }')))
  expect(asked).toBe(2)
  for (const token of ['wrong', () => `wrong-${asked++}`]) {
    const client = new Client(api.url, token)
    await expect(client.request('{ viewer { id } }')).rejects.toMatchObject({ code: 'UNAUTHENTICATED' })
    await expect(client.sessionEvents('ses_1').next()).rejects.toMatchObject({ code: 'UNAUTHENTICATED' })
  }
  expect(asked).toBe(5)
})

test('following ends on an abort, a refusal, or a server that stays away for too long', async () => {
  const sessionId = await api.createSession({ agentId: await api.createAgent() })
  const client = new Client(api.url, api.token)
  const stop = new AbortController()
  const next = client.sessionEvents(sessionId, { signal: stop.signal }).next()
  await expect.poll(() => api.metric('runwire_subscriptions')).toBe(1)
  stop.abort()
  expect(await next).toEqual({ done: true, value: undefined })
  await expect.poll(() => api.metric('runwire_subscriptions')).toBe(0)

  const chat = open({ sessionId })
  await until(chat, ({ loading }) => !loading)
  await api.remove('deleteSession', sessionId)
  expect((await until(chat, ({ error }) => error)).error.code).toBe('NOT_FOUND')
  const gone = await startNetwork(() => api.url)
  gone.close()
  const away = new Client(gone.url, api.token).taskEvents('tsk_1', { giveUpAfterMs: 200 })
  await expect(away.next()).rejects.toMatchObject({ code: 'UNAVAILABLE' })
})

test('a page that opens at any point sees what one that was there all along sees', async () => {
  const failing = (reply) => reply.text('Void') ?? reply.failMidStream()
  const replies = [failing, calling(['write'], ['write']), 'Done', stalling('Half'), 'Again', 'Once more', 'Edited']
  const { agentId } = await runwire.agent(replies, { tools: ['write'] })
  const chat = open({ agentId })
  const expectSameAfterReload = (holds) => sameAfterReload(chat, holds)

  const first = await chat.send('One')
  const { pending, draft } = await expectSameAfterReload(({ tasks }) => tasks[0]?.status === 'WAITING')
  expect([pending.map(({ awaiting }) => awaiting), draft]).toEqual([['APPROVAL', 'APPROVAL'], null])
  await chat.decide(pending[0].id, false)
  await expectSameAfterReload((state) => state.pending.length === 1 && state.messages[2].result)
  await chat.decide(pending[1].id, true)
  await expectSameAfterReload((state) => state.ended?.id === first)

  await chat.send('Two')
  await until(chat, (state) => state.draft?.text === 'Half')
  const queued = await chat.send('Three')
  await expectSameAfterReload(({ tasks }) => tasks.length === 2)
  await api.cancel(chat.state.tasks[0].id)
  await ended(chat, queued)
  const regenerated = await chat.retry()
  const state = await expectSameAfterReload((now) => now.ended?.id === regenerated)
  expect(linesOf(state)).toEqual([
    'One',
    '',
    'Not run: the user refused.',
    'written',
    'Done',
    'Two',
    'Half',
    'Three',
    'Once more',
  ])
  const edited = await chat.edit(state.messages[5].id, 'Four')
  expect(linesOf(await expectSameAfterReload((now) => now.ended?.id === edited)).slice(5)).toEqual(['Four', 'Edited'])
})

test('stop cancels every task, and a message whose answer is lost is stored once', async () => {
  const { agentId, model } = await runwire.agent([stalling('Half')])
  const chat = open({ agentId })
  network.loseAnswer('"sendMessage"')
  const first = await chat.send('One')
  await chat.send('Two')
  await until(chat, ({ draft, tasks }) => draft && tasks.length === 2)
  await chat.stop()
  const state = await until(chat, ({ tasks }) => tasks.length === 0)
  expect([linesOf(state), state.ended.id, model.requests.length]).toEqual([['One', 'Half'], first, 1])
})

test('each turn that failed or was stopped keeps its place and its text, until it is retried or replaced', async () => {
  const failing = byHand()
  const { agentId } = await runwire.agent([failing, stalling('Half'), stalling('Again'), 'Whole', 'Edited'])
  const chat = open({ agentId })
  const idle = ({ tasks }) => tasks.length === 0
  await chat.send('One')
  await chat.send('Two')
  await chat.send('Three')
  ;(await failing.begun).refuse(400, 'Bad request')
  let state = await sameAfterReload(chat, ({ draft }) => draft?.text === 'Half')
  expect([shownIn(state), state.unanswered[0].error.code]).toEqual([['One', 'FAILED', 'Two'], 'PROVIDER_ERROR'])

  await chat.stop()
  state = await sameAfterReload(chat, idle)
  expect(shownIn(state)).toEqual(['One', 'FAILED', 'Two', 'Half', 'CANCELLED', 'CANCELLED Three'])
  await chat.retry()
  await until(chat, ({ draft }) => draft?.text === 'Again')
  await chat.stop()
  state = await sameAfterReload(chat, idle)
  expect(shownIn(state)).toEqual(['One', 'FAILED', 'Two', 'Again', 'CANCELLED', 'CANCELLED Three'])
  const retried = await chat.retry()
  state = await sameAfterReload(chat, (now) => now.ended?.id === retried)
  expect(shownIn(state)).toEqual(['One', 'FAILED', 'Two', 'Whole', 'CANCELLED Three'])
  const edited = await chat.edit(state.messages[0].id, 'Four')
  state = await sameAfterReload(chat, (now) => now.ended?.id === edited)
  expect(shownIn(state)).toEqual(['CANCELLED Three', 'Four', 'Edited'])
})

test('a queued message that an edit cancels stays in view', async () => {
  const { agentId } = await runwire.agent([stalling('Half'), 'Edited'])
  const chat = open({ agentId })
  await chat.send('One')
  await chat.send('Two')
  const { messages } = await until(chat, ({ draft, tasks }) => draft?.text === 'Half' && tasks.length === 2)
  const edited = await chat.edit(messages[0].id, 'Three')
  const state = await sameAfterReload(chat, (now) => now.ended?.id === edited)
  expect(shownIn(state)).toEqual(['CANCELLED Two', 'Three', 'Edited'])
})

test("a delegated task's approval is given in its parent's chat, also after a later message and a reload", async () => {
  const late = byHand()
  const [asking, other] = [await runwire.agent([calling(['write'])], { tools: ['write'] }), await runwire.agent([late])]
  const delegating = (...agents) => calling(...agents.map((to) => ['delegate', { agent: to.agentId, prompt: 'Go' }]))
  const settings = { tools: ['delegate'], writePolicy: 'ALLOW' }
  const middle = await runwire.agent([delegating(asking)], settings)
  const chat = open({ agentId: (await runwire.agent([delegating(middle, other)], settings)).agentId })
  const taskId = await chat.send('Go')
  await until(chat, ({ delegatedApprovals }) => delegatedApprovals.length > 0)
  const reply = await late.begun
  reply.text('Late')
  reply.end()
  const { delegatedApprovals } = await sameAfterReload(chat, ({ messages }) => messages.at(-1).result)
  expect(delegatedApprovals).toMatchObject([{ toolName: 'write', awaiting: 'APPROVAL' }])
  await chat.decide(delegatedApprovals[0].id, true)
  expect(await ended(chat, taskId)).toMatchObject({ delegatedApprovals: [], ended: { status: 'COMPLETED' } })
})

test('a first message makes one session, whichever answer is lost and whichever chat sends it again', async () => {
  const { agentId } = await runwire.agent()
  const images = [png(2, 2).toString('base64')]
  for (const lost of ['"createSession"', '"addFrames"']) {
    network.loseAnswer(lost)
    await open({ agentId }).send('One', { images })
  }
  const send = (text, more = {}) => open({ agentId }).send(text, { idempotencyKey: 'first', ...more })
  expect(await send('Two')).toBe(await send('Two'))
  await expect(send('Two', { images: ['no image'] })).rejects.toMatchObject({ code: 'BAD_USER_INPUT' })
  const { nodes } = await api.gql(`{ sessions(agentId: "${agentId}") { nodes { tasks { nodes { prompt } } } } }`)
  expect(nodes.map(({ tasks }) => tasks.nodes.map(({ prompt }) => prompt)).sort()).toEqual([['One'], ['One'], ['Two']])
})

test('a first message that is refused leaves no session, and those sent with it start one', async () => {
  const { agentId } = await runwire.agent()
  const chat = open({ agentId })
  const [refused, , last] = [chat.send('Look', { images: ['no image'] }), chat.send('One'), chat.send('Two')]
  await expect(refused).rejects.toMatchObject({ code: 'BAD_USER_INPUT' })
  const state = await ended(chat, await last)
  expect(linesOf(state).sort()).toEqual(['One', 'Two', 'ok', 'ok'])
  expect(await api.gql(`{ sessions(agentId: "${agentId}") { nodes { id } } }`)).toEqual({
    nodes: [{ id: state.sessionId }],
  })
})

test('client tools are plain functions, each run once, also by a page that opens later', async () => {
  const { agentId } = await runwire.agent([calling(['add', { a: 2 }], ['fail'], ['huge'])], { tools: [] })
  const runs = []
  const tools = (add) => ({
    add: { description: 'Adds.', inputSchema: { type: 'object', required: ['a'] }, run: add },
    fail: { description: 'Fails.', run: () => Promise.reject(new Error('No camera')) },
    huge: { description: 'Says too much.', run: () => 'x'.repeat(2 ** 21) },
  })
  const first = open({ agentId, tools: tools((_input, { signal }) => new Promise(() => runs.push(signal))) })
  const taskId = await first.send('Go')
  await until(first, ({ pending, tasks }) => tasks[0]?.status === 'WAITING' && pending.length === 1)
  network.loseAnswer('"submitToolResult"')
  const second = open({ sessionId: first.state.sessionId, tools: tools(({ a }) => ({ sum: runs.push(a) && a + 1 })) })
  expect(linesOf(await ended(second, taskId)).slice(2)).toEqual([
    '{"sum":3}',
    'No camera',
    expect.stringContaining('over the limit'),
    'ok',
  ])
  await ended(first, taskId)
  expect([runs.length, runs[0].aborted]).toEqual([2, true])
})

test('a long conversation opens at its end, and earlier pages are added before it', async () => {
  const time = '2026-01-01T00:00:00+00:00'
  const texts = Array.from({ length: 450 }, (_, index) => `Line ${index}`)
  const messages = texts.map((text) => ({ type: 'user', id: text, content: [{ type: 'text', text }], timestamp: time }))
  const { session } = await api.gql(
    'mutation ($agentId: ID!, $thread: JSON!) { importThread(agentId: $agentId, thread: $thread) { session { id } } }',
    {
      agentId: await api.createAgent(),
      thread: { id: 'a', created: time, updated: time, messages },
    },
  )
  const chat = open({ sessionId: session.id })
  expect(linesOf(await until(chat, ({ loading }) => !loading))).toEqual(texts.slice(250))
  while (chat.state.hasEarlier) await Promise.all([chat.loadEarlier(), chat.loadEarlier()])
  expect(linesOf(chat.state)).toEqual(texts)
})

test('a bad address or token is named at once', () => {
  expect(() => new Client('localhost:4000', 'a')).toThrow(/^url: .*http:/)
  expect(() => new Client(api.url, undefined)).toThrow(/^token: /)
})

test('it bundles for a browser, with nothing of Node or the server', async () => {
  const { metafile } = await build({
    entryPoints: ['src/client/index.ts'],
    bundle: true,
    format: 'esm',
    write: false,
    metafile: true,
  })
  const outside = Object.keys(metafile.inputs).filter((path) => !/^src\/(client|lib)\//.test(path))
  expect([...new Set(outside.map((path) => path.match(/node_modules\/([^/]+)/)?.[1] ?? path))].sort()).toEqual([
    'graphql',
    'graphql-ws',
    'ws',
  ])
})
