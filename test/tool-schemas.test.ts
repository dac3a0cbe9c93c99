import { expect, test } from 'vitest'
import { compileSchema } from '../src/lib/json-schema.ts'
import { calling } from './support/replies.ts'
import { useProviders } from './support/stand-in/use-providers.ts'

const runwire = useProviders()
const { api } = runwire

const declaring = (schema) => [{ name: 'pick', description: 'Picks.', inputSchema: { type: 'object', ...schema } }]

async function sessionWith(schema, ...replies) {
  const { agentId, model } = await runwire.agentOn('openai', replies)
  return { model, sessionId: await api.createSession({ agentId, clientTools: declaring(schema) }) }
}

test("one schema's ids mean nothing to another", async () => {
  const $id = 'https://example.com/pick'
  for (const type of ['string', 'number']) {
    const schema = { $id, $defs: { value: { type } }, properties: { at: { $ref: `${$id}#/$defs/value` } } }
    const { sessionId } = await sessionWith(schema, calling(['pick', { at: null }]))
    await api.turn({ sessionId })
    expect(await api.messages(sessionId)).toContainEqual(
      expect.objectContaining({ error: `The arguments are not valid: input/at must be ${type}` }),
    )
  }
  await expect(sessionWith({ properties: { at: { $ref: $id } } })).rejects.toThrow("can't resolve reference")
})

test.each([
  [{ properties: { at: { minLength: -1 } } }, 'minLength must be >= 0'],
  [{ properties: { at: { pattern: '(' } } }, 'Invalid regular expression'],
])('the schema %j is refused when it is declared', async (schema, message) => {
  await expect(sessionWith(schema)).rejects.toThrow(message)
})

test("OpenAI gets a client's schema in a form that it takes", async () => {
  const properties = { list: { type: 'array' }, word: { pattern: '^\\p{L}+$' }, code: { pattern: '^\\d+$' } }
  const { sessionId, model } = await sessionWith({ properties })
  await api.turn({ sessionId })
  const { parameters } = model.requests[0].tools.find((tool) => tool.function.name === 'pick').function
  expect(parameters.properties).toEqual({ list: { type: 'array', items: {} }, word: {}, code: properties.code })
})

test.each([
  "Invalid 'tools': array too long. Expected an array with maximum length 128, but got an array with length 150 instead.",
  "'tools' : maximum number of items is 128",
  'Maximum tools limit reached.',
  'At most 512 function declarations can be specified.',
])('the refusal "%s" fails the task with what to do', async (words) => {
  const { sessionId } = await sessionWith({}, (reply) => reply.refuse(400, words))
  const { error } = await api.turn({ sessionId })
  expect(error.message).toContain(`${words} (grant fewer in the agent's tools`)
})

test('a schema is not refused for time in which the process got no processor', async () => {
  const check = await compileSchema({ type: 'object', required: ['a'] })
  let stalls = 1
  const stalling = {
    get a() {
      if (stalls-- > 0) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2000)
      return 1
    },
  }
  expect([check(stalling, 'input'), stalls < 0]).toEqual([undefined, true])
})
