import { afterAll, afterEach, expect, test } from 'vitest'
import { Models } from '../src/models/registry.ts'
import { ResponseBuilder } from '../src/models/response-builder.ts'
import { apiKey, providers, startStandIn } from './support/stand-in/stand-in.ts'

const standIn = await startStandIn()
const { allEnv } = standIn
const idleMs = 60_000
const models = await Models.load({
  anthropic: { apiKey, baseUrl: allEnv.ANTHROPIC_BASE_URL, idleMs },
  openai: { apiKey, baseUrl: allEnv.OPENAI_BASE_URL, idleMs },
  ollama: { url: allEnv.OLLAMA_HOST, idleMs },
})
afterEach(() => expect(standIn.faults.splice(0)).toEqual([]))
afterAll(() => standIn.close())

const tools = [{ name: 'echo', description: 'Echoes.', inputSchema: { type: 'object' } }]
const object = (properties) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
})
const strict = object({ list: { type: 'array', items: object({ name: { type: ['string', 'null'] } }) } })

/** One call of the adapter, since the worker hides which remedy a refusal had. */
function ask(providerName, script, more = {}) {
  const { provider, model } = models.resolve(script.idFor(providerName))
  const turns = [{ role: 'user', parts: [{ type: 'text', text: 'Hello' }] }]
  const request = { model, system: '', tools: [], forbidTools: false, turns, settings: {}, ...more }
  return provider.respond(request, new ResponseBuilder(() => {}), new AbortController().signal)
}

const overflow = { tokens: 900, window: 800 }
const llamaCpp = { type: 'exceed_context_size_error', message: 'Too much', n_prompt_tokens: 900, n_ctx: 800 }

test.each([
  ...providers.map((provider) => [provider, 413, 'Payload Too Large', 'shorten']),
  ['anthropic', 400, 'prompt is too long: 900 tokens > 800 maximum', 'shorten', overflow],
  ['anthropic', 400, 'input length and `max_tokens` exceed context limit: 900 + 200 > 1000', 'shorten', overflow],
  ['anthropic', 400, 'output_config.format.schema: not supported', 'dropSchema'],
  ['anthropic', 400, 'thinking.type: enabled is not supported', 'none'],
  [
    'openai',
    400,
    'The maximum context length is 800 tokens. Your messages resulted in 900 tokens.',
    'shorten',
    overflow,
  ],
  ['openai', 400, { error: { code: 'context_length_exceeded', message: 'Too much' } }, 'shorten'],
  ['openai', 400, { error: llamaCpp }, 'shorten', overflow],
  [
    'openai',
    400,
    { message: 'Prompt contains 900 tokens, too large for model with 800 maximum context length' },
    'shorten',
    overflow,
  ],
  ['openai', 500, 'tools param requires --jinja flag', 'dropTools'],
  ['openai', 404, 'No endpoints found that support tool use.', 'dropTools'],
  ['openai', 400, 'This response_format type is unavailable now', 'dropSchema'],
  ['openai', 429, 'Too many tokens a minute for this context length', 'retry'],
  ['ollama', 400, 'registry.ollama.ai/library/gemma:2b does not support tools', 'dropTools'],
  ['ollama', 500, 'invalid JSON schema in format', 'dropSchema'],
])('%s: a %i with %j has the remedy %s', async (provider, status, message, remedy, counts = undefined) => {
  const script = standIn.script((reply) => reply.refuse(status, message))
  const request = remedy === 'dropTools' ? { tools } : { outputSchema: strict }
  await expect(ask(provider, script, request)).rejects.toMatchObject({ remedy, overflow: counts })
  expect(script.requests).toHaveLength(1)
})

test.each(['does not support tools', 'bad response_format'])('"%s" has no remedy if none was sent', async (words) => {
  const script = standIn.script((reply) => reply.refuse(400, words))
  await expect(ask('openai', script)).rejects.toMatchObject({ remedy: 'none' })
})

test.each([
  ['a strict schema', { outputSchema: strict }, ['anthropic', 'gpt', 'compatible', 'ollama']],
  ['a schema beside tools', { outputSchema: strict, tools }, ['anthropic', 'gpt']],
  [
    'a schema beside forbidden tools',
    { outputSchema: strict, tools, forbidTools: true },
    ['anthropic', 'gpt', 'compatible', 'ollama'],
  ],
  ['an optional property', { outputSchema: { ...strict, required: [] } }, ['anthropic', 'ollama']],
  ['an open object', { outputSchema: object({ inner: { type: 'object' } }) }, ['ollama']],
  ['a numeric bound', { outputSchema: object({ n: { type: 'number', minimum: 1 } }) }, ['gpt', 'compatible']],
  ['recursion', { outputSchema: object({ next: { $ref: '#' } }) }, []],
  ['a list at the top', { outputSchema: { type: 'array', items: strict } }, []],
])('%s is sent only where it works', async (_what, request, expected) => {
  const targets = { anthropic: 'anthropic', gpt: 'openai', compatible: 'openai', ollama: 'ollama' }
  const sent = []
  for (const [target, provider] of Object.entries(targets)) {
    const script = standIn.named(`${target}-5`)
    await ask(provider, script, request)
    const [{ output_config, response_format }] = script.requests
    const schema = (output_config?.format ?? response_format?.json_schema)?.schema
    if (schema) sent.push([target, schema])
  }
  expect(sent).toEqual(expected.map((target) => [target, request.outputSchema]))
})

test('only Ollama is asked for a context window, and once', async () => {
  const ids = ['anthropic/new', 'openai/gpt-4o-mini', 'openai/openai/gpt-5.4', 'openai/unknown']
  expect(await Promise.all(ids.map((id) => models.contextTokensOf(id)))).toEqual([200_000, 128_000, 272_000, 32_768])
  expect(standIn.lookups).toEqual([])
  const id = Object.assign(standIn.script(), { window: 8192 }).idFor('ollama')
  expect([await models.contextTokensOf(id), await models.contextTokensOf(id)]).toEqual([8192, 8192])
  expect(standIn.lookups.toSorted()).toEqual(['ollama /api/ps', 'ollama /api/show'])
})
