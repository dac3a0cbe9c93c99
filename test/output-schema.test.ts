import { expect, test } from 'vitest'
import { providers } from './support/stand-in/stand-in.ts'
import { useProviders } from './support/stand-in/use-providers.ts'

const runwire = useProviders()
const { api } = runwire

const outputSchema = {
  type: 'object',
  properties: { mood: { type: 'string', enum: ['glad', 'sad'] } },
  required: ['mood'],
  additionalProperties: false,
}
const nativeFormat = (request) => request.output_config?.format ?? request.response_format ?? request.format

async function ask(replies, { provider = 'anthropic', schema = outputSchema, agent = {} } = {}) {
  const { agentId, model } = await runwire.agentOn(provider, replies, agent)
  const { id, session } = await api.createTask({ agentId, outputSchema: schema })
  return { model, id, sessionId: session.id, ...(await api.settled(id, 'status output error { code message }')) }
}

test.each(providers)('%s gets the schema as its own structured output, for that task alone', async (provider) => {
  const { output, model, sessionId } = await ask(['{"mood": "glad"}'], { provider })
  await runwire.expectNextTurnWorks(sessionId)
  expect([output, model.requests.map((request) => nativeFormat(request) !== undefined)]).toEqual([
    { mood: 'glad' },
    [true, false],
  ])
})

test('a schema that the provider cannot take is in the prompt, and is checked all the same', async () => {
  const schema = { type: 'array', items: { type: 'integer', minimum: 5 } }
  const { output, model } = await ask(['[1]', 'Here:\n```json\n[7]\n```\nDone.'], { schema })
  expect([output, nativeFormat(model.requests[0])]).toEqual([[7], undefined])
  expect(model.requests[0].messages[0].content[0].text).toContain(JSON.stringify(schema))
  expect(model.requests[1].messages[2].content[0].text).toContain('answer/0 must be >= 5')
})

test('a schema that the provider refuses is left out of a second call', async () => {
  const refusing = (reply) => reply.refuse(400, 'output_config.format.schema: Schema is too complex')
  const { output, model } = await ask([refusing, '{"mood":"sad"}'])
  expect([output, nativeFormat(model.requests[1])]).toEqual([{ mood: 'sad' }, undefined])
})

test('the model is told its fault twice, then the task fails; a retry starts from the last fault', async () => {
  const { id, error, model, sessionId } = await ask(['Glad!', '{"mood":"meh"}', '{}', '{"mood":"sad"}'])
  expect(error).toEqual({ code: 'INVALID_OUTPUT', message: expect.stringContaining("required property 'mood'") })
  expect(model.requests.slice(1).map(({ messages }) => messages.at(-1).content[0].text)).toEqual([
    expect.stringContaining('not JSON'),
    expect.stringContaining('["glad","sad"]'),
  ])
  expect(await api.settled((await api.retry(id)).id, 'output')).toEqual({ output: { mood: 'sad' } })
  await runwire.expectNextTurnWorks(sessionId)
})

test('a refusal and the last iteration leave no second try', async () => {
  expect((await ask([(reply) => reply.end('refusal')])).error.message).toMatch(/the model refused/)
  expect((await ask(['No'], { agent: { maxIterations: 1 } })).error.code).toBe('INVALID_OUTPUT')
})

test.each([
  [{ type: 'boolean' }, 'false', false],
  [
    { $schema: 'http://json-schema.org/draft-07/schema#', type: 'array', items: [{ type: 'string' }] },
    '["a\\u0000"]',
    ['a\ufffd'],
  ],
  [{ $schema: 'https://json-schema.org/draft/2020-12/schema', prefixItems: [{ const: 0 }] }, '[0]', [0]],
])('the schema %j takes %s', async (schema, answer, output) => {
  expect(await ask([answer], { schema })).toMatchObject({ status: 'COMPLETED', output })
})

test('a pattern that would never finish costs its task, and not the server', async () => {
  const answer = JSON.stringify(`${'a'.repeat(60)}!`)
  const { error } = await ask([answer], { schema: { type: 'string', pattern: '^(a+)+$' }, agent: { maxIterations: 1 } })
  expect(error.message).toMatch(/could not be checked/)
})

test.each([[{ type: 'thing' }], [{ $ref: 'https://example.com/schema' }], [{ pattern: '(' }], ['text']])(
  '%j is refused at once',
  async (schema) => {
    await expect(ask([], { schema })).rejects.toMatchObject({ code: 'BAD_USER_INPUT', field: 'outputSchema' })
  },
)
