import { expect, test } from 'vitest'
import { typesOf } from './support/api.ts'
import { tool } from './support/runwire.ts'
import { prefixOf } from './support/stand-in/anthropic-rules.ts'
import { asksForSummary, providers, stalling } from './support/stand-in/stand-in.ts'
import { useProviders } from './support/stand-in/use-providers.ts'
import { onPostgres } from './support/store.ts'

const runwire = useProviders({
  env: { RUNWIRE_MODEL_RETRIES: '0' },
  tools: [tool('dump', ({ chars }) => 'data '.repeat(chars / 5), { readOnly: true })],
})
const { api } = runwire

const words = (chars) => 'word '.repeat(chars / 5)
const dumping = (chars) => (reply) => reply.call('dump', { chars })
const lastRequest = (model) => JSON.stringify(model.requests.at(-1))
const compactions = async (sessionId) => (await api.storedEvents(sessionId)).filter((event) => event.tokensBefore)
const buildFields =
  'iteration model budgetTokens estimatedTokens actualTokens compacted sections { kind priority tokens treatment preview }'
const lastBuild = async (sessionId) =>
  (await api.read('session', sessionId, `lastContextBuild { ${buildFields} }`)).lastContextBuild
const treatments = ({ sections }) => Object.fromEntries(sections.map(({ kind, treatment }) => [kind, treatment]))

/** A session on a model of 8,000 tokens, which refuses anything longer. */
async function smallModel(replies = [], { provider = 'anthropic', agent = {}, session = {} } = {}) {
  const { agentId, model } = await runwire.agentOn(provider, replies, {
    tools: ['dump'],
    runtimeConfig: { contextTokens: 8000 },
    ...agent,
  })
  model.window = 8000
  const sessionId = await api.createSession({ agentId, ...session })
  const say = async (text, more = {}) => {
    const task = await api.turn({ sessionId, text, ...more })
    expect(task.error).toBeNull()
    return task
  }
  return { agentId, model, sessionId, say }
}

test('over 50 turns, each request extends the one before, and the cache marks meet', async () => {
  const skillIds = [await api.createSkill({ name: 'tea' })]
  const { agentId, model } = await runwire.agent([], { instructions: 'Help.', skillIds, tools: ['*'] })
  model.fallback = (reply, { messages }) => {
    reply.thinking([`thought ${messages.length}`])
    if (messages.length % 6 === 1) reply.call('dump', { chars: 100 }, 'reused')
    else reply.text('answer')
  }
  const sessionId = await api.createSession({ agentId, immutableRules: ['Be kind.'], projectProfile: { z: 1, a: 2 } })
  for (let turn = 0; turn < 50; turn++) await api.turn({ sessionId, text: `turn ${turn}`, pageContext: `page ${turn}` })

  expect(model.requests.length).toBeGreaterThan(70)
  const marked = ({ messages }) => messages.flatMap(({ content }, index) => (content.at(-1).cache_control ? index : []))
  model.requests.slice(1).forEach((request, index) => {
    const earlier = model.requests[index]
    expect(prefixOf(request, earlier.messages.length)).toEqual(prefixOf(earlier))
    expect(marked(request)).toEqual([earlier.messages.length - 1, request.messages.length - 1])
  })
  expect(lastRequest(model)).toContain('"thought 1"')
})

test("a build shows each section beside the provider's count, for failed calls too, and outlives a restart", async () => {
  const skillIds = [await api.createSkill({ name: 'coffee' })]
  const { sessionId, say, model } = await smallModel([(reply) => reply.refuse(400, 'No'), dumping(50)], {
    agent: { instructions: words(900), skillIds },
    session: { immutableRules: ['Be kind.'], projectProfile: 'A shop.' },
  })
  await api.turn({ sessionId })
  await say('Question', { pageContext: 'The cart' })
  await runwire.restart()
  const { nodes } = (await api.read('session', sessionId, `contextBuilds { nodes { ${buildFields} } }`)).contextBuilds
  expect(nodes.map(({ iteration, actualTokens }) => [iteration, actualTokens])).toEqual([
    [1, null],
    [1, 10],
    [2, 10],
  ])

  const build = await lastBuild(sessionId)
  expect(build).toEqual(nodes[2])
  expect(build).toMatchObject({ model: model.id, budgetTokens: 5700, compacted: false })
  expect(build.estimatedTokens).toBe(build.sections.reduce((sum, { tokens }) => sum + tokens, 0))
  expect(Object.fromEntries(build.sections.map(({ kind, preview }) => [kind, preview]))).toEqual({
    INSTRUCTIONS: words(500),
    RULES: expect.stringContaining('Be kind.'),
    PROJECT_PROFILE: expect.stringContaining('A shop.'),
    SKILLS: expect.stringContaining('coffee'),
    TOOLS: expect.stringContaining('dump'),
    HISTORY: expect.stringMatching(/^Hello\nQuestion\ndump/),
    PAGE_CONTEXT: expect.stringContaining('The cart'),
  })
})

