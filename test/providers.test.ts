import { describe, expect, test } from 'vitest'
import { textOf } from './support/api.ts'
import { png } from './support/images.ts'
import { calling } from './support/replies.ts'
import { tool } from './support/runwire.ts'
import { imagesIn } from './support/stand-in/image-rules.ts'
import { gate, rawOf } from './support/stand-in/stand-in.ts'
import { adapters, useAdapters } from './support/stand-in/use-adapters.ts'

const oddSchema = {
  type: 'object',
  properties: {
    $top: { type: 'integer', minimum: 0, exclusiveMinimum: true },
    'filter[name]': { anyOf: [{ $ref: '#/$defs/name' }, { const: null, nullable: true }] },
  },
  required: ['$top'],
  $defs: { name: { type: 'string' } },
}
const picture = png(3, 3)
const runwire = useAdapters({
  tools: [
    tool('echo', ({ n }) => `got ${n}`, { readOnly: true }),
    tool('odd', (_input, { inputJson }) => inputJson, { readOnly: true, inputSchema: oddSchema }),
    tool('draw', (_input, { attachImage }) => attachImage(picture), { readOnly: true }),
  ],
})
const { api } = runwire
const tools = ['echo']

const thinkAndCall = (thought) => (reply) => {
  reply.thinking([thought])
  reply.text('Looking.')
  reply.call('echo', { n: 1 })
  reply.call('echo', { n: 2 })
}
const outputsOf = async (task) => (await api.messages(task.session.id)).flatMap(({ output }) => output ?? [])
const callingMessage = (request) => request.messages.find((message) => message.tool_calls)

