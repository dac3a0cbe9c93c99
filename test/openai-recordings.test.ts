import { expect, test } from 'vitest'
import { textOf } from './support/api.ts'
import { dataOf, recordingsIn } from './support/fixtures.ts'
import { tool } from './support/runwire.ts'
import { useProviders } from './support/stand-in/use-providers.ts'

const names = ['weather', 'record', 'GetWeatherArgs', 'get_stock_price']
const runwire = useProviders({ tools: names.map((name) => tool(name, () => `${name} ran`, { readOnly: true })) })
const { api } = runwire

const weather = { toolName: 'weather', input: { location: 'San Francisco' } }
const expectations = {
  'azure-text.sse': { usage: [15, 78, 0] },
  'deepseek-reasoning-tool-call.sse': { calls: [weather], usage: [19, 83, 320], sentBackAs: 'reasoning_content' },
  'llamacpp-length-mid-arguments.sse': { stopReason: 'MAX_TOKENS', usage: [1, 20, 164] },
  'llamacpp-reasoning.sse': { usage: [1, 128, 17] },
  'mistral-reasoning-array-content.sse': {
    text: '2 + 2 = 4',
    thinking: 'The user is asking for 2+2. This is basic arithmetic. 2+2=4.',
    usage: [10, 46, 0],
  },
  'mistral-tool-call-no-index.sse': { calls: [weather], usage: [124, 22, 0] },
  'ollama-reasoning-tool-call.sse': {
    calls: [{ toolName: 'weather', input: { latitude: '52.5200', longitude: '13.4050' } }],
    usage: [195, 140, 0],
    sentBackAs: 'reasoning',
  },
  'openai-parallel-tools.sse': {
    calls: [
      { toolName: 'GetWeatherArgs', input: { city: 'Edinburgh', country: 'GB', units: 'c' } },
      { toolName: 'get_stock_price', input: { ticker: 'AAPL', exchange: 'NASDAQ' } },
    ],
    usage: [149, 60, 0],
  },
  'openrouter-error-mid-stream.sse': { stopReason: 'ERROR', error: /400: Token limit reached/ },
  'qwen-tool-call-empty-id.sse': { calls: [weather], usage: [295, 22, 0] },
}

for (const { name, bytes } of recordingsIn('openai')) {
  test(`${name} gives the right messages, and the session goes on`, async () => {
    const recorded = (pick) =>
      dataOf(bytes)
        .map(({ choices }) => pick(choices[0]?.delta ?? {}) ?? '')
        .join('')
    const {
      calls = [],
      stopReason = calls.length > 0 ? 'TOOL_USE' : 'END_TURN',
      text = recorded((delta) => delta.content),
      thinking = recorded((delta) => delta.reasoning_content ?? delta.reasoning),
      usage,
      sentBackAs,
      error,
    } = expectations[name] ?? {}
    const { agentId, model } = await runwire.agentOn('openai', [(reply) => reply.replay(bytes)], { tools: names })
    const task = await api.send({ agentId })
    const events = await api.followTask(task.id).all()
    const messages = await api.messages(task.session.id)
    const answer = messages[1]
    expect(events.at(-1).task).toMatchObject(
      error ? { status: 'FAILED', error: { message: expect.stringMatching(error) } } : { status: 'COMPLETED' },
    )

    const draft = events.filter((event) => event.messageId === answer.id)
    const joined = (items, type) => items.map((item) => (item.__typename === type ? item.text : '')).join('')
    expect(answer).toMatchObject({ text, stopReason })
    expect(textOf(draft)).toBe(text)
    expect([joined(draft, 'ThinkingDelta'), joined(answer.content, 'ThinkingBlock')]).toEqual([thinking, thinking])
    expect(messages.filter((message) => message.toolName)).toMatchObject(calls)
    expect(messages.flatMap((message) => message.output ?? [])).toEqual(calls.map(({ toolName }) => `${toolName} ran`))
    if (usage) {
      const fields = '... on AssistantMessage { usage { inputTokens outputTokens cacheReadTokens } }'
      expect(Object.values((await api.messages(task.session.id, fields))[1].usage)).toEqual(usage)
    }

    await runwire.expectNextTurnWorks(task.session.id)
    if (sentBackAs) expect(model.requests.at(-1).messages.find((sent) => sent.tool_calls)[sentBackAs]).toBe(thinking)
  })
}
