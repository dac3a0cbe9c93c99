import { expect, test } from 'vitest'
import { textOf } from './support/api.ts'
import { dataOf, recordingsIn } from './support/fixtures.ts'
import { tool, useRunwire } from './support/runwire.ts'

const names = ['get_weather', 'make_file', 'pelican_name_generator', 'fixed_version']
const runwire = useRunwire({ tools: names.map((name) => tool(name, () => `${name} ran`, { readOnly: true })) })
const { api } = runwire

const pelican = { toolName: 'pelican_name_generator', input: {} }
const expectations = {
  'error-mid-stream.synthetic.sse': { discarded: true },
  'max-tokens-mid-tool-input.sse': { stopReason: 'MAX_TOKENS', usage: [450, 124, 0, 0] },
  'parallel-tools.sse': { stopReason: 'TOOL_USE', calls: [pelican, pelican], usage: [542, 62, 0, 0] },
  'redacted-thinking.sse': { replayed: ['redacted_thinking', 'redacted_thinking', 'text'], usage: [92, 189, 0, 0] },
  'refusal-after-output.sse': { stopReason: 'REFUSAL', usage: [28, 106, 0, 0] },
  'refusal.sse': { stopReason: 'REFUSAL', usage: [20, 0, 0, 0] },
  'server-tool-cache-usage.sse': { usage: [6, 198, 6289, 3337] },
  'thinking-signature.sse': { replayed: ['thinking', 'text'] },
  'thinking-tool-use.sse': {
    stopReason: 'TOOL_USE',
    calls: [{ toolName: 'fixed_version', input: {} }],
    replayed: ['thinking', 'tool_use'],
  },
  'tool-use.sse': { stopReason: 'TOOL_USE', calls: [{ toolName: 'get_weather', input: { location: 'Paris' } }] },
  'web-search-citations.sse': {
    replayed: ['server_tool_use', 'web_search_tool_result', 'text'],
    usage: [10423, 341, 0, 0],
  },
}

for (const { name, bytes } of recordingsIn('anthropic')) {
  test(`${name} gives the right messages, and the session goes on`, async () => {
    const { stopReason = 'END_TURN', calls = [], discarded, usage, replayed } = expectations[name] ?? {}
    const recorded = (field) =>
      dataOf(bytes)
        .map(({ delta }) => delta?.[field] ?? '')
        .join('')
    const { agentId, model } = await runwire.agent([(reply) => reply.replay(bytes)], {
      tools: names,
      runtimeConfig: { webSearch: true },
    })
    const task = await api.send({ agentId })
    const events = await api.followTask(task.id).all()
    const messages = await api.messages(task.session.id)
    const answer = messages[1]
    expect(events.at(-1).task.status).toBe('COMPLETED')

    const draftId = discarded ? events.find((event) => event.__typename === 'DraftDiscarded').messageId : answer.id
    const draft = events.filter((event) => event.messageId === draftId)
    expect(textOf(draft)).toBe(recorded('text'))
    expect(answer).toMatchObject({ text: discarded ? 'ok' : recorded('text'), stopReason })
    const thinking = (items, type) => items.map((item) => (item.__typename === type ? item.text : '')).join('')
    expect([thinking(draft, 'ThinkingDelta'), thinking(answer.content, 'ThinkingBlock')]).toEqual(
      Array(2).fill(recorded('thinking')),
    )
    expect(messages.filter((message) => message.toolName)).toMatchObject(calls)
    expect(messages.flatMap((message) => message.output ?? [])).toEqual(calls.map(({ toolName }) => `${toolName} ran`))
    if (usage) {
      const fields = '... on AssistantMessage { usage { inputTokens outputTokens cacheReadTokens cacheWriteTokens } }'
      expect(Object.values((await api.messages(task.session.id, fields))[1].usage)).toEqual(usage)
    }

    await runwire.expectNextTurnWorks(task.session.id)
    if (replayed) expect(model.requests.at(-1).messages[1].content.map(({ type }) => type)).toEqual(replayed)
  })
}
