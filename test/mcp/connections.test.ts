import { rmSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { createServer } from '../../src/index.ts'
import { Api } from '../support/api.ts'
import { calling } from '../support/replies.ts'
import { onPostgres } from '../support/store.ts'
import { configFile, place, useMcp } from './support/mcp.ts'

const mcp = useMcp({ RUNWIRE_MAX_MCP_CONNECTIONS: '2' })
const { api, runwire } = mcp
const openCount = () => api.metric('runwire_mcp_connections')
const isConnected = async (session) => (await session.status())[0]?.connected

test('only a server whose tools the agent could be granted is started, and once for a session', async () => {
  await mcp.configure({ one: mcp.unruly(), two: mcp.unruly('odd') })
  await (await mcp.session({}, { tools: ['list_*', 'mcp__on', 'mcp__other__*'] })).turn()
  expect(mcp.journal('start')).toEqual([])
  const session = await mcp.session({}, { tools: ['mcp__on*'] })
  await session.turn(['mcp__one__search'])
  await session.turn(['mcp__one__search'])
  expect(mcp.journal('start')).toMatchObject([{ mode: 'plain' }])
  expect(await openCount()).toBe(1)
})

test('at the limit, the connection that has been idle longest gives way, and one in use does not', async () => {
  await mcp.configure({ bad: mcp.unruly(), hasty: { ...mcp.unruly(), timeout: 1000 } })
  const sessionOn = (server) => mcp.session({}, { tools: [`mcp__${server}__*`] })
  const [first, second, third] = [await sessionOn('bad'), await sessionOn('hasty'), await sessionOn('bad')]
  for (const session of [first, second, first, third]) await session.turn()
  await expect.poll(() => Promise.all([first, second, third].map(isConnected))).toEqual([true, false, true])
  expect(mcp.running()).toHaveLength(2)

  const tasks = [await first.send(['mcp__bad__stall']), await third.send(['mcp__bad__stall'])]
  await expect.poll(() => mcp.journal('tools/call')).toHaveLength(2)
  await second.turn()
  expect(second.offered()).toEqual([])
  await expect.poll(second.status).toMatchObject([{ error: expect.stringContaining('RUNWIRE_MAX_MCP_CONNECTIONS') }])
  for (const { id } of tasks) await api.cancel(id)
})

test('a reload replaces a changed server once its call has ended, and leaves the others alone', async () => {
  const kept = mcp.unruly('circular')
  await mcp.configure({ kept, changed: mcp.unruly() })
  const session = await mcp.session()
  const task = await session.send(['mcp__changed__crawl'])
  await expect.poll(() => mcp.journal('tools/call')).toHaveLength(1)
  await mcp.reconfigure({ kept, changed: mcp.unruly('plain', { LABEL: 'new ' }) })
  await api.settled(task.id)
  await session.turn(['mcp__changed__search'])
  expect(await session.results()).toEqual(['arrived', 'new plain: search'])
  expect(mcp.journal('start').filter(({ mode }) => mode === 'circular')).toHaveLength(1)
  await expect.poll(mcp.running).toHaveLength(2)
})

test('a server behind a wrapper, deaf to its input closing and to SIGTERM, outlives neither its session nor the node', async () => {
  const { command, args, env } = mcp.unruly('stubborn')
  await mcp.configure({ bad: { command: 'sh', args: ['-c', '"$@"; true', 'sh', command, ...args], env } })
  const [deleted, other] = [await mcp.session(), await mcp.session()]
  await deleted.turn(['mcp__bad__search'])
  const task = await other.send(['mcp__bad__stall'])
  await expect.poll(() => mcp.journal('tools/call')).toHaveLength(2)
  await api.cancel(task.id)
  await other.turn(['mcp__bad__search'])
  expect(mcp.running()).toHaveLength(2)
  await api.remove('deleteSession', deleted.id)
  await expect.poll(mcp.running).toHaveLength(1)
  expect(await runwire.restart({ RUNWIRE_MCP_IDLE_SECONDS: '1' }, async () => mcp.running())).toEqual([])
  expect(await isConnected(other)).toBe(false)
})

test("a waiting task's connection closes when idle, and opens again for the approved call", async () => {
  await mcp.configure({ bad: mcp.unruly() })
  const session = await mcp.session({}, { writePolicy: 'ASK' })
  const task = await session.send(['mcp__bad__leak'])
  const { pendingToolUses } = await api.settled(task.id, 'pendingToolUses { id }')
  await expect.poll(openCount).toBe(0)
  expect(mcp.running()).toEqual([])
  await api.decide(pendingToolUses[0].id, true)
  await api.settled(task.id)
  expect(await session.results()).toEqual(['plain: leak'])
})

test.runIf(onPostgres)(
  'nodes share the config, the tools and the status, and a deletion reaches the worker',
  async () => {
    await mcp.configure({})
    await runwire.restart()
    const label = { LABEL: place('session.LABEL:-default ') }
    const path = configFile({ bad: mcp.unruly('plain', label) })
    const env = { ...runwire.store.env, RUNWIRE_ROLE: 'api', RUNWIRE_LOG_LEVEL: 'error', RUNWIRE_MCP_CONFIG: path }
    const front = await createServer({ env })
    onTestFinished(front.stop)
    const other = new Api(front.url, api.token)
    await mcp.reload(other)
    rmSync(path)
    expect((await mcp.status()).configured).toEqual(['bad'])

    const { agentId } = await runwire.agent([calling(['mcp__bad__search'])], { tools: ['*'] })
    const { session } = await other.turn({ agentId })
    expect(await other.messages(session.id)).toContainEqual(
      expect.objectContaining({ output: 'default plain: search' }),
    )
    await expect
      .poll(async () => (await other.gql('{ mcpStatus { connections { sessionId connected } } }')).connections)
      .toContainEqual({ sessionId: session.id, connected: true })
    expect(await other.gql('{ tools { name } }')).toContainEqual({ name: 'mcp__bad__search' })
    expect(mcp.journal('start')).toHaveLength(1)
    await other.remove('deleteSession', session.id)
    await expect.poll(mcp.running).toEqual([])
  },
)

test.runIf(onPostgres)('a node that got no signal opens its next connection from the new config', async () => {
  const { sql } = runwire.store
  await mcp.configure({ bad: mcp.unruly('plain', { LABEL: 'new ' }) })
  const [{ sealed_servers: newer }] = await sql('select sealed_servers from mcp_config')
  expect(Buffer.from(newer, 'base64').toString()).not.toContain('LABEL')
  await mcp.configure({ bad: mcp.unruly() })
  await sql('update mcp_config set version = version + 1, sealed_servers = $1', [newer])
  expect(await (await mcp.session()).turn(['mcp__bad__search'])).toEqual(['new plain: search'])
})

test.runIf(onPostgres)('a connection that its node no longer renews is not reported as open', async () => {
  await mcp.configure({ bad: mcp.unruly() })
  const session = await mcp.session()
  await session.turn()
  await expect.poll(() => isConnected(session)).toBe(true)
  await runwire.store.sql("update mcp_connections set node_id = 'killed', open_until = now() where session_id = $1", [
    session.id,
  ])
  expect(await isConnected(session)).toBe(false)
})

test.runIf(onPostgres)('a node that missed a deletion closes those connections once it has caught up', async () => {
  const { sql } = runwire.store
  await mcp.configure({ bad: mcp.unruly() })
  const [deleted, kept] = [await mcp.session(), await mcp.session()]
  for (const session of [deleted, kept]) await session.turn()
  const [, keptPid] = mcp.running()
  await sql('delete from sessions where id = $1', [deleted.id])
  await sql(`select pg_terminate_backend(pid) from pg_stat_activity
    where datname = current_database() and application_name = 'runwire listener'`)
  await expect.poll(mcp.running).toEqual([keptPid])
})