test("a build's previews of the history are its first and last words, as the session grows", async () => {
  const [question, answer] = ['q', 'a'].map((letter) => (turn) => `${letter}${turn} ${words(150)}🍵`)
  const { sessionId, say } = await smallModel([0, 1, 2, 3].map(answer))
  const said = []
  for (const turn of [0, 1, 2, 3]) {
    await say(question(turn))
    said.push(question(turn))
    const { lastContextBuild } = await api.read(
      'session',
      sessionId,
      'lastContextBuild { sections { kind preview ending } }',
    )
    const { preview, ending } = lastContextBuild.sections.find(({ kind }) => kind === 'HISTORY')
    const whole = [...said.join('\n')]
    expect([preview, ending]).toEqual([whole.slice(0, 500).join(''), whole.slice(-500).join('')])
    said.push(answer(turn))
  }
})

test('old tool output is shortened before anything is summarised, and stays whole in the store', async () => {
  const { sessionId, model, say } = await smallModel([1, 2, 3].flatMap(() => [dumping(8000), 'Read.']))
  for (const text of ['first', 'second', 'third']) await say(text)
  const [{ tokensBefore, tokensAfter }, ...more] = await compactions(sessionId)
  expect([tokensBefore > 5700, tokensAfter < 3000, more]).toEqual([true, true, []])
  expect(model.requests.filter(asksForSummary)).toEqual([])
  const shown = model.requests
    .at(-1)
    .messages.flatMap(({ content }) => content.flatMap((block) => block.content?.length ?? []))
  expect(shown.map((length) => (length < 500 ? 'short' : length))).toEqual(['short', 'short', 8000])
  expect((await api.messages(sessionId)).flatMap(({ output }) => output?.length ?? [])).toEqual([8000, 8000, 8000])
  expect(treatments(await lastBuild(sessionId)).HISTORY).toBe('TRUNCATED')
})

test.each(providers)('on %s, old turns are summarised, paid for and announced, and rules stay', async (provider) => {
  const { sessionId, model, say } = await smallModel([], { provider, session: { immutableRules: ['Never say no.'] } })
  model.summary = 'They talked of tea.'
  let task
  for (let turn = 0; !model.requests.some(asksForSummary); turn++) task = await say(`turn ${turn}: ${words(3000)}`)
  const summaryCalls = model.requests.filter(asksForSummary)
  expect(JSON.stringify(summaryCalls)).toContain('turn 0:')
  expect(lastRequest(model)).toMatch(/Never say no\..*They talked of tea\./)
  expect(lastRequest(model)).not.toContain('turn 0:')
  expect((await api.read('task', task.id, 'usage { outputTokens }')).usage.outputTokens).toBe(
    5 * (summaryCalls.length + 1),
  )
  expect(typesOf(await api.followTask(task.id).all()).slice(3)).toEqual([
    'ContextCompacted',
    'TextDelta',
    'MessageAdded',
    'TaskFinished',
  ])
  expect(treatments(await lastBuild(sessionId))).toMatchObject({
    RULES: 'KEPT',
    SUMMARY: 'KEPT',
    HISTORY: 'SUMMARIZED',
  })
  expect((await api.messages(sessionId))[0].text).toBe(`turn 0: ${words(3000)}`)

  const compacted = model.requests.at(-1).messages.length
  await say('Short')
  expect(model.requests.at(-1).messages).toHaveLength(compacted + 2)
  expect(await compactions(sessionId)).toHaveLength(1)
})

test('one long task is compacted as it goes, and keeps its request word for word', async () => {
  const wordy = (reply) => {
    reply.text(words(3000))
    reply.call('dump', { chars: 1000 })
  }
  const { model, say, sessionId } = await smallModel(Array(20).fill(wordy))
  await say('The request')
  expect(model.requests.filter(asksForSummary).length).toBeGreaterThan(1)
  for (const request of model.requests.filter((one) => !asksForSummary(one)))
    expect(request.messages[0].content.at(-1).text).toBe('The request')
  await runwire.expectNextTurnWorks(sessionId)
})

