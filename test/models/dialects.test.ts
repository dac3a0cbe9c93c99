import { setTimeout as sleep } from 'node:timers/promises'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { ResponseBuilder } from '../../src/models/response-builder.ts'
import { ThinkTags } from '../../src/models/think-tags.ts'
import { calling } from '../support/replies.ts'
import { tool } from '../support/runwire.ts'
import { useProviders } from '../support/stand-in/use-providers.ts'

const manual = Array.from({ length: 4000 }, (_, line) => `Line ${line} 😀.`).join('\n')
const runwire = useProviders({
  env: { RUNWIRE_MODEL_RETRIES: '1', RUNWIRE_MODEL_IDLE_SECONDS: '3' },
  tools: [tool('manual', () => manual, { readOnly: true })],
})
const { api } = runwire

/** An answer that ends with this chunk and `[DONE]`. */
const endingWith = (chunk) => (reply) => {
  reply.text('Hello there')
  reply.send(chunk)
  reply.response.end('data: [DONE]\n\n')
}
const counted = { prompt_tokens: 20, completion_tokens: 10 }

test.each([
  ['reasoning in the total alone', { usage: { ...counted, total_tokens: 930 } }, [20, 910, 0]],
  [
    'reasoning in the output',
    { usage: { ...counted, total_tokens: 30, completion_tokens_details: { reasoning_tokens: 8 } } },
    [20, 10, 0],
  ],
  ["DeepSeek's cache", { usage: { ...counted, prompt_cache_hit_tokens: 15 } }, [5, 10, 15]],
  [
    'a cache beside the input',
    { usage: { ...counted, total_tokens: 30, prompt_tokens_details: { cached_tokens: 500 } } },
    [20, 10, 500],
  ],
  ["Moonshot's place", { choices: [{ delta: {}, usage: { ...counted, cached_tokens: 4 } }] }, [16, 10, 4]],
  ["Groq's place", { x_groq: { usage: counted } }, [20, 10, 0]],
  [
    'strings and nulls',
    { choices: null, usage: { prompt_tokens: '20', completion_tokens: '10', total_tokens: null } },
    [20, 10, 0],
  ],
  ['only zeros, for which an estimate stands', { usage: { prompt_tokens: 0, completion_tokens: 0 } }, [10, 4, 0]],
])('usage with %s is counted, from one call that needs no finish reason', async (_what, chunk, expected) => {
  const { agentId, model } = await runwire.agentOn('openai', [endingWith(chunk)])
  const { id, result } = await api.turn({ agentId })
  const { usage } = await api.read('task', id, 'usage { inputTokens outputTokens cacheReadTokens }')
  expect([result, model.requests.length, Object.values(usage)]).toEqual(['Hello there', 1, expected])
})

test.each([
  [false, 0.25],
  [true, null],
])("with is_byok %s, OpenRouter's own charge gives the cost %s", async (is_byok, costUsd) => {
  const { agentId } = await runwire.agentOn('openai', [endingWith({ usage: { ...counted, cost: 0.25, is_byok } })])
  expect(await api.read('task', (await api.turn({ agentId })).id, 'usage { costUsd }')).toEqual({ usage: { costUsd } })
})

test.each([
  ['MALFORMED_FUNCTION_CALL', 'Let me look', { status: 'FAILED' }],
  ['function_call_filter: MALFORMED_FUNCTION_CALL', '', { status: 'FAILED' }],
  ['unheard_of', '', { status: 'FAILED', error: { message: expect.stringContaining('"unheard_of"') } }],
  ['unheard_of', 'Whole', { result: 'Whole', stopReason: 'END_TURN' }],
  ['eos_token', '', { stopReason: 'END_TURN' }],
  ['MAX_TOKENS', 'Half', { stopReason: 'MAX_TOKENS' }],
  ['content_filter: RECITATION', '', { stopReason: 'REFUSAL' }],
])('the finish reason %s after the text "%s" gives %j', async (reason, text, expected) => {
  const ending = (reply) => reply.text(text) ?? reply.end(reason)
  expect(await api.turn({ agentId: (await runwire.agentOn('openai', [ending, ending])).agentId })).toMatchObject(
    expected,
  )
})

test("a refusal's details are kept for members", async () => {
  const details = { type: 'refusal', category: 'cyber', explanation: 'It could do harm.' }
  const { agentId } = await runwire.agent([(reply) => reply.end('refusal', details)])
  const { secret } = await api.mutate(
    'createToken',
    { name: 'Widget', endUser: { id: 'a', agentIds: [agentId] } },
    'secret',
  )
  const { session } = await api.as(secret).turn({ agentId })
  const read = async (caller) =>
    (await caller.messages(session.id, '... on AssistantMessage { stopDetails }'))[1].stopDetails
  expect([await read(api), await read(api.as(secret))]).toEqual(['cyber: It could do harm.', null])
})

