import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { fileURLToPath } from 'node:url'
import { getRequestListener } from '@hono/node-server'
import { expect, onTestFinished, test } from 'vitest'
import { startProcess } from '../support/processes.ts'
import { scratchDir } from '../support/store.ts'
import { useMcp } from './support/mcp.ts'
import { modernHandler } from './support/modern-server.js'
import { complete } from './support/protected-server.ts'

const mcp = useMcp({
  RUNWIRE_MAX_MCP_CONNECTIONS: '10',
  RUNWIRE_MCP_CONNECT_SECONDS: '5',
  RUNWIRE_ALLOWED_HOSTS: 'localhost',
})
const { api } = mcp
const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url))

async function serve(listener) {
  const server = createServer(listener)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.closeAllConnections() ?? void server.close())
  return `http://127.0.0.1:${server.address().port}/mcp`
}

const modernListener = () => getRequestListener(modernHandler().fetch, { overrideGlobalObjects: false })

const missingIn = async ({ id }) =>
  (await api.read('session', id, 'tasks { nodes { missingServers { server reason } } }')).tasks.nodes[0].missingServers

test.each([
  ['HTTP', async () => ({ url: await serve(modernListener()) })],
  ['stdio', () => ({ command: process.execPath, args: [pathOf('support/modern-server.js'), 'stdio'] })],
])('a server of the 2026 revision alone is used over %s, with its instructions', async (_how, define) => {
  const definition = await define()
  await mcp.configure({ plain: definition, told: { ...definition, sendUser: true } })
  const session = await mcp.session()
  const results = await session.turn(['mcp__plain__meta', { region: 'eu' }], ['mcp__told__meta'])
  const calls = (await api.messages(session.id)).filter(({ toolName }) => toolName)
  expect(results.map((result) => JSON.parse(result))).toEqual([
    { toolUseId: calls[0].id },
    { toolUseId: calls[1].id, user: { id: (await api.gql('{ viewer { id } }')).id, endUserId: null, groups: [] } },
  ])
  expect(JSON.stringify(session.model.requests[0].system)).toMatch(/mcp__plain__\*.*Always name the region\./)
})

test('a server that answers 401 is reported as refusing the credentials', async () => {
  await mcp.configure({ locked: { url: await serve((_request, response) => response.writeHead(401).end()) } })
  const session = await mcp.session()
  await session.turn()
  expect(await missingIn(session)).toEqual([{ server: 'locked', reason: 'REFUSED' }])
  await expect
    .poll(session.status)
    .toMatchObject([{ error: expect.stringMatching(/refused the credentials.*401.*"oauth"/) }])
})

test('a server that hangs costs its own users one wait, and nobody else anything, and is used again once it answers', async () => {
  const healthy = modernListener()
  let [isHung, hanging] = [true, 0]
  const sick = await serve((request, response) => (isHung ? hanging++ : healthy(request, response)))
  await mcp.configure({ sick: { url: sick }, well: { url: await serve(healthy) } })
  const sessionOn = (server) => mcp.session({}, { tools: [`mcp__${server}__*`] })
  const [other, later, ...crowd] = await Promise.all(['well', ...Array(13).fill('sick')].map(sessionOn))
  const turns = Promise.all(crowd.map((session) => session.turn()))
  await expect.poll(() => hanging).toBe(2)
  await other.turn()
  expect([other.offered(), await missingIn(other)]).toEqual([['mcp__well__meta'], []])
  await turns
  expect(await Promise.all(crowd.map(missingIn))).toEqual(crowd.map(() => [{ server: 'sick', reason: 'FAILING' }]))

  await later.turn()
  expect(hanging).toBeLessThanOrEqual(4)
  isHung = false
  await expect.poll(() => later.turn().then(later.offered), { interval: 500 }).toEqual(['mcp__sick__meta'])
})

test('a server whose calls hang leaves connections for the others', async () => {
  const healthy = modernListener()
  let hanging = 0
  const stuck = await serve((request, response) =>
    request.headers['mcp-method'] === 'tools/call' ? hanging++ : healthy(request, response),
  )
  await mcp.configure({ stuck: { url: stuck }, well: { url: await serve(healthy) } })
  const crowd = await Promise.all(Array.from({ length: 11 }, () => mcp.session({}, { tools: ['mcp__stuck__*'] })))
  const tasks = await Promise.all(crowd.map((session) => session.send(['mcp__stuck__meta'])))
  await expect.poll(() => hanging).toBe(8)
  const other = await mcp.session({}, { tools: ['mcp__well__*'] })
  expect(await other.turn(['mcp__well__meta'])).toEqual([expect.stringContaining('toolUseId')])
  for (const { id } of tasks) await api.cancel(id)
})

/** Runwire asks its users nothing on a server's behalf, and has no grants but those of consent. */
const notApplicable = [
  'elicitation-sep1034-client-defaults',
  'auth/client-credentials-jwt',
  'auth/client-credentials-basic',
  'auth/cross-app-access-complete-flow',
]

/** What a user would do with the scenario's server: consent when asked to, up to three times, and call its tool. */
async function playScenario({ url, scenario, context }) {
  const oauthClient =
    scenario === 'auth/basic-cimd'
      ? { id: 'https://conformance-test.local/client-metadata.json' }
      : { id: context.client_id, secret: context.client_secret }
  await mcp.configure({ tested: { url, ...(scenario.startsWith('auth/') && { oauth: 'user', oauthClient }) } })
  for (let tries = 0; tries < 3; tries++) {
    if (scenario.startsWith('auth/')) {
      if ((await api.gql('{ mcpAuthorizations { authorized } }'))[0].authorized) return
      const consent = await api.gql(
        `mutation { authorizeMcpServer(server: "tested", returnUrl: "${api.url}") { url } }`,
      )
      const next = async (address) => (await fetch(address, { redirect: 'manual' })).headers.get('location')
      await complete(api, new URL(await next(await next(consent.url))).searchParams.get('code'))
    }
    const session = await mcp.session()
    await session.turn()
    for (const name of session.offered()) await session.turn([name, { a: 1, b: 2 }])
    if (!scenario.startsWith('auth/')) return
  }
}

test("the official conformance suite's client scenarios pass", async ({ skip }) => {
  skip(Number.parseInt(process.versions.node, 10) < 22, 'The conformance suite needs Node 22 or later.')
  let played = Promise.resolve()
  const driver = await serve(async (request, response) => {
    const asked = await json(request)
    const playing = played.then(() => notApplicable.includes(asked.scenario) || playScenario(asked))
    // A scenario's server does not end while a connection to it is open.
    played = playing
      .finally(() => mcp.configure({}))
      .then(
        () => response.end(),
        (error) => response.writeHead(500).end(error.message),
      )
  })
  const folder = scratchDir()
  writeFileSync(join(folder, 'expected.yml'), JSON.stringify({ client: notApplicable }))
  const command = `${process.execPath} ${pathOf('support/conformance-client.js')} ${driver}`
  const suite = pathOf('../../node_modules/@modelcontextprotocol/conformance/dist/index.js')
  const args = [
    'client',
    '--command',
    command,
    '--suite',
    'all',
    '--timeout',
    '150000',
    '--expected-failures',
    'expected.yml',
  ]
  const { code, stdout, stderr } = await startProcess([suite, ...args], {}, { cwd: folder }).exited
  expect(code, stdout + stderr).toBe(0)
  expect(stdout).toContain('auth/scope-step-up')
})
