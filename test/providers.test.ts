import { describe, expect, test } from 'vitest'
import { textOf } from './support/api.ts'
import { tool } from './support/runwire.ts'
import { gate, providers } from './support/stand-in/stand-in.ts'
import { useProviders } from './support/stand-in/use-providers.ts'

const runwire = useProviders({ tools: [tool('echo', ({ n }) => `got ${n}`, { readOnly: true })] })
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

describe.each(providers)('%s', (provider) => {
  test('a tool loop runs its calls, and sends the thinking back', async () => {
    const { agentId, model } = await runwire.agentOn(provider, [thinkAndCall('A plan'), 'Done'], { tools })
    const task = await api.turn({ agentId })
    expect(task).toMatchObject({ result: 'Done', stopReason: 'END_TURN' })
    expect((await outputsOf(task)).sort()).toEqual(['got 1', 'got 2'])
    expect(JSON.stringify(model.requests[1])).toContain('A plan')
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
    expect(usage).toEqual({ inputTokens: 10, outputTokens: 5, cacheReadTokens: 90, cacheWriteTokens: 40 })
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
    const { tools: offered, tool_choice: choice } = model.requests[1]
    const expected = { anthropic: [1, { type: 'none' }], openai: [1, 'none'], ollama: [undefined, undefined] }
    expect([offered?.length, choice]).toEqual(expected[provider])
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
  ['ollama', 'gpt-oss', { maxTokens: 99, effort: 'max' }, { max_tokens: 99, reasoning_effort: 'high' }],
  ['ollama', 'qwen3', { thinking: false }, { max_tokens: 16_000, reasoning_effort: 'none' }],
])('%s/%s is sent the settings %j in its own terms', async (provider, name, runtimeConfig, sent) => {
  const model = runwire.standIn.named(name)
  await api.turn({ agentId: await api.createAgent({ model: model.idFor(provider), runtimeConfig }) })
  expect(model.requests).toMatchObject([sent])
})