test.each([
  ['openai', ['<thi', 'nk>Two and two</th', 'ink>\n\n{"n"', ':4}'], 'Two and two'],
  ['ollama', ['\n<thought>Two and two</thought>{"n":4}'], 'Two and two'],
  ['openai', ['Two and two\n</think>\n\n{"n":4}'], undefined],
])('on %s, the content %j is thinking and an answer', async (provider, pieces, thinking) => {
  const { agentId } = await runwire.agentOn(provider, [(reply) => reply.text(...pieces)])
  const { id, session } = await api.createTask({ agentId, outputSchema: { type: 'object' } })
  expect(await api.settled(id, 'status result output')).toMatchObject({ result: '{"n":4}', output: { n: 4 } })
  const [, { content }] = await api.messages(session.id)
  expect(content.find(({ __typename }) => __typename === 'ThinkingBlock')?.text).toBe(thinking)
})

test('think tags are read the same however the content is split, and only at its start', () => {
  const read = (pieces) => {
    const response = new ResponseBuilder(() => {})
    const tags = new ThinkTags(response)
    for (const piece of pieces) tags.append(piece)
    tags.end()
    return response.blocks
  }
  const words = fc.array(fc.constantFrom('<think>', '</think>', '<', '</th', ' ', '\n', 'a', '[THINK]', '[/THINK]'))
  const property = fc.property(words, (list) => {
    const text = list.join('')
    expect(read([...text])).toEqual(read([text]))
    expect(read([`a${text}`])).toEqual([{ type: 'text', text: `a${text}` }])
  })
  fc.assert(property, { seed: 1, numRuns: 500 })
})

test('comments in a stream are signs of life', async () => {
  const patient = async (reply) => {
    for (let beat = 0; beat < 25; beat++) await sleep(200, reply.write(': still here\n\n'))
    reply.text('At last')
  }
  expect((await api.turn({ agentId: (await runwire.agentOn('openai', [patient])).agentId })).result).toBe('At last')
})

test('an overflow in words that nobody foresaw is found out, and the session goes on', async () => {
  const { agentId, model } = await runwire.agentOn('openai')
  Object.assign(model, { window: 3000, tooLong: (reply) => reply.refuse(400, '输入过长 (code 1261)') })
  const sessionId = await api.createSession({ agentId })
  for (let turn = 0; turn < 8; turn++)
    expect((await api.turn({ sessionId, text: 'word '.repeat(600) })).result).toBe('ok')
})

test('a bad request that is no overflow costs the history nothing', async () => {
  const { agentId, model } = await runwire.agentOn('openai')
  const { session } = await api.turn({ agentId, text: 'word '.repeat(2000) })
  model.fallback = (reply) => reply.refuse(400, 'Unsupported value')
  expect((await api.turn({ sessionId: session.id })).error.message).toContain('Unsupported value')
  expect(model.requests).toHaveLength(3)
  expect((await api.storedEvents(session.id)).map(({ __typename }) => __typename)).not.toContain('ContextCompacted')
})

test.each([
  ["Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.", 'max_tokens'],
  ['Extra inputs are not permitted: stream_options', 'stream_options'],
])('after "%s", a server is no longer sent %s', async (words, field) => {
  const model = runwire.standIn.named(`picky-${field}`, (reply) => reply.refuse(400, words))
  const agentId = await api.createAgent({ model: model.idFor('openai'), runtimeConfig: { maxTokens: 99 } })
  await runwire.expectNextTurnWorks((await api.turn({ agentId })).session.id)
  expect(model.requests.map((request) => field in request)).toEqual([true, false, false])
})

test('an answer that came beside a call is the result, if nothing follows it', async () => {
  const both = (reply) => reply.text('The answer') ?? reply.call('list_agents')
  const { agentId } = await runwire.agentOn('openai', [both, () => {}], { tools: ['list_agents'] })
  expect((await api.turn({ agentId })).result).toBe('The answer')
})

test('a model can read the whole of a result that does not fit, and no other session can', async () => {
  const settings = { tools: ['manual'], runtimeConfig: { contextTokens: 32_000 } }
  const { agentId, model } = await runwire.agentOn('openai', [calling(['manual'])], settings)
  const pages = []
  let place
  model.fallback = (reply, { messages }) => {
    const [, page, next] = /^(.*?)(?:\n\[To read on, call \w+ with (.*)\.\]\n.*)?$/s.exec(messages.at(-1).content)
    pages.push(page)
    place = next ?? place
    return next ? reply.call('runwire_read_result', next) : reply.text('Read')
  }
  expect((await api.turn({ agentId })).result).toBe('Read')
  expect([pages.length > 1, pages.join('') === manual]).toEqual([true, true])
  expect(model.requests.slice(0, 2).map(({ tools }) => tools.length)).toEqual([1, 2])

  const other = await runwire.agentOn('openai', [calling(['runwire_read_result', place])], settings)
  const { session } = await api.turn({ agentId: other.agentId })
  expect(await api.results(session.id)).toEqual(['No result of this conversation has that id.'])
})
