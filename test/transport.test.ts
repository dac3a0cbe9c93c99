import { readFileSync } from 'node:fs'
import {
  buildClientSchema,
  getIntrospectionQuery,
  isInputObjectType,
  isIntrospectionType,
  isSpecifiedScalarType,
} from 'graphql'
import { expect, test } from 'vitest'
import { printedSchema, schema } from '../src/graphql/schema.ts'
import { example } from '../src/server/graphiql.ts'
import { useRunwire } from './support/runwire.ts'

const runwire = useRunwire()
const { api } = runwire

test('schema.graphql is what the code prints; `npm run generate` rewrites it', () => {
  expect(readFileSync(new URL('../schema.graphql', import.meta.url), 'utf8')).toBe(printedSchema())
})

test('every type, field, argument and enum value is described', async () => {
  const served = buildClientSchema((await api.raw(getIntrospectionQuery())).data)
  const types = Object.values(served.getTypeMap()).filter(
    (type) => !isIntrospectionType(type) && !isSpecifiedScalarType(type),
  )
  const partsOf = (type) => [...Object.values(type.getFields?.() ?? {}), ...(type.getValues?.() ?? [])]
  const parts = types.flatMap((type) => [type, ...partsOf(type).flatMap((part) => [part, ...(part.args ?? [])])])
  expect(types.filter(isInputObjectType).length).toBe(
    Object.values(schema.getTypeMap()).filter(isInputObjectType).length,
  )
  expect(parts.filter(({ description }) => !description).map(({ name }) => name)).toEqual([])
})

test.each([undefined, 'wrong'])('the token %j is UNAUTHENTICATED over HTTP and WebSocket', async (token) => {
  const refusal = [{ extensions: { code: 'UNAUTHENTICATED' } }]
  const response = await api.as(token).post({ query: '{ __typename }' })
  expect([response.status, response.headers.get('www-authenticate')]).toEqual([401, 'Bearer'])
  expect((await response.json()).errors).toMatchObject(refusal)
  expect(await api.as(token).subscribe('{ viewer { id } }').ended).toMatchObject(refusal)
  expect(await api.as(token).followSession('ses_any').ended).toMatchObject(refusal)
  expect((await fetch(`${api.url}/metrics`, { headers: { authorization: `Bearer ${token}` } })).status).toBe(401)
})

test('queries and mutations work over the socket too', async () => {
  expect(await api.subscribe('mutation { createAgent(input: {name: "By socket"}) { agent { name } } }').all()).toEqual([
    { agent: { name: 'By socket' } },
  ])
})

test.each([
  ['a body that is no JSON', '{', /JSON/],
  ['no query', {}, /query/],
  ['a syntax error', { query: '{ viewer {' }, /Syntax/],
  ['an unknown field', { query: '{ viewer { nme } }' }, /Did you mean "name"/],
  [
    'a variable of the wrong type',
    { query: 'query ($n: Int) { agents(first: $n) { totalCount } }', variables: { n: 'x' } },
    /\$n/,
  ],
  ['a date with no offset', { query: '{ tasks(updatedSince: "2026-01-01") { totalCount } }' }, /with Z or an offset/],
  ['an unknown operation', { query: 'query A { __typename }', operationName: 'B' }, /operationName/],
  [
    'null for a required argument',
    { query: 'query ($id: ID = "a") { agent(id: $id) { id } }', variables: { id: null } },
    /null/,
  ],
])('%s is BAD_USER_INPUT, with its cause', async (_what, body, message) => {
  expect((await (await api.post(body)).json()).errors).toMatchObject([
    { message: expect.stringMatching(message), extensions: { code: 'BAD_USER_INPUT' } },
  ])
})

test('GET serves a query, and refuses a mutation', async () => {
  const get = (query) =>
    fetch(`${api.url}/graphql?${new URLSearchParams({ query })}`, { headers: { authorization: `Bearer ${api.token}` } })
  expect(await (await get('{ viewer { name } }')).json()).toEqual({ data: { viewer: { name: 'Operator' } } })
  expect((await get('mutation { deleteAgent(id: "a") { deletedId } }')).status).toBe(405)
})

test('health checks need no token', async () => {
  const statuses = await Promise.all(
    ['healthz', 'readyz', 'other'].map(async (path) => (await fetch(`${api.url}/${path}`)).status),
  )
  expect(statuses).toEqual([200, 200, 404])
})

test('metrics count runs, tokens, commits and the queue', async () => {
  const { agentId } = await runwire.agent()
  await api.turn({ agentId })
  await api.updateAgent(agentId, { paused: true })
  await api.createTask({ agentId })
  const figures = { runs_total: 1, 'tokens_total{kind="output"}': 5, 'tasks{status="QUEUED"}': 1, queue_age_seconds: 0 }
  const counts = { first_delta_seconds_count: 1, delta_commit_seconds_count: 1, queue_wait_seconds_count: 1 }
  for (const [name, value] of Object.entries({ ...figures, ...counts }))
    expect([name, await api.metric(`runwire_${name}`)]).toEqual([name, value])
})

test("GraphiQL loads no script from elsewhere, and its example's operations work", async () => {
  const page = await (await fetch(`${api.url}/graphql`, { headers: { accept: 'text/html' } })).text()
  expect(page).toContain(JSON.stringify(example))
  expect(page).not.toMatch(/<(script|link)[^>]{0,80}(src|href)="(https?:)?\/\//)
  const run = async (operationName, variables?) =>
    (await (await api.post({ query: example, operationName, variables })).json()).data
  const [{ id: agentId }] = (await run('Agents')).agents.nodes
  await api.updateAgent(agentId, { model: 'offline/demo' })
  const taskId = (await run('Send', { agentId })).sendMessage.task.id
  const events = await api.subscribe(example.slice(example.indexOf('subscription Watch')), { taskId }).all()
  expect(events.at(-1).task).toMatchObject({ status: 'COMPLETED', result: expect.stringContaining('Assistant') })
})
