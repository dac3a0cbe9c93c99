import { once } from 'node:events'
import { request } from 'node:http'
import { json } from 'node:stream/consumers'
import { getIntrospectionQuery } from 'graphql'
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { createServer } from '../../src/index.ts'
import { limitDefaults } from '../../src/lib/limit.ts'
import { readSettings } from '../../src/server/settings.ts'
import { fillConnections } from '../mcp/support/full-pool.ts'
import { configFile } from '../mcp/support/mcp.ts'
import { recordingLimits } from '../recordings/support.ts'
import { createLocalAgent } from '../runtimes/support/fake-daemon.ts'
import { Api } from '../support/api.ts'
import { readPage } from '../support/docs.ts'
import { camera, shoot, widthsIn } from '../support/images.ts'
import { runwireBin, startServerProcess } from '../support/processes.ts'
import { calling } from '../support/replies.ts'
import { gate, stalling, startStandIn } from '../support/stand-in/stand-in.ts'
import { adminToken, createStore } from '../support/store.ts'
import { createTrigger, post } from '../triggers/support/triggers.ts'
import { bodyOf, requests, seed, times } from './support/requests.ts'
import { openSocket } from './support/socket.ts'

const { limits } = readSettings({})
const api = new Api(undefined, adminToken)
const [store, standIn] = [await createStore(), await startStandIn()]
const env = { ...store.env, ...standIn.env, RUNWIRE_MCP_CONFIG: configFile() }
const server = await startServerProcess(env, ['--max-old-space-size=256', runwireBin, 'serve'])
api.url = server.url
const seeded = await seed(api)

const bystander = { api: new Api(server.url, adminToken), reply: gate(), stream: undefined, words: 0 }
beforeAll(async () => {
  const model = standIn.script((reply) => {
    bystander.reply.open(reply)
    return reply.closed
  })
  const task = await api.send({ agentId: await api.createAgent({ model: model.id }) })
  bystander.stream = bystander.api.followTask(task.id)
})
// Whatever a test did, another client's stream goes on.
afterEach(async () => {
  await api.closeStreams()
  const word = `(${++bystander.words})`
  ;(await bystander.reply.opened).text(word)
  await bystander.stream.untilText(word)
})
afterAll(async () => {
  await bystander.api.closeStreams()
  const { stderr } = await server.kill()
  standIn.close()
  await store.drop()
  if (stderr.includes('"level":"error"') || standIn.faults.length > 0) throw new Error(`${stderr}${standIn.faults}`)
})

function expectRefusal({ errors }, { setting, value }, code = 'LIMIT_EXCEEDED') {
  expect(errors?.[0]).toMatchObject({
    message: expect.stringContaining(`${value} (${setting})`),
    extensions: { code, limit: setting, value },
  })
}

/** Each field of a mutation counts as an operation, so three requests can use up a minute. */
async function useUpMinute(input, limit) {
  const caller = api.as((await api.mutate('createToken', { name: 'Busy', ...input }, 'secret')).secret)
  const query = `mutation { ${'...F '.repeat(limit.value / 300)} } fragment F on Mutation { ${'__typename '.repeat(100)} }`
  for (let third = 0; third < 3; third++) expect(await caller.gql(query)).toBe('Mutation')
  expectRefusal(await caller.raw('{ __typename }'), limit, 'RATE_LIMITED')
}

/** What is stored of a tool's output of this size, and what the model is shown. */
async function toolOutput(size) {
  const name = `output-${size}`
  const skillIds = [await api.createSkill({ name, files: [{ path: 'a.md', content: 'x'.repeat(size) }] })]
  const model = standIn.script((reply) => reply.call('load_skill', { name, path: 'a.md' }))
  const task = await api.turn({ agentId: await api.createAgent({ model: model.id, skillIds, tools: ['load_skill'] }) })
  const { output } = (await api.messages(task.session.id)).find((message) => message.output)
  return { stored: output, shown: JSON.stringify(model.requests[1].messages.at(-1)) }
}
const keptOf = (text) => text.match(/x{100,}/g).join('').length

/** A trigger whose tasks stay queued. */
async function pausedHook() {
  const agentId = await api.createAgent()
  await api.updateAgent(agentId, { paused: true })
  const { url } = await createTrigger(api, agentId)
  return {
    call: (body?) => post(url, body),
    cancel: () => api.gql(`mutation { cancelTasks(agentId: "${agentId}") { __typename } }`),
  }
}

