import { expect, test } from 'vitest'
import { codeOf, createTenant } from './access/support/tenant.ts'
import { calling } from './support/replies.ts'
import { tool, useRunwire } from './support/runwire.ts'

const ran = []
const runwire = useRunwire({
  tools: ['refund', 'wipe'].map((name) => tool(name, () => `${name} ${ran.push(name)}`)),
})
const { api } = runwire

const historyOf = async (agentId, fields) =>
  (await api.read('agent', agentId, `versions { nodes { ${fields} } }`)).versions.nodes
const systemOf = (request) => JSON.stringify(request.system)

async function approveAll(task) {
  for (const { id } of (await api.read('task', task.id, 'pendingToolUses { id }')).pendingToolUses)
    await api.decide(id, true)
  return api.settled(task.id)
}

test('a change that shapes a run publishes a version, and no other change does', async () => {
  const agentId = await api.createAgent({ instructions: 'One' })
  const cosmetic = { name: 'Renamed', description: 'New', visibility: 'PRIVATE', paused: true, maxConcurrentTasks: 3 }
  await api.updateAgent(agentId, { ...cosmetic, instructions: 'One', skillIds: [], runtimeConfig: {} })
  expect(await historyOf(agentId, 'number')).toEqual([{ number: 1 }])

  const changes = {
    instructions: 'Two',
    model: 'offline/demo',
    tools: ['refund'],
    writePolicy: 'DENY',
    runtimeConfig: { temperature: 1 },
    maxIterations: 3,
    maxCostUsd: 2,
    timeoutSeconds: 60,
    inputTimeoutSeconds: 70,
  }
  for (const [field, value] of Object.entries(changes)) await api.updateAgent(agentId, { [field]: value, note: field })
  const fields = Object.keys(changes).join(' ')
  const versions = await historyOf(agentId, `number note published author { name } ${fields}`)
  expect(versions.map(({ number, note, published }) => [number, note, published]).reverse()).toEqual(
    [null, ...Object.keys(changes)].map((note, index) => [index + 1, note, index === 9]),
  )
  expect(versions[0]).toMatchObject({ ...changes, author: { name: 'Operator' } })
  expect(versions.at(-1)).toMatchObject({ instructions: 'One', model: null, writePolicy: 'ASK', maxCostUsd: null })
  expect(await api.read('agent', agentId, `${fields} version { number }`)).toEqual({
    ...changes,
    version: { number: 10 },
  })
})

test('of updates that name the same updatedAt, one is made and the others are a CONFLICT', async () => {
  const agentId = await api.createAgent()
  const { updatedAt: ifUpdatedAt } = await api.read('agent', agentId, 'updatedAt')
  const updates = ['a', 'b', 'c', 'd'].map((instructions) => api.updateAgent(agentId, { instructions, ifUpdatedAt }))
  expect((await Promise.all(updates.map(codeOf))).sort()).toEqual(['CONFLICT', 'CONFLICT', 'CONFLICT', 'ok'])
  expect(await historyOf(agentId, 'number')).toHaveLength(2)
})

test('changing or deleting a skill publishes each agent that has it, and old versions keep it as it was', async () => {
  const files = [{ path: 'a.md', content: 'Old file' }]
  const skillId = await api.createSkill({ name: 'returns', content: 'Old', files })
  const agentIds = [await api.createAgent({ skillIds: [skillId] }), await api.createAgent({ skillIds: [skillId] })]
  const update = (input) => api.mutate('updateSkill', input, 'skill { id }', skillId)
  await update({ content: 'Old', files })
  await update({ content: 'New', files: [] })
  await api.mutate('importSkill', { files: [{ path: 'returns/SKILL.md', content: 'Imported' }] }, 'skill { id }')
  await api.remove('deleteSkill', skillId)
  for (const agentId of agentIds) {
    const versions = await historyOf(agentId, 'skills { name content files { path content } }')
    expect(versions.map(({ skills }) => skills).reverse()).toEqual([
      [{ name: 'returns', content: 'Old', files }],
      [{ name: 'returns', content: 'New', files: [] }],
      [{ name: 'returns', content: 'Imported', files: [] }],
      [],
    ])
  }
})

