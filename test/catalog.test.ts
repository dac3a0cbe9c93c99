import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { compile, Executor } from '../src/db/executor.ts'
import { useRunwire } from './support/runwire.ts'

const runwire = useRunwire()
const { api } = runwire

test('the first start makes an operator, a workspace and a starter agent, once', async () => {
  await runwire.restart()
  const { data } = await api.raw('{ viewer { isOperator } workspaces { viewerRole } agents { nodes { name } } }')
  expect(data).toEqual({
    viewer: { isOperator: true },
    workspaces: [{ viewerRole: 'OWNER' }],
    agents: { nodes: [{ name: 'Assistant' }] },
  })
})

test('null means the default on creation, and in an update clears a field or is refused', async () => {
  const fields = 'description model maxIterations writePolicy tools avatarUrl'
  const id = await api.createAgent({
    maxIterations: null,
    writePolicy: null,
    model: 'offline/demo',
    avatarUrl: 'https://example.com/a.png',
  })
  expect((await api.updateAgent(id, { description: 'New', model: null, tools: null }, fields)).agent).toEqual({
    description: 'New',
    model: null,
    maxIterations: 25,
    writePolicy: 'ASK',
    tools: [],
    avatarUrl: 'https://example.com/a.png',
  })
  await expect(api.updateAgent(id, { name: null })).rejects.toMatchObject({
    code: 'BAD_USER_INPUT',
    message: 'name: cannot be null',
  })
})

test.each([
  ['name', { name: ' ' }],
  ['model', { model: 'claude' }],
  ['avatarUrl', { avatarUrl: 'javascript:alert(1)' }],
  ['maxIterations', { maxIterations: 0 }],
  ['tools[0]', { tools: ['two words'] }],
  ['runtimeConfig', { runtimeConfig: { maxTokns: 5 } }],
  ['runtimeConfig.thinking', { runtimeConfig: { maxTokens: 2000, thinking: 2000 } }],
])('a bad %s of an agent is named', async (field, input) => {
  await expect(api.createAgent(input)).rejects.toMatchObject({ code: 'BAD_USER_INPUT', field })
})

test("an agent's name is unique whatever its case, until the agent is deleted", async () => {
  const id = await api.createAgent({ name: 'Twin' })
  await expect(api.createAgent({ name: ' twin ' })).rejects.toMatchObject({ code: 'CONFLICT' })
  await api.remove('deleteAgent', id)
  await expect(api.remove('deleteAgent', id)).rejects.toMatchObject({ code: 'NOT_FOUND' })
  expect(await api.createAgent({ name: 'Twin' })).not.toBe(id)
})

test('a skill is created, given to an agent, changed and deleted', async () => {
  const id = await api.createSkill({ name: 'tea', files: [{ path: 'docs\\green.md', content: 'Green' }] })
  await expect(api.createSkill({ name: 'tea' })).rejects.toMatchObject({ code: 'CONFLICT' })
  await expect(api.createAgent({ name: 'Nope', skillIds: [id, 'skl_missing'] })).rejects.toMatchObject({
    code: 'NOT_FOUND',
  })
  const agentId = await api.createAgent({ name: 'Nope', skillIds: [id, id] })
  const { skill } = await api.mutate(
    'updateSkill',
    { content: 'New' },
    'skill { name content files { path content } agents { id } }',
    id,
  )
  expect(skill).toEqual({
    name: 'tea',
    content: 'New',
    files: [{ path: 'docs/green.md', content: 'Green' }],
    agents: [{ id: agentId }],
  })
  await api.remove('deleteSkill', id)
  expect(await api.read('agent', agentId, 'skills { id }')).toEqual({ skills: [] })
})

test.each([
  ['../up.md'],
  ['/root.md'],
  ['a/../../up.md'],
  ['C:\\x.md'],
  ['..'],
  [''],
  ['skill.md'],
  ['a.md', './A.md'],
])('the file path %j is refused', async (...paths) => {
  const files = paths.map((path) => ({ path, content: '' }))
  await expect(api.createSkill({ name: 'paths', files })).rejects.toMatchObject({
    field: `files[${paths.length - 1}].path`,
  })
})

test('node finds every kind of object, and null for any other id', async () => {
  const skillId = await api.createSkill({ name: 'found' })
  const { agentId } = await runwire.agent([(reply) => reply.call('list_agents')], { tools: ['*'] })
  const { id } = await api.turn({ agentId })
  const fields = '__typename id'
  const task = await api.read(
    'task',
    id,
    `${fields} requester { ${fields} } runs { ${fields} } agent { ${fields} workspace { ${fields} } } session { ${fields} messages { nodes { ${fields} } } }`,
  )
  const nodes = [
    task,
    task.requester,
    ...task.runs,
    task.agent,
    task.agent.workspace,
    task.session,
    ...task.session.messages.nodes,
  ]
  for (const { id, __typename } of [...nodes, { id: skillId, __typename: 'Skill' }]) {
    expect(await api.read('node', id, fields)).toEqual({ id, __typename })
  }
  for (const other of ['', 'agt_', 'xyz_1', `ses_${id.slice(4)}`])
    expect(await api.read('node', other, fields)).toBeNull()
  expect(await api.read('agent', id, fields)).toBeNull()
})