async function expectOneTooMany(limit, mutationOf) {
  const create = (_, n) => api.raw(`mutation { ${mutationOf(n)} { __typename } }`)
  const refused = (await Promise.all(Array.from({ length: limit.value + 1 }, create))).filter(({ errors }) => errors)
  expect(refused).toHaveLength(1)
  expectRefusal(refused[0], limit)
}

const otherCases = {
  ...recordingLimits(api, seeded.agentId, expectRefusal),
  async requestsPerMinute(limit) {
    const { member } = await api.mutate('addMember', { email: 'busy@example.com' }, 'member { id }')
    await useUpMinute({ memberId: member.id }, limit)
  },
  endUserRequestsPerMinute: (limit) => useUpMinute({ endUser: { id: 'ann', agentIds: [seeded.agentId] } }, limit),

  async socketMessageBytes({ setting, value }) {
    const { ask } = await openSocket(api)
    expect(await ask('{ __typename }', { pad: 'x'.repeat(value - 100) })).toEqual({ data: { __typename: 'Query' } })
    expect(await ask('{ __typename }', { pad: 'x'.repeat(value * 20) })).toEqual({
      code: 1009,
      reason: expect.stringContaining(`${value} (${setting})`),
    })
  },

  async socketSubscriptions(limit) {
    const { session } = await api.turn({ agentId: await api.createAgent({ model: standIn.script().id }) })
    const { ask } = await openSocket(api)
    const query = `subscription { sessionEvents(sessionId: "${session.id}") { sequence } }`
    const answers = await Promise.all(Array.from({ length: limit.value * 5 }, () => ask(query)))
    expect(answers.slice(0, limit.value).filter(({ data }) => data)).toHaveLength(limit.value)
    for (const answer of answers.slice(limit.value)) expectRefusal(answer, limit)
  },

  async sessionTasks(limit) {
    const agentId = await api.createAgent({ model: standIn.script(stalling()).id })
    const input = { sessionId: await api.createSession({ agentId }), text: 'Hi', whenBusy: 'ENQUEUE' }
    const send = (count) =>
      api.raw(
        `mutation ($input: SendMessageInput!) { ${times(count, (n) => `a${n}: sendMessage(input: $input) { messageId }`)} }`,
        { input },
      )
    expect((await send(limit.value)).errors).toBeUndefined()
    expectRefusal(await send(limit.value), limit)
  },

  async httpTools(limit) {
    const { id } = (await api.mutate('createWorkspace', { name: 'Tools' }, 'workspace { id }')).workspace
    const fields = `workspaceId: "${id}", description: "A", inputSchema: { type: "object" }, url: "https://limit.invalid/"`
    await expectOneTooMany(limit, (n) => `createHttpTool(input: { ${fields}, name: "t${n}" })`)
  },

  async agentEvalCases(limit) {
    const fields = `agentId: "${await api.createAgent()}", prompt: "A", checks: [{ lacks: "B" }]`
    for (let made = 0; made < limit.value; made += 50)
      await api.gql(
        `mutation { ${times(50, (n) => `a${n}: createEvalCase(input: { ${fields}, name: "${made + n}" }) { __typename }`)} }`,
      )
    expectRefusal(
      await api.raw(`mutation { createEvalCase(input: { ${fields}, name: "More" }) { __typename } }`),
      limit,
    )
  },

  async runningEvals(limit) {
    const model = Object.assign(standIn.script(), { fallback: stalling() })
    const agentId = await api.createAgent({ model: model.id })
    await api.mutate('createEvalCase', { agentId, name: 'A', prompt: 'A', checks: [{ lacks: 'B' }] }, '__typename')
    const { version } = await api.read('agent', agentId, 'version { id }')
    await expectOneTooMany(limit, () => `startEval(input: { agentVersionId: "${version.id}" })`)
  },

  async identityProviders(limit) {
    const fields = `issuer: "a", jwksUrl: "https://limit.invalid/", agentIds: ["${await api.createAgent()}"]`
    await expectOneTooMany(limit, (n) => `createIdentityProvider(input: { ${fields}, audience: "${n}" })`)
  },

  async webhooks(limit) {
    // No task runs in this workspace, so nothing is ever delivered.
    const { id } = (await api.mutate('createWorkspace', { name: 'Hooks' }, 'workspace { id }')).workspace
    const input = `{ workspaceId: "${id}", url: "https://limit.invalid/", topics: [TASK_FAILED] }`
    await expectOneTooMany(limit, () => `createWebhook(input: ${input})`)
  },

  async reportEntries(limit) {
    const { agentId, secret, daemon } = await createLocalAgent(api)
    await api.createTask({ agentId })
    const { runId } = await daemon.claim()
    const report = (count) =>
      api.as(secret).raw('mutation ($input: ReportRunInput!) { reportRun(input: $input) { stop } }', {
        input: { runId, batch: 1, output: Array(count).fill({ textDelta: 'x' }) },
      })
    expectRefusal(await report(limit.value * 5), limit)
    expect(await report(limit.value)).toEqual({ data: { reportRun: { stop: false } } })
  },

  async agentTriggers({ setting, value }) {
    const agentId = await api.createAgent()
    const made = await Promise.allSettled(Array.from({ length: value + 2 }, () => createTrigger(api, agentId)))
    expect(made.flatMap(({ reason }) => reason?.limit ?? [])).toEqual([setting, setting])
  },

  async triggerBodyBytes({ setting, value }) {
    const { call } = await pausedHook()
    expect((await call('x'.repeat(value))).status).toBe(202)
    expect(await call('x'.repeat(value + 1))).toMatchObject({ status: 413, limit: setting, value })
  },

  async triggerTasks({ setting, value }) {
    const { call } = await pausedHook()
    for (let count = 0; count < value; count++) expect((await call()).status).toBe(202)
    expect(await call()).toMatchObject({ status: 429, limit: setting, value })
  },

  async triggerCallsPerMinute({ setting, value }) {
    const { call, cancel } = await pausedHook()
    for (let count = 0; count < value; count++) {
      if (count === limits.triggerTasks.value) await cancel()
      expect((await call()).status).toBe(202)
    }
    expect(await call()).toMatchObject({ status: 429, limit: setting, value })
  },

  async clientTools(limit) {
    const declare = (count) =>
      api.raw('mutation ($input: CreateSessionInput!) { createSession(input: $input) { __typename } }', {
        input: {
          agentId: seeded.agentId,
          clientTools: Array.from({ length: count }, (_, n) => ({
            name: `t${n}`,
            description: 'A',
            inputSchema: { type: 'object' },
          })),
        },
      })
    expect((await declare(limit.value)).errors).toBeUndefined()
    expectRefusal(await declare(limit.value * 5), limit)
  },

  async delegationDepth({ setting, value }) {
    const models = []
    let agentId = seeded.agentId
    for (let depth = value; depth >= 0; depth--) {
      models[depth] = standIn.script(calling(['delegate', { agent: agentId, prompt: 'Pass it on' }]))
      agentId = await api.createAgent({ model: models[depth].id, tools: ['delegate'], writePolicy: 'ALLOW' })
    }
    await api.turn({ agentId })
    expect(JSON.stringify(models[value].requests[1].messages.at(-1))).toContain(`${value} (${setting})`)
  },

  // The command has no tool that returns images.
  async imageBytes({ setting, value }) {
    const own = await createStore()
    onTestFinished(() => own.drop())
    const withCamera = await createServer({ env: { ...env, ...own.env }, tools: [camera], logTo: { write() {} } })
    onTestFinished(() => withCamera.stop())
    const client = new Api(withCamera.url, adminToken)
    const model = standIn.script(shoot([1, 1, value], [2, 1, value + 1]))
    await client.turn({ agentId: await client.createAgent({ model: model.id, tools: ['camera'] }) })
    expect(widthsIn(model.requests[1])).toEqual([1])
    expect(model.requests[1].messages.at(-1).content[0].content[0].text).toContain(`${value} bytes (${setting})`)
  },

  async mcpConnections({ setting, value }) {
    const { open, error } = await fillConnections(api, env.RUNWIRE_MCP_CONFIG, value + 1)
    expect(open).toBe(value)
    expect(error).toContain(`${value} (${setting})`)
  },

  async toolOutputChars({ value }) {
    expect(keptOf((await toolOutput(value)).shown)).toBe(value)
    const { stored, shown } = await toolOutput(value * 5)
    expect(stored).toHaveLength(value * 5)
    expect(keptOf(shown)).toBe(value)
  },

  async toolOutputBytes({ setting, value }) {
    expect((await toolOutput(value)).stored).toHaveLength(value)
    const { stored } = await toolOutput(value * 5)
    expect(keptOf(stored)).toBe(value)
    expect(stored.slice(value)).toContain(`${value} bytes (${setting})`)
  },
}