describe.each(adapters)('%s', (provider) => {
  const isGemini = provider.startsWith('google')

  test('a tool loop runs its calls, and sends the thinking back', async () => {
    const { agentId, model } = await runwire.agentOn(provider, [thinkAndCall('A plan'), 'Done'], { tools })
    const task = await api.turn({ agentId })
    expect(task).toMatchObject({ result: 'Done', stopReason: 'END_TURN' })
    expect((await outputsOf(task)).sort()).toEqual(['got 1', 'got 2'])
    const [, answer] = await api.messages(
      task.session.id,
      '... on AssistantMessage { content { ... on ThinkingBlock { text } } }',
    )
    expect(answer.content[0]).toEqual({ text: 'A plan' })
    expect(JSON.stringify(model.requests[1])).toMatch(isGemini ? /"thoughtSignature":"[\da-f-]{36}"/ : /A plan/)
  })

  test('a parameter that providers refuse goes by another name, and the tool gets its own', async () => {
    const calls = calling(['odd', { _top: 2, filter_name_: null }], ['odd', { _top: 0 }])
    const { agentId, model } = await runwire.agentOn(provider, [calls], { tools: ['odd'] })
    const messages = await api.messages((await api.turn({ agentId })).session.id)
    expect(messages.flatMap(({ output, error }) => output ?? error ?? [])).toEqual([
      '{"$top":2,"filter[name]":null}',
      'The arguments are not valid: input/$top must be > 0',
    ])
    expect(JSON.stringify(model.requests[1]).replaceAll('\\', '')).toContain('{"_top":2,"filter_name_":null}')
  })

  // Gemini's own protocol holds every number as a double.
  test.skipIf(isGemini)('a long number reaches the tool and the next request whole', async () => {
    const digits = '7300000000000000123'
    const { agentId, model } = await runwire.agentOn(provider, [calling(['odd', `{"_top":${digits}}`])], {
      tools: ['odd'],
    })
    const task = await api.turn({ agentId })
    expect(await outputsOf(task)).toEqual([`{"$top":${digits}}`])
    const sent = rawOf.get(model.requests[1]).body.replaceAll('\\', '')
    expect(sent).toContain(provider === 'bedrock' ? `{"_top":"${digits}"}` : `{"_top":${digits}}`)
  })

  test("a tool's image is shown to the model", async () => {
    const { agentId, model } = await runwire.agentOn(provider, [calling(['draw'])], { tools: ['draw'] })
    await api.turn({ agentId })
    expect(imagesIn(model.requests[1])).toEqual([{ mediaType: 'image/png', base64: picture.toString('base64') }])
  })

  test("a schema goes to the provider's own structured output", async () => {
    const outputSchema = {
      type: 'object',
      properties: { n: { type: 'number' } },
      required: ['n'],
      additionalProperties: false,
    }
    const { agentId, model } = await runwire.agentOn(provider, ['{"n": 7300000000000000123}'])
    const { id } = await api.createTask({ agentId, outputSchema })
    expect(await api.settled(id, 'status output')).toMatchObject({ output: { n: '7300000000000000123' } })
    const { messages: _messages, input: _input, contents: _contents, ...rest } = model.requests[0]
    expect(JSON.stringify(rest)).toContain('"required":["n"]')
  })

  test('a request that is too long is shortened, and the session goes on', async () => {
    const { agentId, model } = await runwire.agentOn(provider, [], { runtimeConfig: { contextTokens: 100_000 } })
    model.window = 4000
    const sessionId = await api.createSession({ agentId })
    for (let turn = 0; turn < 5; turn++)
      expect((await api.turn({ sessionId, text: 'word '.repeat(900) })).result).toBe('ok')
    expect((await api.storedEvents(sessionId)).map(({ __typename }) => __typename)).toContain('ContextCompacted')
  })

  test('after a refusal, the turn that caused it is left out, and its calls are not', async () => {
    const refusing = (reply) => reply.text('Half') ?? reply.end('refusal')
    const { agentId, model } = await runwire.agentOn(provider, [calling(['echo', { n: 'once' }]), refusing], { tools })
    const task = await api.turn({ agentId, text: 'Forbidden words' })
    await runwire.expectNextTurnWorks(task.session.id)
    expect(JSON.stringify(model.requests[2]).match(/Forbidden words|Half|got once|once/g)).toEqual(['once'])
  })

  test('cached tokens are counted once', async () => {
    const { agentId } = await runwire.agentOn(provider, [
      (reply) => {
        reply.usage.cache_read_input_tokens = 90
        reply.usage.cache_creation_input_tokens = 40
        reply.text('Hi')
      },
    ])
    const { id } = await api.turn({ agentId })
    const { usage } = await api.read('task', id, 'usage { inputTokens outputTokens cacheReadTokens cacheWriteTokens }')
    const [cacheReadTokens, cacheWriteTokens] = provider === 'ollama' ? [0, 0] : [90, isGemini ? 0 : 40]
    const inputTokens = 140 - cacheReadTokens - cacheWriteTokens
    expect(usage).toEqual({ inputTokens, outputTokens: 5, cacheReadTokens, cacheWriteTokens })
  })

  test('a character split between chunks is whole, and what cannot be stored is replaced', async () => {
    const { agentId } = await runwire.agentOn(provider, [(reply) => reply.text('a\ud83d', '\ude00', '\0\ud83d')])
    const task = await api.send({ agentId })
    expect(textOf(await api.followTask(task.id).all())).toBe('a😀\ufffd\ufffd')
    await runwire.expectNextTurnWorks(task.session.id)
  })

  test.each([
    ['MAX_TOKENS', (reply) => reply.cutOffInCall('echo', '{"n": 1')],
    ['REFUSAL', (reply) => reply.end('refusal')],
  ])('a response that stops with %s runs nothing', async (stopReason, reply) => {
    const { agentId } = await runwire.agentOn(provider, [reply], { tools })
    const task = await api.turn({ agentId })
    expect(task).toMatchObject({ status: 'COMPLETED', stopReason })
    expect(await outputsOf(task)).toEqual([])
    await runwire.expectNextTurnWorks(task.session.id)
  })

  test('the last call that a task may make can use no tool', async () => {
    const { agentId, model } = await runwire.agentOn(provider, [thinkAndCall('Hm')], { tools, maxIterations: 2 })
    expect(await api.turn({ agentId })).toMatchObject({ result: 'ok', stopReason: 'MAX_ITERATIONS' })
    const { tools: offered, toolConfig, tool_choice: choice } = model.requests[1]
    const expected = { anthropic: [1, { type: 'none' }], openai: [1, 'none'], responses: [1, 'none'] }
    expect([(offered ?? toolConfig)?.length, choice]).toEqual(expected[provider] ?? [undefined, undefined])
    expect(JSON.stringify(model.requests[1])).toContain('got 2')
  })

  test('a cancel hangs up on the provider', async () => {
    const hungUp = gate()
    const stall = (reply) => {
      reply.text('Well')
      return reply.closed.then(hungUp.open)
    }
    const task = await api.send({ agentId: (await runwire.agentOn(provider, [stall])).agentId })
    await api.followTask(task.id).untilText('Well')
    await api.cancel(task.id)
    await hungUp.opened
    await runwire.expectNextTurnWorks(task.session.id)
  })
})

