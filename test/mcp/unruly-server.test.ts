import { expect, test, vi } from 'vitest'
import { place, useMcp } from './support/mcp.ts'

const mcp = useMcp()
const { api, runwire } = mcp
const callsOf = (name) => mcp.journal('tools/call').filter((entry) => entry.name === name)
const logged = (message) => runwire.logs.filter(({ msg }) => msg.includes(message))

test('names are legal, unique and the same after a restart, and reach the right tool', async () => {
  await mcp.configure({ one: mcp.unruly(), two: mcp.unruly('odd') })
  const session = await mcp.session({}, { tools: ['mcp__*__search', 'mcp__two__a*', 'mcp__two__x*'] })
  await session.turn()
  const names = session.offered()
  await runwire.restart()
  const results = await session.turn(...names.map((name) => [name]))
  expect(session.offered()).toEqual(names)
  expect(names).toEqual(expect.arrayContaining(['mcp__one__search', 'mcp__two__search', 'mcp__two__a_b']))
  const odd = ['a.b', 'a/b', 'a_b', 'search', `${'x'.repeat(79)}1`, `${'x'.repeat(79)}2`]
  expect(results.toSorted()).toEqual([...odd.map((name) => `odd: ${name}`), 'plain: search'])
})

test("odd schemas are mended or left out, and arguments are checked against the server's own", async () => {
  await mcp.configure({ odd: mcp.unruly('odd') })
  const session = await mcp.session()
  expect(
    await session.turn(
      ['mcp__odd__either', { url: 'a' }],
      ['mcp__odd__either', {}],
      ['mcp__odd__pair', { at: [1, 'a'] }],
      ['mcp__odd__pair', { at: ['a', 1] }],
      ['mcp__odd__coded', { pattern: 'a-b.c', word: 'é' }],
      ['mcp__odd__coded', { pattern: 'a b' }],
    ),
  ).toEqual([
    'odd: either',
    { error: expect.stringContaining("must have required property 'id'") },
    'odd: pair',
    { error: expect.stringContaining('input/at/0 must be number') },
    'odd: coded',
    { error: expect.stringContaining('input/pattern must match') },
  ])
  const offered = (name) => session.model.requests[0].tools.find((tool) => tool.name === `mcp__odd__${name}`)
  expect(offered('either').input_schema).toEqual({ type: 'object', properties: { id: {}, url: {} } })
  expect(offered('coded').input_schema.properties).toEqual({
    default: { type: 'array', items: {} },
    pattern: {},
    word: {},
  })
  expect(offered('bare').description).toMatch(/^\uFFFD{2}.{3998}$/)
  expect(logged('left out').map(({ tool }) => tool)).toEqual(['search', 'text', 'invalid', ''])
  const unusable = () => api.gql('{ unusableTools { name reason } }')
  await expect
    .poll(unusable)
    .toContainEqual({ name: 'mcp__odd__text', reason: 'Its inputSchema is not of type "object".' })
  expect(await api.gql('{ tools { name } }')).not.toContainEqual({ name: 'mcp__odd__text' })
})

test('a long number reaches the approver and the server whole, and so does one in the result', async () => {
  await mcp.configure({ odd: mcp.unruly('odd') })
  const session = await mcp.session({}, { writePolicy: 'ASK' })
  const { id } = await session.send(['mcp__odd__spaced', '{"a_b": 7300000000000000123}'])
  const [call] = (await api.settled(id, 'status pendingToolUses { id input }')).pendingToolUses
  expect(call.input).toEqual({ 'a b': '7300000000000000123' })
  await api.mutate('decideToolUse', { toolUseId: call.id, approved: true }, '__typename')
  await expect.poll(session.results).toEqual(['{"heard":{"a b":"7300000000000000123"}}'])
})

test('a list without end is cut, and a changed list is read again', async () => {
  await mcp.configure({ endless: mcp.unruly('endless'), circular: mcp.unruly('circular'), plain: mcp.unruly() })
  const session = await mcp.session()
  expect(await session.turn(['mcp__plain__grow'], ['mcp__plain__grown'])).toEqual(['grew', 'plain: grown'])
  const countOf = (server) => session.offered().filter((name) => name.startsWith(`mcp__${server}__`)).length
  expect([countOf('endless'), countOf('circular')]).toEqual([50, 2])
})

test('garbage and huge output cost at most the call', async () => {
  await mcp.configure({ bad: mcp.unruly() })
  const session = await mcp.session()
  const [garbage, huge, after, big] = await session.turn(
    ...['garbage', 'huge', 'search', 'big'].map((name) => [`mcp__bad__${name}`]),
  )
  expect([garbage, huge, after]).toEqual([
    'after\uFFFDgarbage',
    { error: 'No result: its result was too large.' },
    'plain: search',
  ])
  expect(big).toMatch(/^x{1000}/)
  expect(big.length).toBeLessThan(1_100_000)
})