test('every limit has a case here, and a row with its default in the docs', () => {
  // The tests of HTTP tools, files, memory and fair shares have the cases of these.
  const elsewhere = Object.keys(limitDefaults).filter((name) =>
    /^httpToolCalls$|^file|^userFile|^messageFiles$|^userMemories$|^endUserRuns$/.test(name),
  )
  expect([...Object.keys({ ...requests, ...otherCases }), ...elsewhere].sort()).toEqual(
    Object.keys(limitDefaults).sort(),
  )
  const page = readPage('docs/limits.md')
  const rows = [...page.matchAll(/^\| `(RUNWIRE_MAX_\w+)` +\| ([\d,]+) +\|/gm)]
  expect(Object.fromEntries(rows.map(([, setting, value]) => [setting, Number(value.replaceAll(',', ''))]))).toEqual(
    Object.fromEntries(Object.values(limits).map(({ setting, value }) => [setting, value])),
  )
})

test("the docs' example costs what they say", async () => {
  const page = readPage('docs/limits.md')
  const [, cost, fields] = page.match(/costs ([\d,]+):\n\n```graphql\n\{(.*?)\}\n```/s)
  const fitting = Math.floor(limitDefaults.queryCost / Number(cost.replaceAll(',', '')))
  const repeated = (count) => api.raw(`{ ${times(count, (n) => `a${n}: ${fields}`)} }`)
  expect((await repeated(fitting)).errors).toBeUndefined()
  expectRefusal(await repeated(fitting + 1), limits.queryCost)
})