test('a provider that counts half as much again, on a window that it never told, is recovered from', async () => {
  const { model, say } = await smallModel([], { agent: { runtimeConfig: {} } })
  model.charsPerToken = 3.5 / 1.5
  for (let turn = 0; turn < 4; turn++) await say(words(4000))
  model.add(dumping(3 * 8000 * 4))
  const callsFor = async (text) => {
    const before = model.requests.length
    await say(text)
    return model.requests.length - before
  }
  expect(await callsFor('Dump it')).toBeLessThan(8)
  expect(model.requests.at(-1).messages.at(-1).content[0]).toMatchObject({
    type: 'tool_result',
    content: expect.stringMatching(/^data .*cut/s),
  })
  for (let turn = 0; turn < 6; turn++) await say(words(4000))
  expect(
    model.requests.slice(-10).filter((request) => JSON.stringify(request.messages).length / model.charsPerToken > 8000),
  ).toEqual([])
})

test('a history of many windows is summarised in a bounded number of pieces', async () => {
  const { agentId, model, say } = await smallModel([], { agent: { runtimeConfig: {} } })
  model.window = Number.POSITIVE_INFINITY
  for (let turn = 0; turn < 20; turn++) await say(`turn ${turn}: ${words(20_000)}`)
  model.window = 4000
  await api.updateAgent(agentId, { runtimeConfig: { contextTokens: 4000 } })
  await say('Now on a small model')
  const pieces = model.requests.filter(asksForSummary)
  expect(pieces.length).toBeLessThanOrEqual(12)
  expect(JSON.stringify(pieces).match(/turn \d+:/g)).toHaveLength(20)
})

test('a request that is too long a second time fails the task, and the session goes on', async () => {
  const tooLong = (reply) => reply.refuse(413, 'Too large')
  const { sessionId, model } = await smallModel([tooLong, tooLong])
  expect((await api.turn({ sessionId })).error.code).toBe('PROVIDER_ERROR')
  expect(model.requests).toHaveLength(2)
  await runwire.expectNextTurnWorks(sessionId)
})

test('a summary that is blank leaves a note, and one that fails is tried again with the next message', async () => {
  const { sessionId, model, say } = await smallModel()
  await say(words(12_000))
  model.summary = (reply) => reply.refuse(500, 'Down')
  expect((await api.turn({ sessionId, text: words(12_000) })).error.code).toBe('PROVIDER_ERROR')
  model.summary = ' '
  await say('Again')
  expect(lastRequest(model)).toContain('could not be summarised')
})

test('a refused summary leaves a gap only if the provider then answers the turn', async () => {
  const refusing = (reply) => reply.refuse(400, 'Refused')
  const { sessionId, model, say } = await smallModel(['ok', refusing])
  await say(words(12_000))
  model.summary = refusing
  expect((await api.turn({ sessionId, text: words(12_000) })).error.code).toBe('PROVIDER_ERROR')
  expect(await compactions(sessionId)).toEqual([])
  await say('Again')
  expect([lastRequest(model), await compactions(sessionId)]).toMatchObject([
    expect.stringContaining('could not be summarised'),
    [{}],
  ])
})

test("a summary has room of its own, whatever the agent's maxTokens", async () => {
  const { model, say } = await smallModel([], {
    agent: { runtimeConfig: { contextTokens: 8000, maxTokens: 100, thinking: false } },
  })
  for (let turn = 0; turn < 3; turn++) await say(words(12_000))
  const [{ max_tokens, thinking }] = model.requests.filter(asksForSummary)
  expect([max_tokens > 2000, thinking]).toEqual([true, { type: 'disabled' }])
})

test('a lowered budget holds until the settings change, and a request that cannot shrink lowers none', async () => {
  const tooLong = (reply) => reply.refuse(413, 'Too large')
  const { agentId, sessionId, model, say } = await smallModel([tooLong])
  const budgetAfter = (text) => say(text).then(async () => (await lastBuild(sessionId)).budgetTokens)
  await say('Hi')
  expect(await budgetAfter(words(12_000))).toBe(5700)
  model.add(tooLong)
  await say('More')
  expect(await budgetAfter('Still')).toBeLessThan(2000)
  await api.updateAgent(agentId, { runtimeConfig: { contextTokens: 7000 } })
  expect(await budgetAfter('Reset')).toBe(4987)
})

