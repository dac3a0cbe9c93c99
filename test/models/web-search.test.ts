import { expect, test } from 'vitest'
import { calling } from '../support/replies.ts'
import { tool } from '../support/runwire.ts'
import { useAdapters } from '../support/stand-in/use-adapters.ts'

const runwire = useAdapters({ tools: [tool('write', () => 'written')] })
const { api } = runwire

const usageOf = async ({ id }) => (await api.read('task', id, 'usage { inputTokens webSearches costUsd }')).usage
const searching = { runtimeConfig: { webSearch: true } }

test.each([
  ['anthropic/claude-haiku-4-5', { type: 'web_search_20250305', name: 'web_search', max_uses: 5 }, 2, 0.020035],
  ['responses/gpt-4o', { type: 'web_search' }, 2, 0.020075],
  ['google/gemini-2.5-flash', { googleSearch: {} }, 1, 0.0350155],
])('%s searches with its own tool, whose cost is counted', async (id, declared, webSearches, cost) => {
  const model = runwire.standIn.named(id.split('/')[1], (reply) => {
    for (const query of ['tides', 'moon']) reply.search(query)
    reply.text('High at noon.')
  })
  const task = await api.turn({ agentId: await api.createAgent({ model: id, tools: [], ...searching }) })
  expect([task.result, model.requests[0].tools]).toEqual(['High at noon.', [declared]])
  expect(await usageOf(task)).toEqual({ inputTokens: 10, webSearches, costUsd: expect.closeTo(cost, 9) })
  await runwire.expectNextTurnWorks(task.session.id)
})

test('Gemini 3 gets its own searches back in a tool loop, and a repeated query is billed once', async () => {
  const model = runwire.standIn.named('gemini-3-flash-preview', (reply) => {
    for (const query of ['tides', 'tides', '', 'moon']) reply.search(query)
    reply.call('write')
  })
  const input = { model: model.idFor('google'), tools: ['write'], writePolicy: 'ALLOW', ...searching }
  const task = await api.turn({ agentId: await api.createAgent(input) })
  expect(model.requests[1].contents[1].parts.slice(0, 2)).toMatchObject([
    { toolCall: { args: { queries: ['tides'] } }, thoughtSignature: expect.any(String) },
    { toolResponse: { response: { found: 'tides' } } },
  ])
  expect((await usageOf(task)).webSearches).toBe(2)
})

test('a paused turn is carried on as one answer, and not without end', async () => {
  const pausing = (reply) => reply.text('Looking. ') ?? reply.search('tides', { paused: true })
  const ending = (reply) => reply.searchResult() ?? reply.text('High at noon.')
  const { agentId, model } = await runwire.agent([pausing, ending], searching)
  const task = await api.turn({ agentId })
  expect(task).toMatchObject({ result: 'Looking. High at noon.', stopReason: 'END_TURN' })
  expect(model.requests[1].messages.at(-1).content).toMatchObject([
    { text: 'Looking. ' },
    { input: { query: 'tides' } },
  ])
  expect(await usageOf(task)).toMatchObject({ inputTokens: 20, webSearches: 1 })

  model.add(pausing, ...Array(5).fill((reply) => reply.searchResult() ?? reply.search('more', { paused: true })))
  expect((await api.turn({ sessionId: task.session.id })).stopReason).toBe('MAX_TOKENS')
  await runwire.expectNextTurnWorks(task.session.id)
  expect(model.requests.at(-1).messages[3].content.map(({ type }) => type)).toEqual(['text'])
})

test('no pattern grants it, its limits are sent, and a running task loses it when the agent does', async () => {
  const webSearch = { maxUses: 2, allowedDomains: ['example.com'] }
  const plain = await runwire.agent([], { tools: ['*'] })
  const limited = await runwire.agentOn('responses', [calling(['write'])], {
    tools: ['write'],
    runtimeConfig: { webSearch },
  })
  await api.turn({ agentId: plain.agentId })
  expect(JSON.stringify(plain.model.requests)).not.toContain('web_search')

  const { id } = await api.turn({ agentId: limited.agentId })
  await api.updateAgent(limited.agentId, { runtimeConfig: {} })
  await api.decide((await api.read('task', id, 'pendingToolUses { id }')).pendingToolUses[0].id, true)
  await api.settled(id)
  expect(limited.model.requests.map(({ tools, max_tool_calls }) => [tools[1], max_tool_calls])).toEqual([
    [{ type: 'web_search', filters: { allowed_domains: ['example.com'] } }, 2],
    [undefined, undefined],
  ])
})

test.each([
  ['openai/any', [], 'cannot search the web'],
  ['google/gemini-2.5-pro', ['write'], "turn the agent's webSearch off"],
])('%s with the tools %j fails the task, and does not answer without', async (model, tools, words) => {
  runwire.standIn.named(model.split('/')[1])
  const task = await api.turn({ agentId: await api.createAgent({ model, tools, ...searching }) })
  expect(task.error.message).toContain(words)
})
