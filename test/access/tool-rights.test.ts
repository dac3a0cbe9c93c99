import { expect, test } from 'vitest'
import { calling } from '../support/replies.ts'
import { tool, useRunwire } from '../support/runwire.ts'
import { gate } from '../support/stand-in/stand-in.ts'
import { createTenant, idsOf, inMs, setRole, tokenBy, untilRefused } from './support/tenant.ts'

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

test('a task fails at its next call once the token that sent it is revoked', async () => {
  const tenant = await createTenant(runwire)
  const member = await tenant.join('MEMBER')
  const revoked = gate()
  const lateCall = (reply) => revoked.opened.then(() => reply.call('write'))
  const { agentId } = await tenant.agent([calling(['write']), lateCall], { tools: ['write'], writePolicy: 'ALLOW' })
  const task = await member.send({ agentId })
  await api.followTask(task.id).until('ToolCallFinished')
  await api.remove('revokeToken', member.tokenId)
  revoked.open()
  expect(await api.settled(task.id)).toMatchObject({ status: 'FAILED', error: { code: 'UNAUTHENTICATED' } })
  expect(await resultsOf(task)).toMatchObject([{ output: 'write 1' }, { error: expect.stringContaining('Not run') }])
  expect(writes).toBe(1)
})

/** An end user's task that waits for approval, and whose token has since expired and been through upkeep. */
async function waitingPastExpiry() {
  const tenant = await createTenant(runwire)
  const { agentId } = await tenant.agent([calling(['write'])], { tools: ['write'] })
  const maker = await tokenBy(tenant.owner)
  const customer = await tokenBy(maker, { endUser: { id: 'customer', agentIds: [agentId] }, expiresAt: inMs(600_000) })
  const idle = await tokenBy(maker, { endUser: { id: 'idle', agentIds: [agentId] } })
  const task = await customer.turn({ agentId })
  const ids = [[customer.tokenId, idle.tokenId]]
  await runwire.restart({}, () => runwire.store.sql('update tokens set expires_at = now() where id = any($1)', ids))
  await untilRefused(api.as(customer.token))
  const left = () => runwire.store.sql('select id from tokens where id = any($1)', ids)
  await expect.poll(() => runwire.restart({}, left), { interval: 500 }).toEqual([{ id: customer.tokenId }])
  const [call] = (await api.read('task', task.id, 'pendingToolUses { id }')).pendingToolUses
  return { maker, task, call }
}

test("an approved call runs though the end user's token has expired meanwhile", async () => {
  const { task, call } = await waitingPastExpiry()
  await api.decide(call.id, true)
  expect(await api.settled(task.id)).toMatchObject({ status: 'COMPLETED' })
  expect(await resultsOf(task)).toMatchObject([{ output: `write ${writes}` }])
})

test('it does not run if the token that made the expired one is revoked', async () => {
  const { maker, task, call } = await waitingPastExpiry()
  await api.remove('revokeToken', maker.tokenId)
  await api.decide(call.id, true)
  expect(await api.settled(task.id)).toMatchObject({ status: 'FAILED', error: { code: 'UNAUTHENTICATED' } })
  expect(await resultsOf(task)).toMatchObject([{ error: 'Not run: the task failed.' }])
})
