import { writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { examplesIn } from '../support/docs.ts'
import { place, useMcp } from './support/mcp.ts'

const mcp = useMcp({ NODE_BINARY: process.execPath })
const { api, runwire } = mcp
const listed = async (workspaceId?) =>
  (
    await api.gql('query ($workspaceId: ID) { tools(workspaceId: $workspaceId) { name readOnly } }', { workspaceId })
  ).filter(({ name }) => name.startsWith('mcp__'))

test.each([
  [{ a: {} }, 'mcpServers.a.command must be a string'],
  [{ a: null }, 'mcpServers.a must be an object'],
  [{ a: { type: 'ws', url: 'http://127.0.0.1' } }, 'mcpServers.a.type must be stdio, http or sse'],
  [{ a: { command: 'x', timeout: 60 } }, 'mcpServers.a.timeout must be a number of milliseconds'],
  [{ a__b: { command: 'x' } }, 'The name of mcpServers.a__b must be'],
  [{ a: { command: 'x', env: { K: place('UNSET') } } }, 'mcpServers.a.env.K needs the variable UNSET'],
  [{ a: { command: 'x', args: [place('session.A')] } }, /mcpServers.a.args.0 holds .* only in the values of env/],
  [{ a: { url: `http://${place('session.A')}` } }, /mcpServers.a.url holds .* only in the values of env/],
  [{ a: { url: 'http://me:PRIVATE@127.0.0.1' } }, 'mcpServers.a.url must be an http or https URL'],
  [{ a: { url: 'http://127.0.0.1', headers: { K: 'PRIVATE\nx' } } }, 'mcpServers.a.headers.K holds a character'],
  [[], 'It must hold an object "mcpServers"'],
])('the servers %j are refused, and the old ones stay', async (servers, message) => {
  await mcp.configure({ old: mcp.unruly() })
  const error = await mcp.reconfigure(servers).catch((thrown) => thrown)
  expect(error.code).toBe('CONFLICT')
  expect(error.message).toMatch(message)
  expect(error.message).not.toContain('PRIVATE')
  expect((await mcp.status()).configured).toEqual(['old'])
})

test('a file is read as editors and other programs save it', async () => {
  const mcpServers = {
    mine: { ...mcp.unruly('plain', { LABEL: 7 }), command: place('NODE_BINARY'), autoApprove: [] },
    off: { command: place('UNSET'), disabled: true },
  }
  writeFileSync(mcp.path, `\uFEFF${JSON.stringify({ theme: 'dark', mcpServers }, null, 2).replaceAll('\n', '\r\n')}`)
  expect(await mcp.reload()).toEqual({ servers: ['mine'] })
  expect(await (await mcp.session()).turn(['mcp__mine__search'])).toEqual(['7plain: search'])
  expect((await api.gql('{ auditLog { nodes { action details } } }')).nodes).toContainEqual({
    action: 'reloadMcp',
    details: { servers: ['mine'] },
  })
})

test("the manual's example is accepted", async () => {
  const [example] = examplesIn('docs/mcp.md', 'json')
  writeFileSync(mcp.path, example)
  const reloaded = await mcp.reload()
  await mcp.configure({})
  expect(reloaded).toEqual({ servers: ['files', 'github'] })
})

test('a server is offered to its workspaces, and listed before any task with one start', async () => {
  const { id } = (await api.mutate('createWorkspace', { name: 'Other' }, 'workspace { id }')).workspace
  const server = mcp.unruly('circular')
  await mcp.configure({
    first: server,
    all: { ...server, workspaces: '*' },
    other: { ...server, workspaces: [id] },
    personal: mcp.unruly('circular', { TOKEN: place('session.TOKEN') }),
  })
  const toolsOf = (...servers) =>
    servers.flatMap((name) => ['t0', 't1'].map((tool) => ({ name: `mcp__${name}__${tool}`, readOnly: true })))
  expect(await Promise.all([listed(), listed()])).toEqual([toolsOf('all', 'first'), toolsOf('all', 'first')])
  expect(await listed(id)).toEqual(toolsOf('all', 'other'))
  expect(await listed()).toEqual(toolsOf('all', 'first'))
  expect(mcp.journal('start')).toHaveLength(3)
  await expect.poll(mcp.running).toEqual([])

  const session = await mcp.session({ TOKEN: 'token-of-the-user' }, { workspaceId: id })
  await session.turn()
  expect(session.offered()).toEqual(toolsOf('all', 'other').map(({ name }) => name))
})

test('a bad file stops the start, and its text is not quoted', async () => {
  writeFileSync(mcp.path, '{\n"mcpServers": {"PRIVATE": 1,}\n}')
  await expect(runwire.restart()).rejects.toMatchObject({
    name: 'SetupError',
    message: `RUNWIRE_MCP_CONFIG (${mcp.path}): It is not JSON in UTF-8, without comments or trailing commas (line 2).`,
  })
})
