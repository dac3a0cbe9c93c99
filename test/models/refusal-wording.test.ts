import { expect, test, vi } from 'vitest'
import { rawOf } from '../support/stand-in/stand-in.ts'
import { useAdapters } from '../support/stand-in/use-adapters.ts'

vi.stubEnv('GOOGLE_GENERATIVE_AI_API_KEY', 'a-key-from-the-environment')
const runwire = useAdapters({ env: { RUNWIRE_MODEL_RETRIES: '1' } })
const { api } = runwire

async function turnOn(id, replies, input = {}) {
  const model = runwire.standIn.named(id.split('/')[1], ...replies)
  const agentId = await api.createAgent({ model: id, tools: [], ...input })
  return { model, agentId, task: await api.turn({ agentId }) }
}

test("an AI SDK provider's key stays out of a task's error", async () => {
  const words = "Consumer 'api_key:AIzaSy-whole' has been suspended. Sent: a-key-from-the-environment"
  const { task } = await turnOn('google/gemini-suspended', [(reply) => reply.refuse(403, words)])
  expect(task.error.message).toContain("Consumer 'api_key:[key]' has been suspended. Sent: [key]")
})

test.each([
  ['validationException', 'FAILED', 1],
  ['throttlingException', 'COMPLETED', 2],
])("Bedrock's %s inside a stream leaves the task %s", async (kind, status, calls) => {
  const { task, model } = await turnOn(`bedrock/${kind}`, [(reply) => reply.failMidStream(kind, 'No')])
  expect([task.status, model.requests.length]).toEqual([status, calls])
})

test('a model that Bedrock caches nothing for is called without marks', async () => {
  const refusal = (reply) => reply.refuse(403, 'Your request did not allow prompt caching.')
  const { task, model } = await turnOn('bedrock/anthropic.claude-3-haiku-20240307-v1:0', [refusal])
  expect(task.status).toBe('COMPLETED')
  expect(model.requests.map((request) => rawOf.get(request).body.includes('cachePoint'))).toEqual([true, false])
})

test('an overflow that names max_tokens does not cost the model its cap', async () => {
  const overflow = (reply) =>
    reply.refuse(400, 'input length and `max_tokens` exceed context limit: 9000 + 4000 > 10000')
  const { agentId, model } = await turnOn('bedrock/capped', [overflow])
  await api.turn({ agentId })
  expect(model.requests.filter(({ inferenceConfig }) => !inferenceConfig?.maxTokens)).toEqual([])
})

test('with thinking off, Claude is sent no effort that needs it', async () => {
  const { model } = await turnOn('anthropic/plain', [], { runtimeConfig: { thinking: false, effort: 'max' } })
  expect(model.requests).toMatchObject([{ thinking: { type: 'disabled' }, output_config: { effort: 'high' } }])
})