test('200 agents with all their relations take as many statements as 2', async () => {
  const skillIds = [await api.createSkill({ name: 'shared', files: [{ path: 'a', content: 'b' }] })]
  const model = runwire.standIn.script().id
  const tasks = []
  for (let index = 0; index < 200; index++) {
    tasks.push(await api.send({ agentId: await api.createAgent({ skillIds, model }) }))
  }
  for (const { id } of tasks) await api.settled(id)

  const statements = vi.spyOn(Executor.prototype, 'all')
  const countFor = async (last) => {
    statements.mockClear()
    const { nodes } = await api.gql(`{ agents(last: ${last}) { totalCount nodes {
      status owner { name } workspace { viewerRole } skills { content files { path } }
      tasks(first: 1) { totalCount nodes { runs { id } usage { inputTokens } pendingToolUses { id } session {
        status events(first: 1) { sequence } messages(last: 1) { nodes { task { id } } }
      } } }
    } } }`)
    expect(nodes.filter((agent) => agent.tasks.nodes[0].session.messages.nodes[0].task)).toHaveLength(last)
    const isBackground = ([statement]) => /pgboss|pg_notify|_search_(queue|backlog)/.test(compile(statement)[0])
    return statements.mock.calls.filter((call) => !isBackground(call)).length
  }
  expect(await countFor(200)).toBe(await countFor(2))
})

test('any page of a connection is that slice of the whole list', async () => {
  const page = (args) =>
    api.gql(
      `query ($first: Int, $last: Int, $after: String, $before: String) {
        agents(first: $first, last: $last, after: $after, before: $before) {
          edges { cursor node { id } } pageInfo { hasNextPage hasPreviousPage startCursor endCursor }
        }
      }`,
      args,
    )
  await Promise.all(Array.from({ length: 12 }, () => api.createAgent()))
  const all = []
  for (let more = true; more; ) {
    const { edges, pageInfo } = await page({ after: all.at(-1)?.cursor })
    all.push(...edges)
    more = pageInfo.hasNextPage
  }
  expect((await api.gql('{ agents { totalCount } }')).totalCount).toBe(new Set(all.map(({ node }) => node.id)).size)

  const property = fc.asyncProperty(
    fc.boolean(),
    fc.nat(30),
    fc.option(fc.nat(all.length - 1)),
    async (forward, size, at) => {
      const cursor = all[at]?.cursor
      const start = forward ? (at ?? -1) + 1 : Math.max(0, (at ?? all.length) - size)
      const end = forward ? start + size : (at ?? all.length)
      const edges = all.slice(start, end)
      const cursors = { startCursor: edges[0]?.cursor ?? null, endCursor: edges.at(-1)?.cursor ?? null }
      expect(await page(forward ? { first: size, after: cursor } : { last: size, before: cursor })).toEqual({
        edges,
        pageInfo: { hasPreviousPage: start > 0, hasNextPage: end < all.length, ...cursors },
      })
    },
  )
  await fc.assert(property, { seed: 1, numRuns: 60 })

  await api.remove('deleteAgent', all[3].node.id)
  expect((await page({ after: all[3].cursor, before: all[6].cursor })).edges).toEqual(all.slice(4, 6))
  for (const [field, args] of Object.entries({
    first: { first: 201 },
    last: { first: 1, last: 1 },
    after: { after: 'x' },
  })) {
    await expect(page(args)).rejects.toMatchObject({ code: 'BAD_USER_INPUT', field })
  }
  await expect(api.gql(`{ skills(before: "${all[0].cursor}") { totalCount } }`)).rejects.toMatchObject({
    field: 'before',
  })
})

test("a session's title is the start of its first message, unless one is set", async () => {
  const { agentId } = await runwire.agent()
  const { session } = await api.turn({ agentId, text: '😀'.repeat(150) })
  await api.turn({ sessionId: session.id })
  const retitle = async (title) =>
    (await api.mutate('updateSession', { title }, 'session { title }', session.id)).session.title
  expect([await retitle('Mine'), await retitle(null)]).toEqual(['Mine', '😀'.repeat(100)])
})

test.each([[{ b: 1, a: [2] }], ['plain text'], [[1, 'two']], [false]])(
  'the profile %j comes back as it was given',
  async (projectProfile) => {
    const { agentId } = await runwire.agent()
    const { session } = await api.mutate('createSession', { agentId, projectProfile }, 'session { projectProfile }')
    expect(JSON.stringify(session.projectProfile)).toBe(JSON.stringify(projectProfile))
  },
)
