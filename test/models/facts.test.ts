import { beforeAll, expect, test } from 'vitest'
import { calling } from '../support/replies.ts'
import { rawOf } from '../support/stand-in/stand-in.ts'
import { useAdapters } from '../support/stand-in/use-adapters.ts'

const thinkingOptions = { bedrock: { reasoningConfig: { type: 'adaptive' } } }
const [bedrockClaude, bedrockLlama] = ['us.anthropic.claude-sonnet-4-5-20250929-v1:0', 'meta.llama3-70b-instruct-v1:0']
const runwire = useAdapters({
  env: { ANTHROPIC_WORKSPACE_ID: 'wrkspc_01' },
  models: {
    'openai/overridden': { contextTokens: 5000, price: { input: 1, output: 2 }, supportsImages: false },
    'responses/prod-deployment': { sameAs: 'gpt-4o' },
    [`bedrock/${bedrockClaude}`]: { providerOptions: thinkingOptions },
  },
})
const { api } = runwire

const supporting = (all, some) => Object.fromEntries(all.map((name) => [name, { supported: some.includes(name) }]))
const claude = (types, levels, max_tokens) => ({
  max_input_tokens: 1_000_000,
  max_tokens,
  capabilities: {
    image_input: { supported: true },
    thinking: { types: supporting(['adaptive', 'enabled', 'disabled', 'between_tools'], types) },
    effort: supporting(['low', 'medium', 'high', 'xhigh', 'max'], levels),
  },
})
const listed = {
  newest: claude(['adaptive', 'between_tools'], ['low', 'medium', 'high', 'xhigh', 'max'], 128_000),
  middle: claude(['adaptive', 'enabled', 'disabled'], ['low', 'medium', 'high'], 64_000),
  oldest: claude(['enabled', 'disabled'], [], 8192),
  vllm: { max_model_len: 40_960 },
  mistral: {
    max_context_length: 262_144,
    capabilities: { function_calling: true, vision: false, completion_chat: true },
  },
  routed: {
    context_length: 65_536,
    supported_parameters: ['temperature'],
    architecture: { input_modalities: ['text', 'image'] },
    pricing: { prompt: '0.000002', completion: '0.00001' },
  },
  auto: { pricing: { prompt: '-1', completion: '-1' } },
  overridden: { max_model_len: 40_960 },
  'gpt-4o': { max_model_len: 50_000 },
  'gpt-4': {},
  'anthropic/claude-haiku-4.5': {},
  'anthropic/claude-future-9': {},
  'prod-deployment': {},
  [bedrockClaude]: {},
  [bedrockLlama]: {},
  local: { capabilities: ['completion', 'vision'] },
  hosted: { remote_host: 'https://ollama.com', capabilities: ['completion', 'tools'] },
}
const scripts = {}
beforeAll(() => {
  for (const name in listed) scripts[name] = Object.assign(runwire.standIn.named(name), { listed: listed[name] })
})

