import fc from 'fast-check'
import { expect, test } from 'vitest'
import { matchHistory } from '../../src/chats/match-history.ts'
import { heardBy, useProtocols } from './support/server.ts'

const { api, agent, endUser, tasksOf } = useProtocols()

test('createSession imports a history once, marks it, exports it and runs nothing', async () => {
  const { agentId, model } = await agent()
  const customer = await endUser(agentId)
  const createdAt = '2026-03-01T09:00:00.000Z'
  const messages = [
    { role: 'ASSISTANT', text: 'Welcome' },
    { role: 'USER', text: 'Old', createdAt },
    { role: 'ASSISTANT', text: 'Answer' },
  ]
  const input = { agentId, messages, idempotencyKey: 'old-1' }
  const sessionId = await customer.createSession(input)
  expect([await customer.createSession(input), await tasksOf(agentId)]).toEqual([sessionId, []])
  await customer.turn({ sessionId, text: 'New' })
  expect(heardBy(model).slice(-4)).toEqual(['assistant: Welcome', 'user: Old', 'assistant: Answer', 'user: New'])
  const fields = 'createdAt ... on UserMessage { imported } ... on AssistantMessage { imported }'
  expect(await customer.messages(sessionId, fields)).toMatchObject([
    { imported: true },
    { imported: true, createdAt },
    { imported: true },
    { imported: false },
    { imported: false },
  ])
  const { title, thread } = await api.read('session', sessionId, 'title thread')
  expect([title, thread.messages.map(({ content }) => content[0].text)]).toEqual([
    'Old',
    ['Welcome', 'Old', 'Answer', 'New', 'ok'],
  ])
  await expect(customer.createSession({ agentId, messages: [{ role: 'USER', text: ' ' }] })).rejects.toThrow(
    'messages[0].text',
  )
})

test('whatever a client resends, no message that the session knows is taken again', () => {
  const ids = fc.uniqueArray(fc.integer({ min: 0, max: 9 }).map(String), { minLength: 1 })
  const cuts = fc.constantFrom('never', 'ifAnchored', 'always')
  fc.assert(
    fc.property(ids, ids, fc.nat(3), cuts, (stored, sent, removedCount, cuts) => {
      const questions = stored.map((clientId, index) => ({
        id: `msg_${clientId}`,
        clientId,
        removed: index < removedCount,
      }))
      fc.pre(!stored.slice(0, removedCount).includes(sent.at(-1)))
      const history = sent.flatMap((id) => [
        { role: 'assistant', text: 'ok' },
        { id, role: 'user', text: id },
      ])
      const match = matchHistory(history, questions, { edits: true, cuts })
      expect(match.is).toBe(stored.includes(sent.at(-1)) ? 'known' : 'new')
      expect((match.earlier ?? []).filter(({ id, role }) => role === 'assistant' || stored.includes(id))).toEqual([])
      if (cuts === 'never') expect(match.replaces).toBeUndefined()
    }),
    { seed: 1, numRuns: 300 },
  )
})

test.each([
  '/agents/a/ai-sdk',
  '/agents/a/ai-sdk/c/stop',
  '/agents/a/ag-ui',
  '/agents/a/a2a',
  '/v1/chat/completions',
  '/mcp',
])('%s lets a listed origin send its own headers, and needs a token', async (path) => {
  const ask = (origin, method) =>
    fetch(api.url + path, {
      method,
      headers: { origin, 'access-control-request-headers': 'authorization, x-stainless-os' },
    })
  expect((await ask('https://shop.example', 'OPTIONS')).headers.get('access-control-allow-headers')).toBe(
    'authorization, x-stainless-os',
  )
  expect((await ask('https://other.example', 'OPTIONS')).headers.has('access-control-allow-origin')).toBe(false)
  const refused = await ask('https://shop.example', 'POST')
  expect([refused.status, refused.headers.get('access-control-allow-origin')]).toEqual([401, 'https://shop.example'])
})
