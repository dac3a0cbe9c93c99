import { expect, test } from 'vitest'
import { textOf, typesOf } from './support/api.ts'
import { freePort } from './support/postgres-server.ts'
import { useRunwire } from './support/runwire.ts'

const runwire = useRunwire({ env: { RUNWIRE_MODEL_RETRIES: '2', RUNWIRE_MODEL_IDLE_SECONDS: '3' } })
const { api } = runwire

const after = (pieces, ending) => (reply) => {
  reply.text(...pieces)
  return ending(reply)
}

test.each([
  ['an overload inside the stream', (reply) => reply.failMidStream()],
  ['a stream with no stop event', (reply) => reply.endEarly()],
  ['a dropped connection', (reply) => reply.dropConnection()],
  ['a stream that goes silent', (reply) => reply.closed],
  ['a response that broke its schema', (reply) => reply.end('schema_enforcement_failed')],
])('%s voids the draft, and the call is made again', async (_what, ending) => {
  const { agentId } = await runwire.agent([after([...'12345'], ending), 'second'])
  const task = await api.send({ agentId })
  const events = await api.followTask(task.id).all()
  const discard = events.findIndex((event) => event.__typename === 'DraftDiscarded')
  expect(events[discard].messageId).toBe(events[discard - 1].messageId)
  expect([textOf(events.slice(0, discard)), textOf(events.slice(discard))]).toEqual(['12345', 'second'])
  expect(await api.messages(task.session.id)).toMatchObject([{ text: 'Hello' }, { text: 'second' }])
  await runwire.expectNextTurnWorks(task.session.id)
})

test('retries are bounded, and the task fails with the reason and its last text', async () => {
  const { agentId, model } = await runwire.agent(
    ['a', 'b', 'c'].map((text) => after([text], (reply) => reply.failMidStream())),
  )
  const task = await api.turn({ agentId })
  expect(task.error).toEqual({ code: 'PROVIDER_ERROR', message: expect.stringContaining('Overloaded') })
  expect(model.requests).toHaveLength(3)
  expect((await api.messages(task.session.id))[1]).toMatchObject({ text: 'c', stopReason: 'ERROR' })
  expect((await api.read('task', task.id, 'usage { inputTokens }')).usage.inputTokens).toBe(30)
  await runwire.expectNextTurnWorks(task.session.id)
})

test.each([408, 409, 429, 500, 529])('a %i is retried, with no draft to discard', async (status) => {
  const { agentId } = await runwire.agent([(reply) => reply.refuse(status, 'Later', { 'retry-after': '0' })])
  const events = await api.followTask((await api.send({ agentId })).id).all()
  expect(events.at(-1).task.result).toBe('ok')
  expect(typesOf(events)).not.toContain('DraftDiscarded')
})

test.each([
  ['a 400', [400, 'Bad field']],
  ['a retry-after of an hour', [429, 'Bad quota', { 'retry-after': '3600' }]],
  ['x-should-retry: false', [500, 'Bad luck', { 'x-should-retry': 'false' }]],
])('%s fails the task at once', async (_what, refusal) => {
  const { agentId, model } = await runwire.agent([(reply) => reply.refuse(...refusal)])
  expect((await api.turn({ agentId })).error).toEqual({
    code: 'PROVIDER_ERROR',
    message: expect.stringContaining(refusal[1]),
  })
  expect(model.requests).toHaveLength(1)
})

test('a cancel cuts the wait for a retry short', async () => {
  const { agentId, model } = await runwire.agent([(reply) => reply.refuse(429, 'Later', { 'retry-after': '55' })])
  const task = await api.send({ agentId })
  await expect.poll(() => runwire.logs.some(({ taskId, waitMs }) => taskId === task.id && waitMs === 55_000)).toBe(true)
  await api.cancel(task.id)
  await expect.poll(() => api.metric('runwire_active_runs')).toBe(0)
  expect(model.requests).toHaveLength(1)
})

test('an unknown model says what to change', async () => {
  const agentId = await api.createAgent({ model: 'anthropic/missing' })
  expect((await api.turn({ agentId })).error.message).toMatch(/404.*check the model's name, "missing"/)
})

test('a wrong key, no key and a refused connection each name the setting, and never the key', async () => {
  const { agentId } = await runwire.agent()
  const failureWith = async (env) => {
    await runwire.restart(env)
    return (await api.turn({ agentId })).error.message
  }
  expect(await failureWith({ ANTHROPIC_API_KEY: 'sk-wrong' })).toMatch(/401: invalid key \[key\].*ANTHROPIC_API_KEY/)
  expect(await failureWith({ ANTHROPIC_API_KEY: '' })).toMatch(/needs ANTHROPIC_API_KEY/)
  expect(await failureWith({ ANTHROPIC_BASE_URL: `http://127.0.0.1:${await freePort()}` })).toMatch(
    /ECONNREFUSED.*ANTHROPIC_BASE_URL/,
  )
  expect(JSON.stringify(runwire.logs)).not.toContain('sk-wrong')
})