test("a server that dies is started again, its writing call is not repeated, and no value of the session's is told", async () => {
  const TOKEN = 'tok/en+of the session'
  await mcp.configure({ bad: mcp.unruly('plain', { TOKEN: place('session.TOKEN') }) })
  const session = await mcp.session({ TOKEN })
  expect(await session.turn(...['die', 'mixed', 'refuse', 'fail'].map((name) => [`mcp__bad__${name}`]))).toEqual([
    { error: expect.stringMatching(/^Outcome unknown: the connection to its server was lost/) },
    'Two rows.\n[Audio was left out.]\n[Content of an unknown kind was left out.]\n{"rows":2,"by":"[hidden]"}',
    { error: 'MCP error -32000: Bad token [hidden]' },
    { error: 'No access for [hidden]' },
  ])
  expect([callsOf('die').length, mcp.journal('start').length]).toEqual([1, 2])
  expect(logged('server failed')).toMatchObject([
    { reason: 'Its process ended with code 3. It printed: Fatal, with [hidden]' },
  ])
  const listed = () => api.gql('{ tools { description inputSchema } }').then(JSON.stringify)
  await expect.poll(listed).toContain('Described to each session.')
  expect(JSON.stringify(session.model.requests[0].tools)).toContain('Uses [hidden].')
  expect(await listed()).not.toContain('Uses')
  const told = [await listed(), session.model.requests, await api.storedEvents(session.id), runwire.logs]
  expect(JSON.stringify(told)).not.toContain(TOKEN)
})

test('a silent call times out and is cancelled, while one that reports progress goes on', async () => {
  await mcp.configure({ bad: { ...mcp.unruly(), timeout: 2000 } })
  const sessions = [await mcp.session(), await mcp.session()]
  expect(await Promise.all([sessions[0].turn(['mcp__bad__hang']), sessions[1].turn(['mcp__bad__crawl'])])).toEqual([
    [{ error: 'Outcome unknown: the call timed out. It may or may not have had its effect.' }],
    ['arrived'],
  ])
  await expect.poll(() => mcp.journal('notifications/cancelled')).toMatchObject([{ pid: callsOf('hang')[0].pid }])
})

test('a call that reports progress for ever is given up after ten times its time-out', async () => {
  const timeout = 654_321
  await mcp.configure({ bad: { ...mcp.unruly(), timeout } })
  // The least total that a config can ask for is ten seconds.
  const { setTimeout } = globalThis
  vi.spyOn(globalThis, 'setTimeout').mockImplementation((work, ms, ...rest) =>
    setTimeout(work, ms === 10 * timeout ? 300 : ms, ...rest),
  )
  expect(await (await mcp.session()).turn(['mcp__bad__dawdle'])).toEqual([{ error: 'No result: the call timed out.' }])
  await expect.poll(() => mcp.journal('notifications/cancelled')).toHaveLength(1)
})

test('cancelling a task cancels its call and no earlier one, and the connection serves on', async () => {
  await mcp.configure({ bad: mcp.unruly() })
  const session = await mcp.session()
  session.model.add((reply) => reply.call('mcp__bad__search'))
  const task = await session.send(['mcp__bad__stall'])
  await expect.poll(() => callsOf('stall')).toHaveLength(1)
  await api.cancel(task.id)
  await expect.poll(() => mcp.journal('notifications/cancelled')).not.toEqual([])
  expect(await session.turn(['mcp__bad__search'])).toEqual(['plain: search'])
  expect([mcp.journal('notifications/cancelled').length, mcp.journal('start').length]).toEqual([1, 1])
})

test('a server that cannot start or never answers costs its tools, and is not tried at every step', async () => {
  await mcp.configure({ silent: mcp.unruly('silent'), missing: { command: `${mcp.path}.absent` } })
  await runwire.restart({ RUNWIRE_MCP_CONNECT_SECONDS: '2' })
  const session = await mcp.session()
  const refusal = { error: expect.stringContaining('or its server cannot be reached') }
  expect(await session.turn(['mcp__silent__search'])).toEqual([refusal])
  await expect
    .poll(async () => Object.fromEntries((await session.status()).map(({ server, error }) => [server, error])))
    .toEqual({ silent: 'It did not answer in time.', missing: expect.stringContaining('ENOENT') })
  expect(logged('server failed').filter(({ server }) => server === 'silent')).toHaveLength(1)
  await expect.poll(mcp.running).toEqual([])
})