test('a session changes provider between turns, and each gets the calls but not the thinking of the others', async () => {
  const route = [
    ['anthropic', 'claude-a'],
    ['openai', 'deepseek-a'],
    ['ollama', 'llama-a'],
    ['responses', 'gpt-a'],
    ['bedrock', 'nova-a'],
    ['openai', 'mistral-a'],
    ['anthropic', 'claude-b'],
  ]
  const agentId = await api.createAgent({ tools })
  const sessionId = await api.createSession({ agentId })
  for (const [turn, [provider, name]] of route.entries()) {
    const model = runwire.standIn.named(name, thinkAndCall(`Thought of ${name}`), `Answer of ${name}`)
    await api.updateAgent(agentId, { model: model.idFor(provider) })
    expect(await api.turn({ sessionId })).toMatchObject({ result: `Answer of ${name}` })
    const sent = JSON.stringify(model.requests[1])
    expect(sent.match(/Thought of [\w-]+/g)).toEqual([`Thought of ${name}`])
    expect(sent.match(/got \d/g)).toHaveLength(2 * (turn + 1))
  }
})

test('a Mistral model takes a message that follows the results of a failed task', async () => {
  const model = runwire.standIn.named('mistral-b', thinkAndCall('Hm'), (reply) => reply.refuse(400, 'No'))
  const task = await api.turn({ agentId: await api.createAgent({ model: model.idFor('openai'), tools }) })
  expect(task.status).toBe('FAILED')
  await runwire.expectNextTurnWorks(task.session.id)
})

test("a gateway's signatures go back with the calls that they came with", async () => {
  const extra = { google: { thought_signature: 'c2ln' } }
  const signed = (reply) => {
    reply.delta({ reasoning: 'A ', reasoning_details: [{ type: 'reasoning.text', text: 'A ' }] })
    reply.delta({ reasoning: 'plan', reasoning_details: [{ type: 'reasoning.text', text: 'plan', signature: 's' }] })
    reply.delta({ tool_calls: [{ id: 'a', function: { name: 'echo', arguments: '' }, extra_content: extra }] })
  }
  const { agentId, model } = await runwire.agentOn('openai', [signed], { tools })
  await api.turn({ agentId })
  expect(callingMessage(model.requests[1])).toMatchObject({
    reasoning_details: [{ type: 'reasoning.text', text: 'A plan', signature: 's' }],
    tool_calls: [{ id: 'a', function: { arguments: '{}' }, extra_content: extra }],
  })
})

test('a server that refuses its own reasoning is asked again without it', async () => {
  const refuse = (reply) => reply.refuse(400, "property 'reasoning_content' is unsupported")
  const { agentId, model } = await runwire.agentOn('openai', [thinkAndCall('Hm'), refuse], { tools })
  expect((await api.turn({ agentId })).result).toBe('ok')
  expect(model.requests.slice(1).map((request) => callingMessage(request).reasoning_content)).toEqual(['Hm', undefined])
})

test.each([
  ['openai', 'gpt-5-x', { maxTokens: 99, effort: 'max' }, { max_completion_tokens: 99, reasoning_effort: 'max' }],
  ['openai', 'qwen-x', { maxTokens: 99, temperature: 0 }, { max_tokens: 99, temperature: 0 }],
  ['ollama', 'gpt-oss', { maxTokens: 99, effort: 'max' }, { options: { num_predict: 99 }, think: 'high' }],
  ['ollama', 'qwen3', { thinking: false }, { options: { num_predict: 16_000 }, think: false }],
  [
    'responses',
    'gpt-r',
    { maxTokens: 9, effort: 'max' },
    { max_output_tokens: 16, reasoning: { effort: 'max', summary: 'auto' } },
  ],
  ['responses', 'gpt-s', { thinking: false }, { reasoning: { effort: 'none' } }],
  ['google4', 'gemini-3-pro', { effort: 'low' }, { generationConfig: { thinkingConfig: { thinkingLevel: 'low' } } }],
  ['bedrock', 'nova-b', { maxTokens: 99, temperature: 0 }, { inferenceConfig: { maxTokens: 99, temperature: 0 } }],
])('%s/%s is sent the settings %j in its own terms', async (provider, name, runtimeConfig, sent) => {
  const model = runwire.standIn.named(name)
  await api.turn({ agentId: await api.createAgent({ model: model.idFor(provider), runtimeConfig }) })
  expect(model.requests).toMatchObject([sent])
})
