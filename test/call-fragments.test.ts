import { expect, test } from 'vitest'
import { tool } from './support/runwire.ts'
import { useProviders } from './support/stand-in/use-providers.ts'

const runwire = useProviders({ tools: [tool('echo', ({ n }) => `got ${n}`, { readOnly: true })] })
const { api } = runwire

const piece = (index, id, name, json) => ({ index, id, function: { name, arguments: json } })
const each = (piecesOf) => [1, 2, 3].flatMap(piecesOf)
const none = undefined

test.each([
  ['all at index 0, with ids', each((n) => piece(0, `id${n}`, 'echo', `{"n":${n}}`))],
  ['all at index 0, without ids', each((n) => piece(0, none, 'echo', `{"n":${n}}`))],
  ['all at index 0, with one id', each((n) => piece(0, 'same', 'echo', `{"n":${n}}`))],
  [
    'at their own indexes, with one id',
    each((n) => [piece(n, 'same', 'echo', '{"n"'), piece(n, 'same', none, `:${n}}`)]),
  ],
  ['at index 0 in pieces, without ids', each((n) => [piece(0, none, 'echo', ''), piece(0, none, none, `{"n":${n}}`)])],
  [
    'with blank ids and names on continuations',
    each((n) => [piece(n, `id${n}`, 'echo', '{"n"'), piece(n, '', '', `:${n}}`)]),
  ],
  [
    'with the id and name on every piece',
    each((n) => ['{"n"', `:${n}}`, ''].map((json) => piece(n, `id${n}`, 'echo', json))),
  ],
  ['with no index', each((n) => [piece(none, `id${n}`, 'echo', '{"n"'), piece(none, none, none, `:${n}}`)])],
  ['interleaved', [...each((n) => piece(n, `id${n}`, 'echo', '{"n"')), ...each((n) => piece(n, none, none, `:${n}}`))]],
  ['with objects for arguments', each((n) => piece(n, `id${n}`, 'echo', { n }))],
])('three calls %s each run once, though the finish reason is stop', async (_how, pieces) => {
  const stream = (reply) => {
    for (const one of pieces) reply.delta({ tool_calls: [one] })
  }
  const { agentId, model } = await runwire.agentOn('openai', [stream], { tools: ['echo'] })
  expect(await api.turn({ agentId })).toMatchObject({ status: 'COMPLETED', result: 'ok' })
  const results = model.requests[1].messages.filter(({ role }) => role === 'tool')
  expect(results.map(({ content }) => content)).toEqual(['got 1', 'got 2', 'got 3'])
  expect(new Set(results.map((result) => result.tool_call_id)).size).toBe(3)
})
