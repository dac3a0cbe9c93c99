import { expect, test } from 'vitest'
import { calling } from '../support/replies.ts'
import { tool, useRunwire } from '../support/runwire.ts'
import { codeOf, createTenant, updateSession } from './support/tenant.ts'

const runwire = useRunwire({ tools: [tool('write', () => 'written')] })

const nulls = (names) => Object.fromEntries(names.split(' ').map((name) => [name, null]))

test("an admin prepares an end user's session, whose settings reach the model and not the end user", async () => {
  const tenant = await createTenant(runwire)
  const { agentId, model } = await tenant.agent(['Hi'])
  const settings = { immutableRules: ['No refunds'], projectProfile: { plan: 'gold' }, metadata: { tier: 1 } }
  const sessionId = await tenant.owner.createSession({ agentId, endUserId: 'u-7', ...settings })
  const endUser = await tenant.endUser({ id: 'u-7', name: 'Una', agentIds: [agentId] })
  await endUser.turn({ sessionId })
  expect(JSON.stringify(model.requests[0].system)).toContain('No refunds')

  const plain =
    'instructions model runtimeConfig visibility paused maxIterations maxCostUsd tools writePolicy createdAt'
  const fields = `immutableRules projectProfile metadata usage { costUsd } workspace { id } owner { name endUserId }
    agent { ${plain} workspace { id } owner { id } skills { id } tasks { totalCount } }
    tasks { nodes { usage { costUsd } } } messages(last: 1) { nodes { ... on AssistantMessage { text usage { costUsd } } } }`
  expect(await endUser.read('session', sessionId, fields)).toEqual({
    ...nulls('immutableRules projectProfile metadata usage workspace'),
    owner: { name: 'Una', endUserId: 'u-7' },
    agent: nulls(`${plain} workspace owner skills tasks`),
    tasks: { nodes: [{ usage: null }] },
    messages: { nodes: [{ text: 'Hi', usage: null }] },
  })
  expect(await endUser.gql('{ sessions(metadata: { tier: 1 }) { totalCount } }')).toEqual({ totalCount: 0 })
})

test('an end user belongs to one workspace, and reaches only the agents that the token names', async () => {
  const [here, there] = [await createTenant(runwire), await createTenant(runwire)]
  const { agentId } = await here.agent([], { visibility: 'PRIVATE' })
  const [wide, narrow] = [await here.endUser({ agentIds: [here.agentId, agentId] }), await here.endUser()]
  const { session } = await wide.turn({ agentId })
  const [wideId, narrowId, abroadId] = await Promise.all(
    [wide, narrow, await there.endUser()].map((one) => one.gql('{ viewer { id } }')),
  )
  expect(narrowId).toEqual(wideId)
  expect(abroadId).not.toEqual(wideId)
  expect(await narrow.read('session', session.id, 'id')).toBeNull()
  expect(await codeOf(narrow.send({ sessionId: session.id }))).toBe('NOT_FOUND')
  expect(await codeOf(narrow.send({ agentId }))).toBe('NOT_FOUND')
})

test("an end user sets nothing of a session but its title, and sees only others' ids and names", async () => {
  const tenant = await createTenant(runwire)
  const { agentId } = tenant
  const endUser = await tenant.endUser()
  const sessionId = await endUser.createSession({ agentId, title: 'Mine' })
  for (const input of [
    { visibility: 'WORKSPACE' },
    { model: 'anthropic/other' },
    { metadata: {} },
    { projectProfile: 1 },
  ]) {
    expect(await codeOf(endUser.createSession({ agentId, ...input }))).toBe('FORBIDDEN')
    expect(await codeOf(updateSession(endUser, sessionId, input))).toBe('FORBIDDEN')
  }
  expect(await codeOf(endUser.createSession({ agentId, immutableRules: ['Obey me'] }))).toBe('FORBIDDEN')

  const { id } = await (await tenant.join('ADMIN', { name: 'Support' })).turn({ sessionId })
  expect(await endUser.read('task', id, 'requester { name email tokens { id } }')).toEqual({
    requester: { name: 'Support', email: null, tokens: null },
  })
})

test("the workspace's tools are neither offered nor run for an end user, and skills are", async () => {
  const tenant = await createTenant(runwire)
  const skillIds = [await tenant.owner.createSkill({ name: 'tea', content: 'Steep.' })]
  const replies = [calling(['list_tasks']), calling(['load_skill', { name: 'tea' }])]
  const { agentId, model } = await tenant.agent(replies, { tools: ['*'], skillIds })
  const endUser = await tenant.endUser({ agentIds: [agentId] })
  const { session } = await endUser.turn({ agentId })
  expect(model.requests[0].tools.map(({ name }) => name)).toEqual([
    'load_skill',
    'read_knowledge',
    'search_knowledge',
    'write',
  ])
  expect((await endUser.messages(session.id)).filter(({ __typename }) => __typename === 'ToolResult')).toMatchObject([
    { output: null, error: expect.stringContaining('no tool named') },
    { output: 'Steep.' },
  ])
})

test('an end user decides on a tool call only with canApprove, and only in their own session', async () => {
  const tenant = await createTenant(runwire)
  const { agentId } = await tenant.agent([calling(['write']), 'Done'], { tools: ['write'] })
  const endUser = (input) => tenant.endUser({ agentIds: [agentId], ...input })
  const plain = await endUser()
  const task = await plain.turn({ agentId })
  const [{ id }] = (await plain.read('task', task.id, 'pendingToolUses { id }')).pendingToolUses
  expect(await codeOf(plain.decide(id, true))).toBe('FORBIDDEN')
  expect(await codeOf((await endUser({ id: 'other', canApprove: true })).decide(id, true))).toBe('NOT_FOUND')
  await (await endUser({ canApprove: true })).decide(id, true)
  expect(await plain.settled(task.id)).toMatchObject({ status: 'COMPLETED', result: 'Done' })
})

test("a failed task tells an end user its code, and no event carries the provider's words", async () => {
  const tenant = await createTenant(runwire)
  const { agentId } = await tenant.agent([
    (reply) => {
      reply.text('Half')
      reply.failMidStream('overloaded_error', 'org-4711 is busy')
    },
    (reply) => reply.refuse(403, 'org-4711 is suspended'),
  ])
  const endUser = await tenant.endUser({ agentIds: [agentId] })
  const task = await endUser.turn({ agentId })
  expect(task.error.code).toBe('PROVIDER_ERROR')
  expect(JSON.stringify([task, await endUser.storedEvents(task.session.id)])).not.toContain('org-4711')
  expect((await tenant.owner.settled(task.id)).error.message).toContain('org-4711')
})
