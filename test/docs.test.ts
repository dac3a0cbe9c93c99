import { execFile } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { expect, onTestFinished, test } from 'vitest'
import { settingNames } from '../src/server/settings.ts'
import { Api } from './support/api.ts'
import { asModule, examplesIn, readPage } from './support/docs.ts'
import { runCommand, runwireBin, startProcess, startServerProcess } from './support/processes.ts'
import { useRunwire } from './support/runwire.ts'
import { adminToken, createStore, scratchDir } from './support/store.ts'

const runwire = useRunwire({ env: { RUNWIRE_MODEL: 'offline/demo' } })
const { api } = runwire

const root = new URL('../', import.meta.url)
const pages = ['README.md', ...readdirSync(new URL('docs', root)).map((name) => `docs/${name}`)].filter((path) =>
  path.endsWith('.md'),
)
const inClone = { cwd: fileURLToPath(root) }
const [declaration, clientResult] = examplesIn('docs/tools.md', 'graphql')
const approval = examplesIn('docs/approvals.md', 'graphql').at(-1)
const clientEnv = () => ({ RUNWIRE_URL: api.url, RUNWIRE_TOKEN: api.token })

test.each([
  'conversations',
  'agent-versions',
  'streams',
  'tools',
  'skills',
  'mcp',
  'context',
  'knowledge',
  'memory',
  'http-tools',
  'approvals',
  'end-users',
  'fair-shares',
  'access',
])('the GraphQL examples of docs/%s.md run', async (name) => {
  const agentId = await api.createAgent()
  const { id: workspaceId } = await api.gql('{ workspace { id } }')
  await api.createSession({ agentId, endUserId: 'customer-17' })
  for (const example of examplesIn(`docs/${name}.md`, 'graphql').filter((block) => !block.includes('$toolUseId'))) {
    const { id: taskId, session } = await api.turn({ agentId })
    const results = await api.subscribe(example, { workspaceId, agentId, taskId, sessionId: session.id }).all()
    expect(results.filter((result) => result && !result.errors).length).toBe(Math.max(results.length, 1))
  }
})

test("the README's commands and its program get an answer", async () => {
  const [, chat, , curl] = examplesIn('README.md', 'sh')
  const run = async (script) =>
    (await promisify(execFile)('bash', ['-ec', script], { env: { ...process.env, ...clientEnv() } })).stdout
  expect(await run(chat.replace('npx runwire', `"${process.execPath}" "${runwireBin}"`))).toMatch(
    /not a language model.*Assistant/s,
  )
  expect(await run(curl.replace(/^export .*/, ''))).toContain('"name":"Assistant"')
  const program = await startProcess(asModule(examplesIn('README.md', 'js')[0]), clientEnv(), inClone).exited
  expect(program).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^This is offline\/demo.*You wrote: "Hello"/s),
  })
})

test('the program of docs/files.md prints a citation', async () => {
  const env = { ...clientEnv(), AGENT_ID: await api.createAgent({ tools: [] }) }
  const { stdout } = await startProcess(asModule(examplesIn('docs/files.md', 'js')[0]), env, inClone).exited
  expect(stdout).toBe('terms.txt null Refunds take thirty days.\n')
})

test('the command of docs/plain-streams.md prints a session', async () => {
  const { session } = await api.turn({ agentId: await api.createAgent() })
  const [command] = examplesIn('docs/plain-streams.md', 'sh')
  const curl = startProcess(['-c', `exec ${command}`], { ...clientEnv(), SESSION_ID: session.id }, { program: 'bash' })
  onTestFinished(() => curl.kill())
  expect((await curl.printed(/^data: (.*"TaskFinished".*)\n/m))[1]).toContain('"status":"COMPLETED"')
})

test('the program of docs/streams.md follows a task through a restart', async () => {
  const { agentId } = await runwire.agent([(reply) => reply.text('Void') ?? reply.closed, 'Whole'])
  const task = await api.send({ agentId })
  const program = startProcess(
    asModule(examplesIn('docs/streams.md', 'js')[0]),
    { ...clientEnv(), TASK_ID: task.id },
    inClone,
  )
  await program.printed(/Void/)
  await runwire.restart({ PORT: new URL(api.url).port })
  const { stdout } = await program.exited
  expect([...stdout.matchAll(/sequence: (\d+)/g)].map(([, sequence]) => Number(sequence))).toEqual([
    1, 2, 3, 4, 5, 6, 7, 8, 9,
  ])
})

test('the server of docs/tools.md runs its tool once that is approved', async () => {
  const store = await createStore()
  const server = await startServerProcess(store.env, asModule(examplesIn('docs/tools.md', 'js')[0]), inClone)
  onTestFinished(() => server.kill().then(store.drop))
  const own = new Api(server.url, adminToken)
  const agentId = await own.createAgent({ tools: ['refund_order'] })
  const env = { RUNWIRE_URL: server.url, RUNWIRE_TOKEN: adminToken }
  const { code, stderr } = await runCommand(['chat', '--agent', agentId, 'refund_order {"orderId": "17"}'], env)
  expect(code).toBe(2)
  await own.gql(approval, { toolUseId: stderr.match(/msg_\w+/)[0] })
  const [{ id }] = (await own.read('agent', agentId, 'tasks { nodes { id } }')).tasks.nodes
  expect((await own.settled(id)).result).toContain('refunded: 17')
  expect((await server.kill('SIGTERM')).code).toBe(0)
})

test('the client tool of docs/tools.md is called and answered', async () => {
  const { session } = await api.gql(declaration, { agentId: await api.createAgent() })
  const { id } = await api.turn({ sessionId: session.id, text: 'read_cart' })
  const [call] = (await api.read('task', id, 'pendingToolUses { id }')).pendingToolUses
  await api.gql(clientResult, { toolUseId: call.id })
  expect((await api.settled(id)).result).toContain('2 mugs')
})

test.each([
  [
    'knowledge',
    'docs/guides/setup.md',
    '{ knowledgeDocs(keyPrefix: "manual/") { nodes { key } } }',
    'manual/guides/setup',
  ],
  ['skills', '.claude/skills/brewing/SKILL.md', '{ skills { nodes { name } } }', 'brewing'],
])('the command of docs/%s.md loads a folder', async (page, path, query, loaded) => {
  const cwd = scratchDir()
  mkdirSync(dirname(join(cwd, path)), { recursive: true })
  writeFileSync(join(cwd, path), 'Steep.')
  const [, , ...args] = examplesIn(`docs/${page}.md`, 'sh')[0].trim().split(' ')
  expect((await startProcess([runwireBin, ...args], clientEnv(), { cwd }).exited).code).toBe(0)
  expect(JSON.stringify(await api.gql(query))).toContain(`"${loaded}"`)
})

test('every setting is documented, and every link leads somewhere', () => {
  const all = pages.map(readPage).join('\n')
  expect(settingNames.filter((name) => !all.includes(`\`${name}\``))).toEqual([])
  const links = pages.flatMap((page) =>
    [...readPage(page).matchAll(/\]\((?!http|#)([^)#]+)/g)].map(([, link]) => new URL(link, new URL(page, root))),
  )
  expect(links.filter((link) => !existsSync(link)).map(String)).toEqual([])
})
