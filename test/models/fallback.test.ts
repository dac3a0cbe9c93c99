import { describe, expect, test } from 'vitest'
import { examplesIn } from '../support/docs.ts'
import { freePort } from '../support/postgres-server.ts'
import { calling } from '../support/replies.ts'
import { tool } from '../support/runwire.ts'
import { stalling } from '../support/stand-in/stand-in.ts'
import { adapters, useAdapters } from '../support/stand-in/use-adapters.ts'
import { onPostgres } from '../support/store.ts'

const runwire = useAdapters({ env: { RUNWIRE_MODEL_RETRIES: '2' }, tools: [tool('charge', () => 'charged')] })
const { api } = runwire

const refusing =
  (...refusal) =>
  (reply) =>
    reply.refuse(...refusal)
const busy = refusing(429, 'Slow down', { 'retry-after': '0' })
const always = (reply) => Object.assign(runwire.standIn.script(), { fallback: reply })
const modelsOf = async ({ session }) =>
  (await api.messages(session.id, '... on AssistantMessage { model }')).flatMap(({ model }) => model ?? [])

describe('a fallback', () => {
  test.each(adapters)('on %s takes over from Anthropic in the middle of a tool loop', async (provider) => {
    const working = (reply) => reply.thinking(['A plan']) ?? reply.call('charge')
    const breaking = (reply) => reply.text('Void') ?? reply.failMidStream()
    const [own, spare] = [runwire.standIn.script(working, breaking, breaking), runwire.standIn.script('Done')]
    const settings = { model: own.id, fallbackModels: [spare.idFor(provider)], tools: ['charge'], writePolicy: 'ALLOW' }
    const task = await api.turn({ agentId: await api.createAgent(settings) })
    expect([task.result, await modelsOf(task)]).toEqual(['Done', [own.id, spare.idFor(provider)]])
    expect(JSON.stringify(spare.requests).match(/charged|A plan|Void/g)).toEqual(['charged'])
    const events = await api.storedEvents(task.session.id)
    expect(events.filter(({ __typename }) => __typename === 'DraftDiscarded')).toHaveLength(2)
  })

  test.each([
    ['an overload', busy, 2],
    ['a long retry-after', refusing(429, 'Later', { 'retry-after': '30' }), 1],
    ['spent credit', refusing(400, 'Your credit balance is too low'), 1],
    ['a server error', refusing(500, 'Oops', { 'retry-after': '0' }), 2],
  ])('answers after %s', async (_what, reply, calls) => {
    const own = always(reply)
    const agentId = await api.createAgent({ model: own.id, fallbackModels: [runwire.standIn.script('Spare').id] })
    expect([(await api.turn({ agentId })).result, own.requests.length]).toEqual(['Spare', calls])
  })

  test.each([400, 401, 404])('is not tried after a %i', async (status) => {
    const spare = runwire.standIn.script()
    const agentId = await api.createAgent({ model: always(refusing(status, 'Wrong')).id, fallbackModels: [spare.id] })
    expect([(await api.turn({ agentId })).status, spare.requests]).toEqual(['FAILED', []])
  })

  test('is called at once while the model is down, which gets its turn again later', async () => {
    const [own, spare] = [always(refusing(429, 'Later', { 'retry-after': '3' })), always('Spare')]
    const agentId = await api.createAgent({ model: own.id, fallbackModels: [spare.id] })
    let turns = 0
    while (own.requests.length < 2) {
      turns++
      expect((await api.turn({ agentId })).result).toBe('Spare')
    }
    expect(turns).toBeGreaterThan(2)
    own.fallback = 'Own'
    await expect.poll(async () => (await api.turn({ agentId })).result, { interval: 500 }).toBe('Own')
  })

  test('does without settings that it refuses, names a draft that is stopped, and is told of if it fails', async () => {
    const spare = runwire.standIn.script(refusing(400, 'No temperature'), stalling('Half'), refusing(401, 'Bad key'))
    const settings = { model: always(busy).id, fallbackModels: [spare.id], runtimeConfig: { temperature: 0.5 } }
    const task = await api.send({ agentId: await api.createAgent(settings) })
    await api.followTask(task.id).untilText('Half')
    await api.cancel(task.id)
    expect([spare.requests.map(({ temperature }) => temperature), await modelsOf(task)]).toEqual([
      [0.5, undefined],
      [spare.id],
    ])
    expect((await api.turn({ sessionId: task.session.id })).error.message).toMatch(
      /Slow down\nThe fallback .* failed too.*Bad key/,
    )
  })

  test('is a setting of a version, and must name a provider', async () => {
    const agentId = await api.createAgent()
    const fallbackModels = ['openai/gpt-5.4', 'bedrock/us.anthropic.claude-sonnet-4-5-20250929-v1:0']
    await api.gql(examplesIn('docs/fallbacks.md', 'graphql')[0], { agentId })
    const read = () => api.read('agent', agentId, 'fallbackModels version { number fallbackModels }')
    expect(await read()).toEqual({ fallbackModels, version: { number: 2, fallbackModels } })
    const refused = { code: 'BAD_USER_INPUT', field: 'fallbackModels' }
    await expect(api.updateAgent(agentId, { fallbackModels: ['nowhere/x'] })).rejects.toMatchObject(refused)
    await api.updateAgent(agentId, { fallbackModels: null })
    expect((await read()).fallbackModels).toEqual([])
  })
})