test('a task keeps its instructions and skills through a wait and a restart, and the next task takes the new ones', async () => {
  const skillId = await api.createSkill({ name: 'policy', content: 'Old policy' })
  const replies = [calling(['refund']), calling(['load_skill', { name: 'policy' }]), 'Done']
  const settings = { instructions: 'Be old.', tools: ['refund', 'load_skill'], skillIds: [skillId] }
  const { agentId, model } = await runwire.agent(replies, settings)
  const task = await api.turn({ agentId })
  await api.updateAgent(agentId, { instructions: 'Be new.' })
  await api.mutate('updateSkill', { content: 'New policy' }, 'skill { id }', skillId)
  await runwire.restart()
  await approveAll(task)
  expect((await api.results(task.session.id)).at(-1)).toBe('Old policy')
  expect(systemOf(model.requests.at(-1))).toContain('Be old.')

  const next = await api.turn({ sessionId: task.session.id })
  expect(systemOf(model.requests.at(-1))).toContain('Be new.')
  const versions = await Promise.all([task, next].map(({ id }) => api.read('task', id, 'agentVersion { number }')))
  expect(versions.map(({ agentVersion }) => agentVersion.number)).toEqual([1, 3])
})

test('a queued task has no version, and takes the one that is published when it starts', async () => {
  const { agentId, model } = await runwire.agent([])
  await api.updateAgent(agentId, { paused: true })
  const { id } = await api.send({ agentId })
  expect(await api.read('task', id, 'agentVersion { number }')).toEqual({ agentVersion: null })
  await api.updateAgent(agentId, { paused: false, instructions: 'Latest' })
  expect(await api.settled(id, 'agentVersion { number }')).toEqual({ agentVersion: { number: 2 } })
  expect(systemOf(model.requests[0])).toContain('Latest')
})

test.each([
  ['withholds a tool', { tools: ['refund', 'load_skill'] }, ['wipe'], /no tool named/],
  ['denies writes', { writePolicy: 'DENY' }, ['wipe'], /only use read-only/],
  ['withholds a skill', { skillIds: [] }, ['load_skill', { name: 'secrets' }], /no tool named/],
])('a publication that %s binds a running task at once', async (_what, change, call, refusal) => {
  const skillId = await api.createSkill({ name: 'secrets' })
  const settings = { tools: ['refund', 'wipe', 'load_skill'], writePolicy: 'ALLOW', skillIds: [skillId] }
  const publishThenCall = (reply) => api.updateAgent(agentId, change).then(() => reply.call(...call))
  const { agentId } = await runwire.agent([publishThenCall], settings)
  const { session } = await api.turn({ agentId })
  await api.remove('deleteSkill', skillId)
  expect(await api.results(session.id)).toEqual([expect.stringMatching(refusal)])
})

test('a publication that grants more gives a running task nothing', async () => {
  const widenThenCall = async (reply) => {
    await api.updateAgent(agentId, { tools: ['*'], writePolicy: 'ALLOW' })
    reply.call('wipe')
    reply.call('refund')
  }
  const { agentId } = await runwire.agent([widenThenCall], { tools: ['refund'] })
  const task = await api.turn({ agentId })
  expect(await api.read('task', task.id, 'status pendingToolUses { toolName }')).toEqual({
    status: 'WAITING',
    pendingToolUses: [{ toolName: 'refund' }],
  })
  expect(await api.results(task.session.id)).toEqual([expect.stringContaining('no tool named "wipe"')])
})

test('once an agent is private, nothing gives a member its settings through their old session', async () => {
  const tenant = await createTenant(runwire)
  const member = await tenant.join('MEMBER')
  const { id, session } = await member.turn({ agentId: tenant.agentId })
  await api.updateAgent(tenant.agentId, { visibility: 'PRIVATE', instructions: 'The secret plan' })
  await member.turn({ sessionId: session.id })
  const { lastContextBuild: build, agent } = await api.read(
    'session',
    session.id,
    'lastContextBuild { id } agent { version { id } }',
  )

  const builds = 'contextBuilds { totalCount } lastContextBuild { id }'
  const fields = `agentVersion { id } agent { instructions version { id } versions { totalCount } } session { ${builds} }`
  expect(await member.read('task', id, fields)).toEqual({
    agentVersion: null,
    agent: { instructions: null, version: null, versions: null },
    session: { contextBuilds: null, lastContextBuild: null },
  })
  for (const node of [build, agent.version]) {
    expect([await api.read('node', node.id, 'id'), await member.read('node', node.id, 'id')]).toEqual([node, null])
  }
})
