import { expect, test } from 'vitest'
import { useProviders } from './support/stand-in/use-providers.ts'

const runwire = useProviders()
const { api } = runwire

const noTools = (reply) => reply.refuse(400, 'registry.ollama.ai/library/tiny:latest does not support tools')
const crash = (reply) => reply.refuse(500, 'llama runner process has terminated')

test.each([
  ['ollama', 'cannot take tools', noTools, {}],
  ['ollama', 'crashes', crash, {}],
  ['openai', 'cannot take tools', noTools, { chatOnlyFallback: true }],
])('a model on %s that %s answers without them', async (provider, _what, failure, runtimeConfig) => {
  const { agentId, model } = await runwire.agentOn(provider, [failure, 'Plain'], {
    tools: ['list_agents'],
    runtimeConfig,
  })
  const { result, session } = await api.turn({ agentId })
  expect([result, model.requests.map(({ tools }) => tools?.length)]).toEqual(['Plain', [1, undefined]])
  const { lastContextBuild } = await api.read(
    'session',
    session.id,
    'lastContextBuild { sections { kind treatment tokens } }',
  )
  expect(lastContextBuild.sections).toContainEqual({ kind: 'TOOLS', treatment: 'DROPPED', tokens: 0 })
  await runwire.expectNextTurnWorks(session.id)
})

test('with the fallback off, the failure says what to change', async () => {
  const { agentId } = await runwire.agentOn('ollama', [noTools], {
    tools: ['list_agents'],
    runtimeConfig: { chatOnlyFallback: false },
  })
  expect((await api.turn({ agentId })).error.message).toMatch(/does not support tools.*chatOnlyFallback/)
})

test("only a task's first call falls back", async () => {
  const { agentId, model } = await runwire.agentOn('ollama', [(reply) => reply.call('list_agents'), crash], {
    tools: ['list_agents'],
  })
  expect((await api.turn({ agentId })).result).toBe('ok')
  expect(model.requests.map(({ tools }) => tools.length)).toEqual([1, 1, 1])
})
