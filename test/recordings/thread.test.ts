import fc from 'fast-check'
import { expect, test } from 'vitest'
import { calling } from '../support/replies.ts'
import { tool } from '../support/runwire.ts'
import { providers } from '../support/stand-in/stand-in.ts'
import { useProviders } from '../support/stand-in/use-providers.ts'
import { addFrames, addTranscript, blockFields, importThread, moment, said, threadOf } from './support.ts'

const runwire = useProviders({ tools: [tool('look', () => 'Seen.', { readOnly: true })] })
const { api } = runwire
const numRuns = Number(process.env.THREAD_RUNS ?? 10)

const text = fc.oneof(fc.constantFrom('', ' ', 'Words. '.repeat(900)), fc.string({ unit: 'grapheme' }))
const id = fc.constantFrom('a', 'a', 'b', '0123456789ab', '', 'no id of a provider ☃'.repeat(4))
const time = fc.constantFrom(moment, '2025-01-02T03:04:05Z', '2025-01-02 03:04:05.100000-0800')
const seconds = fc.nat().map((ms) => ms / 1000)
const json = fc.dictionary(fc.constantFrom('a', 'snake_case', '__proto__', ''), fc.oneof(text, seconds))
/** Each of the `optional` keys is there, absent or null, and so is a key that the format does not know. */
const object = (required, optional = {}) => {
  const nullable = Object.entries({ ...optional, x_unknown: json }).map(([key, value]) => [key, fc.option(value)])
  return fc.record({ ...required, ...Object.fromEntries(nullable) }, { requiredKeys: Object.keys(required) })
}
const typed = (type, required, optional = {}) => object({ type: fc.constant(type), ...required }, optional)
const token_usage = object({ input_tokens: fc.nat(), output_tokens: fc.nat() })
const block = fc.oneof(
  typed('text', { text }),
  typed('image', { frame_id: id, path: text, timestamp: seconds }),
  typed('transcript', { transcript_id: id, start: seconds, end: seconds, text }),
)
const spoken = { id, content: fc.array(block, { maxLength: 3 }), timestamp: time }
const message = fc.oneof(
  typed('user', spoken),
  typed('assistant', spoken, { model: text, token_usage }),
  typed(
    'tool_use',
    { id, tool_name: fc.oneof(fc.constant('look'), text), input: json },
    { status: fc.constantFrom('pending', 'running', 'done', 'error') },
  ),
  typed('tool_result', { tool_use_id: id }, { output: text, error: text }),
)
const threads = object({ id, messages: fc.array(message), created: time, updated: time }, { token_usage })

const call = (id) => ({ type: 'tool_use', id, tool_name: 'look', input: { at: id } })
const result = (id, output = `Saw ${id}`) => ({ type: 'tool_result', tool_use_id: id, output })

test('any thread is exported as it was imported, from a value or from the text of a file', async () => {
  const agentId = await api.createAgent()
  const property = fc.asyncProperty(threads, fc.boolean(), async (thread, asFile) => {
    const file = `\uFEFF${JSON.stringify(thread, null, 2).replaceAll('\n', '\r\n')}`
    const session = await importThread(api, agentId, asFile ? file : thread)
    expect(JSON.stringify(session.thread)).toBe(JSON.stringify(thread))
  })
  await fc.assert(property, { seed: 1, numRuns: numRuns * 2 })
})

test('any thread can be read and carried on, at every provider', async () => {
  const { agentId, model } = await runwire.agent()
  const awkward = [
    [said('assistant', 'Hi')],
    [call('a')],
    [result('a'), said('user')],
    [
      said('user', 'Go'),
      call('a'),
      call('a'),
      said('user', 'Well?'),
      said('assistant'),
      result('a'),
      result('a'),
      result('a'),
    ],
  ]
  const property = fc.asyncProperty(threads, fc.boolean(), fc.boolean(), async (thread, hasTools, isTight) => {
    const runtimeConfig = { contextTokens: isTight ? 4000 : 100_000, chatOnlyFallback: false }
    await api.updateAgent(agentId, { tools: hasTools ? ['look'] : [], runtimeConfig })
    for (const provider of providers) {
      await api.updateAgent(agentId, { model: model.idFor(provider) })
      const { id } = await importThread(api, agentId, thread, 'id')
      await runwire.expectNextTurnWorks(id)
      expect(runwire.standIn.faults).toEqual([])
      expect((await api.messages(id)).at(-1).text).toBe('ok')
    }
  })
  const examples = awkward.map((messages) => [threadOf(messages), true, false])
  await fc.assert(property, { seed: 2, numRuns, examples, endOnFailure: true })
})