describe('while a provider refuses everything', () => {
  const statesOf = async (agentId) =>
    (await api.read('agent', agentId, 'tasks(first: 200) { nodes { status heldBy } }')).tasks.nodes
  const countOf = async (agentId, wanted) => (await statesOf(agentId)).filter(wanted).length
  const isHeld = ({ heldBy }) => heldBy === 'PROVIDER'

  test.each([429, 500])('with %i, its background tasks wait under one back-off, and all complete', async (status) => {
    const [count, slots] = onPostgres ? [60, 50] : [24, 20]
    const model = always(refusing(status, 'Down'))
    const agentId = await api.createAgent({ model: model.id, maxConcurrentTasks: slots })
    await api.updateAgent(agentId, { paused: true })
    await Promise.all(Array.from({ length: count }, () => api.createTask({ agentId })))
    await api.updateAgent(agentId, { paused: false })
    await expect.poll(() => countOf(agentId, isHeld), { interval: 200 }).toBe(slots)
    const refusedAtFirst = model.requests.length
    await expect.poll(() => model.requests.length).toBeGreaterThan(refusedAtFirst + 1)
    expect(model.requests.length).toBeLessThan(slots + 20)
    expect(await countOf(agentId, ({ heldBy }) => heldBy === 'SLOTS')).toBe(count - slots)
    expect((await api.turn({ agentId })).error.code).toBe('PROVIDER_ERROR')

    model.fallback = 'ok'
    const completed = () => countOf(agentId, (task) => task.status === 'COMPLETED')
    await expect.poll(completed, { interval: 200, timeout: 120_000 }).toBe(count)
  })

  test('the back-off keeps to the wait that the provider asks for, however many tasks are held', async () => {
    const times = []
    const model = always((reply) => times.push(Date.now()) && reply.refuse(429, 'Slow down', { 'retry-after': '3' }))
    const agentId = await api.createAgent({ model: model.id, maxConcurrentTasks: 3 })
    const tasks = await Promise.all([1, 2, 3].map(() => api.createTask({ agentId })))
    await expect.poll(() => countOf(agentId, isHeld)).toBe(3)
    const first = times.length
    await expect.poll(() => times.length).toBe(first + 2)
    expect(times[first + 1] - times[first]).toBeGreaterThanOrEqual(3000)
    for (const { id } of tasks) await api.cancel(id)
  })

  test('a held task can be cancelled, outlasts a restart, and fails once it has waited long enough', async () => {
    const OLLAMA_HOST = `127.0.0.1:${await freePort()}`
    await runwire.restart({ OLLAMA_HOST })
    const agentId = await api.createAgent({ model: 'ollama/any' })
    const [first, second] = [await api.createTask({ agentId }), await api.createTask({ agentId })]
    const heldBy = async ({ id }) => (await api.read('task', id, 'heldBy')).heldBy
    await expect.poll(() => heldBy(first)).toBe('PROVIDER')
    await api.cancel(first.id)
    await expect.poll(() => heldBy(second)).toBe('PROVIDER')
    await runwire.restart({ OLLAMA_HOST, RUNWIRE_OUTAGE_WAIT_SECONDS: '1' })
    expect((await api.settled(second.id)).error.message).toMatch(/ECONNREFUSED.*OLLAMA_HOST/)
    await runwire.restart()
  })

  test('a task that a chat turn delegated does not wait, and nor does one whose own request is to blame', async () => {
    const child = await api.createAgent({ model: always(busy).id })
    const delegating = calling(['delegate', { agent: child, prompt: 'Go' }])
    const { agentId } = await runwire.agent([delegating], { tools: ['delegate'], writePolicy: 'ALLOW' })
    const { session } = await api.send({ agentId })
    await expect.poll(() => api.results(session.id)).toEqual([expect.stringContaining('PROVIDER_ERROR')])

    const cursed = await api.createAgent({ model: always(refusing(500, 'Oops', { 'retry-after': '0' })).id })
    expect((await api.createTask({ agentId: cursed, waitSeconds: 50 })).status).toBe('FAILED')
  })
})