/** The last request of one turn. */
async function sent(id, input = {}) {
  const task = await api.turn({ agentId: await api.createAgent({ model: id, tools: [], ...input }) })
  expect(task.error).toBe(null)
  return scripts[id.replace(/^\w+\//, '')].requests.at(-1)
}

test("windows, abilities and prices come from the config, else the provider's list, else the price library", async () => {
  const models = await api.gql('{ models { id contextTokens supportsTools supportsImages priced } }')
  expect(Object.fromEntries(models.map(({ id, ...facts }) => [id, Object.values(facts)]))).toMatchObject({
    'anthropic/newest': [1_000_000, true, true, false],
    'openai/vllm': [40_960, null, null, false],
    'openai/mistral': [262_144, true, false, false],
    'openai/routed': [65_536, false, true, true],
    'openai/auto': [128_000, null, null, false],
    'openai/overridden': [5000, null, false, true],
    'openai/gpt-4o': [50_000, null, null, true],
    'openai/gpt-4': [8192, null, null, true],
    'openai/anthropic/claude-haiku-4.5': [200_000, null, null, true],
    'responses/prod-deployment': [128_000, null, null, true],
    [`bedrock/${bedrockClaude}`]: [200_000, null, null, true],
    'ollama/local': [131_072, false, true, true],
    'ollama/hosted': [131_072, true, false, false],
  })
})

test.each([
  ['openai/routed', (10 * 2 + 5 * 10) / 1e6],
  ['openai/anthropic/claude-haiku-4.5', (10 * 1 + 5 * 5) / 1e6],
  [`bedrock/${bedrockClaude}`, (10 * 3.3 + 5 * 16.5) / 1e6],
  ['ollama/local', 0],
])('a call to %s costs %f', async (model, cost) => {
  const { id } = await api.turn({ agentId: await api.createAgent({ model, tools: [] }) })
  expect((await api.read('task', id, 'usage { costUsd }')).usage.costUsd).toBeCloseTo(cost, 12)
})

const shown = { type: 'adaptive', display: 'summarized' }

test.each([
  ['newest', {}, [shown, undefined, 32_000]],
  ['newest', { thinking: false }, [{ type: 'between_tools' }, undefined, 32_000]],
  ['newest', { thinking: 2000, effort: 'max' }, [shown, 'max', 128_000]],
  ['middle', { effort: 'max' }, [undefined, 'high', 64_000]],
  ['middle', { thinking: false }, [{ type: 'disabled' }, undefined, 32_000]],
  [
    'oldest',
    { thinking: true, effort: 'high', maxTokens: 50_000 },
    [{ ...shown, type: 'enabled', budget_tokens: 4096 }, undefined, 8192],
  ],
])('the %s Claude is sent %j in a form that it takes', async (name, runtimeConfig, expected) => {
  const request = await sent(`anthropic/${name}`, { runtimeConfig })
  expect([request.thinking, request.output_config?.effort, request.max_tokens]).toEqual(expected)
  expect(rawOf.get(request).headers['anthropic-workspace-id']).toBe('wrkspc_01')
})

test('where no list says, a refused form of thinking is not sent again, and hidden thinking is asked for', async () => {
  const refuse = (reply) => reply.refuse(400, '"thinking.type.enabled" is not supported for this model.')
  const picky = await runwire.agent([refuse], { runtimeConfig: { thinking: 2000 } })
  const secretive = await runwire.agent([(reply) => reply.thinking([]) ?? reply.text('Hi')])
  for (const { agentId } of [picky, picky, secretive, secretive]) await api.turn({ agentId })
  const typesOf = ({ model }) => model.requests.map(({ thinking }) => thinking?.type)
  expect([typesOf(picky), typesOf(secretive)]).toEqual([
    ['enabled', 'adaptive', 'adaptive'],
    [undefined, 'adaptive'],
  ])
})

test('the Responses API is asked again without what a model or an account lacks, once', async () => {
  const refusals = [
    "Unsupported value: 'max' is not supported with this model.",
    'Your organization must be verified to generate reasoning summaries.',
    'Encrypted content is not supported with this model.',
  ]
  const replies = refusals.map((words) => (reply) => reply.refuse(400, words))
  const { agentId, model } = await runwire.agentOn('responses', replies, { runtimeConfig: { effort: 'max' } })
  await runwire.expectNextTurnWorks((await api.turn({ agentId })).session.id)
  const last = model.requests.slice(3).map(({ reasoning, include }) => [reasoning, include])
  expect(last).toEqual(Array(2).fill([{ effort: 'xhigh' }, undefined]))
})

test("the Responses API gets back each text's phase, and is asked again if it cannot read its reasoning", async () => {
  const working = (reply) => {
    reply.thinking(['A plan'])
    reply.phase = 'commentary'
    reply.text('Looking')
    reply.call('list_agents')
  }
  const refuse = (reply) => reply.refuse(400, 'The encrypted content could not be verified.')
  const { agentId, model } = await runwire.agentOn('responses', [working, refuse], { tools: ['list_agents'] })
  expect((await api.turn({ agentId })).result).toBe('ok')
  expect(
    model.requests.slice(1).map(({ input }) => input.map(({ type, phase, role }) => type ?? phase ?? role)),
  ).toEqual([
    ['user', 'reasoning', 'commentary', 'function_call', 'function_call_output'],
    ['user', 'assistant', 'function_call', 'function_call_output'],
  ])
})

test.each([
  ['openai/anthropic/claude-future-9', 3],
  [`bedrock/${bedrockClaude}`, 3],
  ['openai/gpt-4o', 0],
  [`bedrock/${bedrockLlama}`, 0],
])('%s gets %i cache marks', async (id, count) => {
  scripts[id.replace(/^\w+\//, '')].add(calling(['list_agents']))
  const request = await sent(id, { instructions: 'Be brief.', tools: ['list_agents'] })
  expect(JSON.stringify(request).match(/cache_control|cachePoint/g) ?? []).toHaveLength(count)
})

test("a model's providerOptions reach its AI SDK package", async () => {
  expect((await sent(`bedrock/${bedrockClaude}`)).additionalModelRequestFields.thinking).toEqual({ type: 'adaptive' })
})

test("Ollama loads a model before its history is fitted, and keeps the Modelfile's sampling", async () => {
  const { agentId, model } = await runwire.agentOn('ollama')
  Object.assign(model, { window: 32_768, loaded: false })
  const { session } = await api.turn({ agentId, text: 'word '.repeat(8000) })
  const { lastContextBuild } = await api.read('session', session.id, 'lastContextBuild { budgetTokens compacted }')
  expect(lastContextBuild).toEqual({ budgetTokens: Math.floor(32_768 * 0.75 * 0.95), compacted: false })
  expect(model.requests.map(({ options }) => options)).toEqual([{ num_predict: 8192 }])
})

test.each(['maxCostUsd', 'monthlyBudgetUsd'])(
  'under %s, a call with no price counts at an assumed one',
  async (cap) => {
    const { workspace } = await api.mutate('createWorkspace', { name: cap }, 'workspace { id }')
    const each = (10 * 10 + 5 * 50) / 1e6
    const limit = { [cap]: 1.5 * each }
    const input = { workspaceId: workspace.id, tools: ['list_agents'], maxCostUsd: limit.maxCostUsd }
    const { agentId } = await runwire.agent(Array(3).fill(calling(['list_agents'])), input)
    await api.mutate('updateWorkspace', { monthlyBudgetUsd: limit.monthlyBudgetUsd }, '__typename', workspace.id)
    const task = await api.turn({ agentId })
    expect(task.error.code).toBe('BUDGET_EXCEEDED')
    const { usage } = await api.read('task', task.id, 'usage { costUsd unpricedCalls assumedCostUsd }')
    expect(usage).toEqual({ costUsd: null, unpricedCalls: 2, assumedCostUsd: expect.closeTo(2 * each, 12) })
  },
)
