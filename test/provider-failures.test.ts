import { describe, expect, test } from 'vitest'
import { textOf, typesOf } from './support/api.ts'
import { freePort } from './support/postgres-server.ts'
import { providers } from './support/stand-in/stand-in.ts'
import { adapters, useAdapters } from './support/stand-in/use-adapters.ts'

const runwire = useAdapters({ env: { RUNWIRE_MODEL_RETRIES: '2', RUNWIRE_MODEL_IDLE_SECONDS: '3' } })
const { api } = runwire

const after = (pieces, ending) => (reply) => {
  reply.text(...pieces)
  return ending(reply)
}

describe.each(adapters)('%s', (provider) => {
  test.each([
    ['an overload inside the stream', (reply) => reply.failMidStream()],
    ['a stream with no stop event', (reply) => reply.endEarly()],
    ['a dropped connection', (reply) => reply.dropConnection()],
    ['a stream that goes silent', (reply) => reply.closed],
    [
      'a response that ends as failed',
      (reply) => reply.end(provider === 'anthropic' ? 'schema_enforcement_failed' : 'error'),
    ],
  ])('%s voids the draft, and the call is made again', async (_what, ending) => {
    const { agentId } = await runwire.agentOn(provider, [after([...'12345'], ending), 'second'])
    const task = await api.send({ agentId })
    const events = await api.followTask(task.id).all()
    const discard = events.findIndex((event) => event.__typename === 'DraftDiscarded')
    expect(events[discard].messageId).toBe(events[discard - 1].messageId)
    expect([textOf(events.slice(0, discard)), textOf(events.slice(discard))]).toEqual(['12345', 'second'])
    expect(await api.messages(task.session.id)).toMatchObject([{ text: 'Hello' }, { text: 'second' }])
    await runwire.expectNextTurnWorks(task.session.id)
  })

  test('retries are bounded, and the task fails with the reason and its last text', async () => {
    const { agentId, model } = await runwire.agentOn(
      provider,
      ['a', 'b', 'c'].map((text) => after([text], (reply) => reply.failMidStream())),
    )
    const task = await api.turn({ agentId })
    expect(task.error).toEqual({ code: 'PROVIDER_ERROR', message: expect.stringContaining('Overloaded') })
    expect(model.requests).toHaveLength(3)
    expect((await api.messages(task.session.id))[1]).toMatchObject({ text: 'c', stopReason: 'ERROR' })
    // Anthropic's count for each call is 10, and so is the estimate for the others, which count only at the end.
    expect((await api.read('task', task.id, 'usage { inputTokens }')).usage.inputTokens).toBe(30)
    await runwire.expectNextTurnWorks(task.session.id)
  })

  test.each([408, 409, 429, 500, 529])('a %i is retried, with no draft to discard', async (status) => {
    const { agentId } = await runwire.agentOn(provider, [
      (reply) => reply.refuse(status, 'Later', { 'retry-after': '0' }),
    ])
    const events = await api.followTask((await api.send({ agentId })).id).all()
    expect(events.at(-1).task.result).toBe('ok')
    expect(typesOf(events)).not.toContain('DraftDiscarded')
  })

  test.each([
    ['a 400', [400, 'Bad field']],
    ['a retry-after of an hour', [429, 'Bad quota', { 'retry-after': '3600' }]],
    ['x-should-retry: false', [500, 'Bad luck', { 'x-should-retry': 'false' }]],
  ])('%s fails the task at once', async (_what, refusal) => {
    const { agentId, model } = await runwire.agentOn(provider, [(reply) => reply.refuse(...refusal)])
    expect((await api.turn({ agentId })).error).toEqual({
      code: 'PROVIDER_ERROR',
      message: expect.stringContaining(refusal[1]),
    })
    expect(model.requests).toHaveLength(1)
  })

  test('a cancel cuts the wait for a retry short', async () => {
    const { agentId, model } = await runwire.agentOn(provider, [
      (reply) => reply.refuse(429, 'Later', { 'retry-after': '55' }),
    ])
    const task = await api.send({ agentId })
    await expect
      .poll(() => runwire.logs.some(({ taskId, waitMs }) => taskId === task.id && waitMs === 55_000))
      .toBe(true)
    await api.cancel(task.id)
    await expect.poll(() => api.metric('runwire_active_runs')).toBe(0)
    expect(model.requests).toHaveLength(1)
  })

  test('an unknown model says what to change', async () => {
    const agentId = await api.createAgent({ model: `${provider}/missing` })
    expect((await api.turn({ agentId })).error.message).toMatch(/404.*check the model's name, "missing"/)
  })
})

test.each([
  ['spent quota', [429, { error: { code: 'insufficient_quota', message: 'No credit' } }], /429: No credit$/],
  [
    'a body with no `error`',
    [400, { object: 'error', message: 'Invalid model: x' }],
    /Invalid model: x .*model's name/,
  ],
  ['spent credit', [429, { error: { code: 'credit_balance_exhausted', message: 'No credit' } }], /429: No credit$/],
  ['a payment that is due', [402, 'Pay first'], /402: Pay first$/],
  ['a body that is a list', [400, [{ error: { message: 'Bad field' } }]], /400: Bad field$/],
])('an OpenAI-compatible refusal for %s is quoted, and not retried', async (_what, refusal, message) => {
  const { agentId, model } = await runwire.agentOn('openai', [(reply) => reply.refuse(...refusal)])
  expect((await api.turn({ agentId })).error.message).toMatch(message)
  expect(model.requests).toHaveLength(1)
})

test('a wrong key, no key and a refused connection each name the setting, and never the key', async () => {
  const agents = await Promise.all(providers.map((provider) => runwire.agentOn(provider)))
  const expectFailures = async (env, patterns) => {
    await runwire.restart(env)
    const tasks = await Promise.all(agents.map(({ agentId }) => api.turn({ agentId })))
    expect(tasks.map(({ error }) => error?.message)).toEqual(patterns.map((pattern) => expect.stringMatching(pattern)))
  }
  await expectFailures({ ANTHROPIC_API_KEY: 'sk-wrong', OPENAI_API_KEY: 'sk-wrong', OLLAMA_HOST: '' }, [
    /401: invalid key \[key\].*ANTHROPIC_API_KEY/,
    /401: invalid key \[key\].*OPENAI_API_KEY/,
    /needs OLLAMA_HOST/,
  ])
  const nowhere = `http://127.0.0.1:${await freePort()}`
  await expectFailures(
    { ANTHROPIC_API_KEY: '', OPENAI_API_KEY: '', OLLAMA_HOST: nowhere, RUNWIRE_MODEL: 'offline/demo' },
    [/needs ANTHROPIC_API_KEY/, /401: invalid key undefined.*OPENAI_API_KEY/, /ECONNREFUSED.*OLLAMA_HOST/],
  )
  await expectFailures({ ANTHROPIC_BASE_URL: nowhere, OPENAI_BASE_URL: nowhere, OLLAMA_HOST: nowhere }, [
    /ECONNREFUSED.*ANTHROPIC_BASE_URL/,
    /ECONNREFUSED.*OPENAI_BASE_URL/,
    /ECONNREFUSED.*OLLAMA_HOST/,
  ])
  expect(JSON.stringify(runwire.logs)).not.toContain('sk-wrong')
  expect(runwire.logs.filter(({ waitMs }) => waitMs !== undefined)).toEqual([])
})