test('the model is given each call with its own result, and runs none of them', async () => {
  const { agentId, model } = await runwire.agent([], { tools: ['look'] })
  const messages = [
    said('user', 'Go'),
    call('a'),
    call('b'),
    said('assistant', 'Wait'),
    result('b'),
    result('a'),
    call('c'),
  ]
  const { id } = await importThread(api, agentId, threadOf(messages))
  await runwire.expectNextTurnWorks(id)
  const results = model.requests[0].messages.flatMap(({ content }) => content).filter((part) => part.tool_use_id)
  expect(results.map((part) => JSON.stringify([part.tool_use_id, part.content]))).toEqual(
    [/"a".*Saw a/, /"b".*Saw b/, /"c".*Outcome unknown/].map((pattern) => expect.stringMatching(pattern)),
  )
  expect(await api.results(id)).toEqual(['Saw b', 'Saw a'])
})

test('imported messages have no task and no usage, and find their frames once these are added', async () => {
  const image = (frame_id) => ({ type: 'image', frame_id, path: 'frames/one.png', timestamp: 1 })
  const token_usage = { input_tokens: 900, output_tokens: 90 }
  const messages = [
    said('user', image('F0001'), 'What is it?', image('F0002')),
    { ...said('assistant', 'A cat.'), token_usage },
  ]
  const fields = 'id title usage { inputTokens } events { __typename taskId }'
  const { id, ...session } = await importThread(api, await api.createAgent(), threadOf(messages), fields)
  const added = { __typename: 'MessageAdded', taskId: null }
  expect(session).toEqual({ title: 'What is it?', usage: { inputTokens: 0 }, events: [added, added] })

  const [frame] = await addFrames(api, id, [1, 2])
  const [asked] = await api.messages(id, `task { id } createdAt ... on UserMessage { content { ${blockFields} } }`)
  expect(asked).toMatchObject({
    task: null,
    createdAt: '2026-03-01T06:30:00.123Z',
    content: [{ frame: { id: frame.id } }, { text: 'What is it?' }, { label: 'F0002', frame: null }],
  })
})

test.each([
  ['messages[1].type', threadOf([said('user'), said('system')])],
  ['messages[0].content[1].type', threadOf([said('assistant', 'Hm', { type: 'thinking', text: 'Hm' })])],
  ['messages[0].input', threadOf([{ ...call('a'), input: [] }])],
  ['updated', { ...threadOf([]), updated: '2026-02-30T12:00:00Z' }],
  ['thread', '{"id": "cut'],
  ['thread', `${'['.repeat(5000)}${']'.repeat(5000)}`],
])('a fault at %s refuses the whole document', async (field, thread) => {
  const agentId = await api.createAgent()
  await expect(importThread(api, agentId, thread)).rejects.toMatchObject({ code: 'BAD_USER_INPUT', field })
  expect((await api.gql(`{ sessions(agentId: "${agentId}") { totalCount } }`)).totalCount).toBe(0)
})

test('a session that goes on is exported in the types of the format alone', async () => {
  const thinkAndLook = (reply) => {
    reply.thinking(['Secretly'])
    calling(['look', { at: 'it' }])(reply)
  }
  const { agentId } = await runwire.agent([thinkAndLook, 'Done.'], { tools: ['look'] })
  const before = { ...threadOf([said('user', 'Hi')]), token_usage: { input_tokens: 1, output_tokens: 1000 } }
  const { id } = await importThread(api, agentId, before)
  await addFrames(api, id, [2])
  await addTranscript(api, id, ['Hello'])
  await api.turn({ sessionId: id, text: '@F1 @T1' })

  const { thread, usage } = await api.read('session', id, 'thread usage { outputTokens }')
  expect(thread).toMatchObject({
    id: before.id,
    created: moment,
    updated: thread.messages.at(-1).timestamp,
    token_usage: { output_tokens: 1000 + usage.outputTokens },
    messages: [
      before.messages[0],
      {
        content: [
          { type: 'text', text: '@F1 @T1' },
          { type: 'image', frame_id: 'F0001', path: 'F0001.png', timestamp: 2 },
          { type: 'transcript', transcript_id: 'T0001', start: 0, end: 1, text: 'Hello' },
        ],
      },
      { type: 'assistant', content: [] },
      { type: 'tool_use', tool_name: 'look', input: { at: 'it' }, status: 'done' },
      { type: 'tool_result', tool_use_id: thread.messages[3].id, output: 'Seen.', error: null },
      { type: 'assistant', content: [{ text: 'Done.' }] },
    ],
  })
  expect((await importThread(api, agentId, thread)).thread).toEqual(thread)
})

test('a session that was never imported has a thread too, but not for an end user', async () => {
  const { agentId } = await runwire.agent()
  const { secret } = await api.mutate(
    'createToken',
    { name: 'Page', endUser: { id: 'ann', agentIds: [agentId] } },
    'secret',
  )
  const { session } = await api.as(secret).turn({ agentId })
  expect(await api.as(secret).read('session', session.id, 'thread')).toEqual({ thread: null })
  const { thread } = await api.read('session', session.id, 'thread')
  expect(thread).toMatchObject({ id: session.id, messages: [{ type: 'user' }, { type: 'assistant' }] })
  expect((await importThread(api, agentId, thread)).thread).toEqual(thread)
})