describe.each(Object.entries(requests))('%s', (name, { within, beyond }) => {
  test.each(Object.entries(within))('accepts %s within it', async (_shape, make) => {
    const { data, errors } = await (await api.post(bodyOf(make, seeded))).json()
    expect(errors).toBeUndefined()
    expect(data).toBeDefined()
  })

  test.each(Object.entries(beyond))('refuses %s', async (_shape, make) => {
    const response = await api.post(bodyOf(make, seeded))
    expectRefusal(await response.json(), limits[name])
    expect(response.status).toBe(name.startsWith('request') ? 413 : 200)
  })
})

test.each(Object.keys(otherCases))('%s holds at its default', (name) => otherCases[name](limits[name]))

test('a chunked body is refused before it ends', async () => {
  const headers = { 'content-type': 'application/json', authorization: `Bearer ${adminToken}` }
  const upload = request(`${api.url}/graphql`, { method: 'POST', headers })
  const chunk = Buffer.alloc(1024 * 1024, ' ')
  for (let sent = 0; sent < 2 * limitDefaults.requestBytes; sent += chunk.length) upload.write(chunk)
  const [response] = await once(upload, 'response')
  expect(response.statusCode).toBe(413)
  expectRefusal(await json(response), limits.requestBytes)
  upload.destroy()
})

const nested = (depth, open = '[', close = ']') => `${open.repeat(depth)}0${close.repeat(depth)}`

test.each([
  ['variables', `{"query":"{ __typename }","variables":{"a":${nested(100_000)}}}`],
  ['a list', { query: `{ tasks(metadata: ${nested(2400)}) { totalCount } }` }],
  ['an object', { query: `{ tasks(metadata: ${nested(1200, '{a:', '}')}) { totalCount } }` }],
  ['a type', { query: `query ($a: ${nested(2400).replace('0', 'Int')}) { tasks(first: $a) { totalCount } }` }],
  ['inline fragments', { query: `{ ${nested(1600, '... {', '}').replace('0', 'none')} }` }],
])('deep nesting in %s is refused as a fault of the request', async (_where, body) => {
  const { errors } = await (await api.post(body)).json()
  expect(['BAD_USER_INPUT', 'LIMIT_EXCEEDED']).toContain(errors[0].extensions.code)
})

test.each([
  ['an enum value', (huge) => ({ text: 'Hi', whenBusy: huge })],
  ['an unknown field', (huge) => ({ text: 'Hi', [huge]: 1 })],
  ['a text beside unknown fields', (huge) => ({ text: huge, ...Array(20).fill(1) })],
])('%s of 30 MB is refused as a fault of the request', async (_what, inputWith) => {
  const sent = api.mutate('sendMessage', inputWith('x'.repeat(30_000_000)), 'messageId')
  await expect(sent).rejects.toMatchObject({ code: 'BAD_USER_INPUT' })
})

test('the standard introspection query passes, with every option', async () => {
  const options = { specifiedByUrl: true, directiveIsRepeatable: true, inputValueDeprecation: true, oneOf: true }
  const { types } = await api.gql(getIntrospectionQuery({ ...options, schemaDescription: true }))
  expect(types.map(({ name }) => name)).toContain('Session')
})
