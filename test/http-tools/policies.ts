import fc from 'fast-check'
import { sql } from 'kysely'
import { describe, expect, test } from 'vitest'
import { needsStaff, ruleFor } from '../../src/catalog/gates.ts'
import { codeOf, createTenant, delivers } from '../access/support/tenant.ts'
import { serversDatabase } from '../support/dump.ts'
import { calling } from '../support/replies.ts'
import { runwire } from './server.ts'

const byStaff = { tools: 'refund', policy: 'ASK', approver: 'STAFF' }
const allTools = ['refund', 'note', 'look', 'delegate']

const inboxOf = async (caller) =>
  (await caller.gql('{ approvalRequests { nodes { toolUseId toolName input requester { endUserId } task { id } } } }'))
    .nodes

const pendingOf = async (caller, { id }) =>
  (await caller.settled(id, 'pendingToolUses { id toolName approver viewerCanDecide }')).pendingToolUses

describe('tool policies', () => {
  test('the first that matches holds, for read-only tools too, and the write policy is for the rest', async () => {
    const tenant = await createTenant(runwire)
    const toolPolicies = [
      { tools: 'note', policy: 'ALLOW' },
      { tools: 'l*', policy: 'ASK' },
      { tools: '*e*', policy: 'DENY' },
    ]
    const { agentId, model } = await tenant.agent([calling(['note'], ['refund'], ['look'])], {
      tools: allTools,
      toolPolicies,
    })
    const task = await tenant.owner.turn({ agentId })
    expect(model.requests[0].tools.map(({ name }) => name)).toEqual(['look', 'note'])
    expect(await tenant.owner.results(task.session.id)).toEqual(['Noted', 'Not run: this agent may not use this tool.'])
    expect(await pendingOf(tenant.owner, task)).toMatchObject([{ toolName: 'look', approver: 'REQUESTER' }])
    expect((await tenant.owner.read('agent', agentId, 'version { toolPolicies { tools approver } }')).version).toEqual({
      toolPolicies: toolPolicies.map(({ tools }) => ({ tools, approver: 'REQUESTER' })),
    })
  })

  test("a member decides a customer's refund from the inbox, and sees nothing else of the session", async () => {
    const tenant = await createTenant(runwire)
    const [member, colleague] = [await tenant.join('MEMBER'), await tenant.join('MEMBER')]
    const { agentId } = await tenant.agent([calling(['refund', { order: 7 }])], {
      tools: allTools,
      toolPolicies: [byStaff],
    })
    const customer = await tenant.endUser({ agentIds: [agentId], canApprove: true, groups: ['acme'] })
    const feed = member.subscribe(
      'subscription { workspaceEvents(types: [SKILL, APPROVAL_REQUEST]) { type action nodeId } }',
    )
    await delivers(feed, () => tenant.owner.createSkill({ name: `s${Date.now()}` }))

    const task = await customer.turn({ agentId })
    const [call] = await pendingOf(customer, task)
    expect(call).toMatchObject({ approver: 'STAFF', viewerCanDecide: false })
    expect([await inboxOf(customer), await codeOf(customer.decide(call.id, true))]).toEqual([[], 'FORBIDDEN'])
    expect(await inboxOf(member)).toEqual([
      { toolUseId: call.id, toolName: 'refund', input: { order: 7 }, requester: { endUserId: 'customer' }, task: null },
    ])
    await feed.until(({ action, nodeId }) => action === 'CREATED' && nodeId === call.id)
    const fields = 'toolUse { approved task { id } result { output } }'
    expect(await member.mutate('decideToolUse', { toolUseId: call.id, approved: true }, fields)).toEqual({
      toolUse: { approved: true, task: null, result: null },
    })
    expect(await codeOf(colleague.decide(call.id, false))).toBe('CONFLICT')
    await feed.until(({ action, nodeId }) => action === 'DELETED' && nodeId === call.id)
    await customer.settled(task.id)
    expect(await customer.results(task.session.id)).toEqual(['Refunded customer of acme'])
    expect([await member.read('node', call.id, 'id'), await inboxOf(member)]).toEqual([null, []])
  })

  test('staff leaves out the requester unless an admin, and whoever does not see the agent', async () => {
    const tenant = await createTenant(runwire)
    const [member, admin] = [await tenant.join('MEMBER'), await tenant.join('ADMIN')]
    const refunds = Array(2).fill(calling(['refund']))
    const { agentId } = await tenant.agent(refunds, { tools: allTools, toolPolicies: [byStaff] })
    const [[own], [admins]] = [
      await pendingOf(member, await member.turn({ agentId })),
      await pendingOf(admin, await admin.turn({ agentId })),
    ]
    expect([own.viewerCanDecide, admins.viewerCanDecide]).toEqual([false, true])
    expect(await inboxOf(member)).toMatchObject([{ toolUseId: admins.id }])
    expect(await codeOf(member.decide(own.id, true))).toBe('FORBIDDEN')
    await admin.updateAgent(agentId, { visibility: 'PRIVATE' })
    expect([await inboxOf(member), await codeOf(member.decide(admins.id, true))]).toEqual([[], 'NOT_FOUND'])
    expect(await codeOf(admin.decide(admins.id, true))).toBe('ok')
  })

  test('one that is tightened holds at once, even over an approval that has been given', async () => {
    const tenant = await createTenant(runwire)
    const member = await tenant.join('MEMBER')
    const { agentId } = await tenant.agent([calling(['refund'], ['refund'])], { tools: allTools })
    const task = await member.turn({ agentId })
    const [first, second] = await pendingOf(member, task)
    await member.decide(first.id, true)
    await tenant.owner.updateAgent(agentId, { toolPolicies: [byStaff] })
    expect(await codeOf(member.decide(second.id, true))).toBe('FORBIDDEN')
    await tenant.owner.decide(second.id, false, 'No.')
    expect(await pendingOf(member, task)).toMatchObject([{ id: first.id, approver: 'STAFF' }])
    expect(await member.results(task.session.id)).toEqual(['Not run: staff refused. Reason: No.'])
  })

  test('along a chain of delegation, the strictest policy and approver hold', async () => {
    const tenant = await createTenant(runwire)
    const member = await tenant.join('MEMBER')
    const free = { tools: allTools, writePolicy: 'ALLOW' }
    const child = await tenant.agent([calling(['note'], ['refund'])], free)
    const delegating = calling(['delegate', { agent: child.agentId, prompt: 'Go' }])
    const { agentId } = await tenant.agent([delegating], { ...free, toolPolicies: [byStaff] })
    await member.send({ agentId })
    await expect.poll(() => inboxOf(tenant.owner)).toMatchObject([{ toolName: 'refund' }])
    expect(await codeOf(member.decide((await inboxOf(tenant.owner))[0].toolUseId, true))).toBe('FORBIDDEN')
  })

  test('the inbox and the worker agree on who must approve', async () => {
    const db = await serversDatabase(runwire)
    const { agentId } = await runwire.agent()
    const { id } = await runwire.api.turn({ agentId })
    const word = (...more) =>
      fc.string({ unit: fc.constantFrom('a', 'A', '_', '-', ...more), minLength: 1, maxLength: 3 })
    const policy = fc.record({
      tools: word('*'),
      policy: fc.constant('ASK'),
      approver: fc.constantFrom('STAFF', 'REQUESTER'),
    })
    const agrees = fc.asyncProperty(fc.array(policy, { maxLength: 6 }), word(), async (toolPolicies, name) => {
      await db.all(
        sql`update agent_versions set tool_policies = ${JSON.stringify(toolPolicies)} where agent_id = ${agentId}`,
      )
      const { staff } = await db.one(sql`select ${needsStaff(sql`${name}::text`)} as staff from tasks where id = ${id}`)
      expect(staff).toBe(ruleFor([{ writePolicy: 'ASK', toolPolicies }], name, false).approver === 'STAFF')
    })
    await fc.assert(agrees, { seed: 1 })
  })
})