test('a message that cannot fit fails with its size, and does not poison the session', async () => {
  const { sessionId, model } = await smallModel()
  expect((await api.turn({ sessionId, text: words(500_000) })).error).toMatchObject({
    code: 'LIMIT_EXCEEDED',
    message: expect.stringMatching(/takes about \d+ tokens/),
  })
  expect(model.requests).toEqual([])
  await runwire.expectNextTurnWorks(sessionId)
})

test('page context and the profile give way, and rules never do', async () => {
  const rule = words(7000)
  const { agentId, sessionId, model, say } = await smallModel([], {
    session: { immutableRules: [rule], projectProfile: words(50_000) },
  })
  await say('Question', { pageContext: words(50_000) })
  expect(lastRequest(model)).toContain(rule)
  expect(treatments(await lastBuild(sessionId))).toMatchObject({
    RULES: 'KEPT',
    PROJECT_PROFILE: 'TRUNCATED',
    PAGE_CONTEXT: 'TRUNCATED',
    HISTORY: 'KEPT',
  })
  const overRuled = await api.createSession({ agentId, immutableRules: [words(50_000)] })
  expect((await api.turn({ sessionId: overRuled })).error.message).toMatch(/rules alone/)
})

test('historyMessages keeps the last messages, cut at a user message', async () => {
  const { model, say } = await smallModel(['a', 'b', 'c', dumping(5), dumping(5), 'd'], {
    agent: { runtimeConfig: { historyMessages: 4 } },
  })
  const texts = () => model.requests.at(-1).messages.map(({ content }) => content[0].text ?? content[0].type)
  for (const text of ['1', '2', '3']) await say(text)
  expect(texts()).toEqual(['2', 'b', '3'])
  await say('4')
  expect(texts()).toEqual(['4', 'tool_use', 'tool_result', 'tool_use', 'tool_result'])
})

test('an edit drops the summary that covered what it removes', async () => {
  const { sessionId, model, say } = await smallModel()
  model.summary = 'The secret is 42.'
  for (const text of ['kept', 'The secret is 42.', words(12_000), words(12_000)]) await say(text)
  expect(lastRequest(model)).toContain('<summary>')
  await say('No secret', { replaceMessageId: (await api.messages(sessionId))[2].id })
  expect(model.requests.at(-1).messages.map(({ content }) => content[0].text)).toEqual(['kept', 'ok', 'No secret'])
})

test('a cancel during a summary leaves the session whole', async () => {
  const { sessionId, model, say } = await smallModel()
  await say(words(12_000))
  model.summary = stalling('Half a summ')
  const task = await api.send({ sessionId, text: words(12_000) })
  await expect.poll(() => model.requests.some(asksForSummary)).toBe(true)
  await api.cancel(task.id)
  expect(JSON.stringify(await api.storedEvents(sessionId))).not.toContain('Half a summ')
  model.summary = 'Whole.'
  await runwire.expectNextTurnWorks(sessionId)
})

const turns = Number(process.env.SESSION_TURNS ?? (onPostgres ? 200 : 60))

test(`a session of ${turns} turns on a model of 8,000 tokens keeps working`, { timeout: 400_000 }, async () => {
  const { sessionId, model, say } = await smallModel()
  model.fallback = words(300)
  for (let turn = 0; turn < turns; turn++) await say(words(200))
  expect(model.requests.filter((request) => !asksForSummary(request))).toHaveLength(turns)
  expect(model.requests.filter(asksForSummary).length).toBeLessThan(turns / 10)
  expect(JSON.stringify(await lastBuild(sessionId)).length).toBeLessThan(2500)
})

test('a message that is too long is not loaded again, until it is retried with more room', async () => {
  const { agentId, model } = await runwire.agent([], { runtimeConfig: { contextTokens: 4000 } })
  const sessionId = await api.createSession({ agentId })
  const long = 'walrus '.repeat(5000)
  const refuse = async () => {
    const task = await api.turn({ sessionId, text: long })
    expect(task.error.code).toBe('LIMIT_EXCEEDED')
    return task
  }
  await refuse()
  await refuse()
  await api.turn({ sessionId, text: 'Short' })
  expect(model.requests.map(({ messages }) => messages)).toMatchObject([[{ content: [{ text: 'Short' }] }]])
  expect((await api.messages(sessionId)).map(({ text }) => text)).toEqual([long, long, 'Short', 'ok'])

  const { id } = await refuse()
  await api.updateAgent(agentId, { runtimeConfig: {} })
  await api.settled((await api.retry(id)).id)
  expect(model.requests.at(-1).messages.map(({ content }) => content[0].text)).toEqual(['Short', 'ok', long])
})
