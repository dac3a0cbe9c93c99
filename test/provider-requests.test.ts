import { afterAll, afterEach, expect, test } from 'vitest'
import { ResponseBuilder } from '../src/models/response-builder.ts'
import { readModelsConfig } from '../src/server/config.ts'
import { loadModels } from '../src/server/load-models.ts'
import { readSettings } from '../src/server/settings.ts'
import { providers, startStandIn } from './support/stand-in/stand-in.ts'

const standIn = await startStandIn()
const models = await loadModels(readSettings(standIn.allEnv), readModelsConfig({}))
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
  const request = {
    model,
    facts: {},
    system: '',
    tools: [],
    forbidTools: false,
    answerTokens: 16_000,
    turns,
    settings: {},
    ...more,
  }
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
  [
    'openai',
    429,
    'Request too large for gpt-4o on tokens per min (TPM): Limit 800, Requested 900.',
    'shorten',
    overflow,
  ],
  ['openai', 429, 'Rate limit reached on tokens per min (TPM): Limit 800, Used 700, Requested 200.', 'retry'],
  [
    'openai',
    400,
    { error: "This model's maximum prompt length is 800 but the request contains 900 tokens." },
    'shorten',
    overflow,
  ],
  ['openai', 400, 'Your request exceeded model token limit: 800 (requested: 900)', 'shorten', overflow],
  ['openai', 400, 'Prompt exceeds max length', 'shorten'],
  ['openai', 400, 'Range of input length should be [1, 800]', 'shorten', { window: 800 }],
  ['openai', 400, { message: 'Input is too long for requested model.' }, 'shorten'],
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
    const [{ output_config, response_format, format }] = script.requests
    const schema = format ?? (output_config?.format ?? response_format?.json_schema)?.schema
    if (schema) sent.push([target, schema])
  }
  expect(sent).toEqual(expected.map((target) => [target, request.outputSchema]))
})

const refuseReasoning = (reply) =>
  reply.refuse(400, 'Function tools with reasoning_effort are not supported for this model in /v1/chat/completions.')
const effortsSent = ({ requests }) => requests.map((request) => request.reasoning_effort)

test.each([
  ['gpt-5.4', 'high'],
  ['gpt-5.6', undefined],
])('once %s refuses tools with the effort %s, its calls with tools turn reasoning off', async (name, effort) => {
  const [script, other] = [standIn.named(name, refuseReasoning), standIn.script()]
  const settings = { effort }
  expect(await ask('openai', script, { tools, settings })).toBe('END_TURN')
  await ask('openai', script, { tools, settings })
  await ask('openai', script, { settings })
  await ask('openai', other, { tools, settings })
  expect([effortsSent(script), effortsSent(other)]).toEqual([[effort, 'none', 'none', effort], [effort]])
})

test('turning reasoning off is tried once, and is not kept if it fails', async () => {
  const script = standIn.script(refuseReasoning, refuseReasoning)
  await expect(ask('openai', script, { tools })).rejects.toMatchObject({ remedy: 'none' })
  await ask('openai', script, { tools })
  expect(effortsSent(script)).toEqual([undefined, 'none', undefined])
})

const waiver = 'skip_thought_signature_validator'
const signedCall = { extra_content: { google: { thought_signature: 'c2ln' } } }

test.each([
  ['gemini-3-pro', undefined, [waiver, waiver]],
  ['google/gemini-3.5-flash', { message: { reasoning: 'Hm' }, calls: [{}, {}] }, [waiver, waiver]],
  ['gemini-3-pro', { message: {}, calls: [signedCall, {}] }, ['c2ln', undefined]],
  [
    'google/gemini-3-pro',
    { message: { reasoning_details: [{ data: 'c2ln' }] }, calls: [{}, {}] },
    [undefined, undefined],
  ],
  ['gemini-2.5-pro', undefined, [undefined, undefined]],
  ['qwen3', undefined, [undefined, undefined]],
])('calls that go back to %s with the seal %j have the signatures %j', async (name, sealed, signatures) => {
  const script = standIn.named(name)
  const calls = ['a', 'b'].map((id) => ({ type: 'call', id, name: 'echo', input: {} }))
  const turns = [
    { role: 'user', parts: [{ type: 'text', text: 'Hello' }] },
    { role: 'assistant', parts: sealed ? [{ type: 'sealed', sealed }, ...calls] : calls },
    { role: 'user', parts: calls.map(({ id }) => ({ type: 'result', callId: id, text: 'Done', isError: false })) },
  ]
  await ask('openai', script, { tools, turns })
  const sent = script.requests[0].messages[1].tool_calls
  expect(sent.map((call) => call.extra_content?.google.thought_signature)).toEqual(signatures)
})
