import { expect, test } from 'vitest'
import { calling } from '../support/replies.ts'
import { tool, useRunwire } from '../support/runwire.ts'
import { gate } from '../support/stand-in/stand-in.ts'
import { createTenant, idsOf, setRole } from './support/tenant.ts'

let writes = 0
const runwire = useRunwire({ tools: [tool('write', () => `write ${++writes}`)] })
const { api } = runwire

const resultsOf = async ({ session }) =>
  (await api.messages(session.id)).filter(({ __typename }) => __typename === 'ToolResult')

test('list_agents shows what the requester sees at the time of the call, in this workspace alone', async () => {
  const [tenant, other] = [await createTenant(runwire), await createTenant(runwire)]
  const admin = await tenant.join('ADMIN')
  await other.join('OWNER', { email: admin.email })
  const hidden = (await tenant.agent([], { visibility: 'PRIVATE' })).agentId
  const demoteThenList = async (reply) => {
    await setRole(api, admin, 'MEMBER')
    reply.call('list_agents')
  }
  const { agentId } = await tenant.agent([calling(['list_agents']), demoteThenList], { tools: ['*'] })
  const results = await resultsOf(await admin.turn({ agentId }))
  expect(results.map(({ output }) => idsOf(JSON.parse(output).agents))).toEqual([
    [tenant.agentId, agentId, hidden].sort(),
    [tenant.agentId, agentId].sort(),
  ])
})

test("even for the operator, the task tools show only this session's tasks and those that every member sees", async () => {
  const [tenant, other] = [await createTenant(runwire), await createTenant(runwire)]
  const privateAgent = (await tenant.agent([], { visibility: 'PRIVATE' })).agentId
  const shared = await api.createTask({ agentId: tenant.agentId, issueKey: 'A-1' })
  const hidden = [
    await api.createTask({ agentId: tenant.agentId }),
    await api.createTask({ agentId: privateAgent, issueKey: 'A-1' }),
    await api.createTask({ agentId: other.agentId, issueKey: 'A-1' }),
  ]
  const replies = [calling(['list_tasks']), ...hidden.map(({ id }) => calling(['get_task', { id }]))]
  const task = await api.turn({ agentId: (await tenant.agent(replies, { tools: ['*'] })).agentId })
  const [listed, ...read] = await resultsOf(task)
  expect(idsOf(JSON.parse(listed.output).tasks)).toEqual(idsOf([shared, task]))
  expect(read).toMatchObject(hidden.map(() => ({ output: null, error: expect.stringContaining('not found') })))
})

test('no tool runs once the token that sent the task is revoked', async () => {
  const tenant = await createTenant(runwire)
  const member = await tenant.join('MEMBER')
  const revoked = gate()
  const lateCall = (reply) => revoked.opened.then(() => reply.call('write'))
  const { agentId } = await tenant.agent([calling(['write']), lateCall], { tools: ['write'], writePolicy: 'ALLOW' })
  const task = await member.send({ agentId })
  await api.followTask(task.id).until('ToolCallFinished')
  await api.remove('revokeToken', member.tokenId)
  revoked.open()
  await api.settled(task.id)
  expect(await resultsOf(task)).toMatchObject([{ output: 'write 1' }, { error: expect.stringContaining('Not run') }])
  expect(writes).toBe(1)
})
