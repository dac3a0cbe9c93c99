import { expect, test } from 'vitest'
import { useRunwire } from '../support/runwire.ts'
import { useEveryNode } from './support/nodes.ts'
import { createTenant, endCode, openFeed, setRole, updateSession, withExpiringToken } from './support/tenant.ts'

const runwire = useRunwire()
const { api } = runwire
const onEveryNode = useEveryNode(runwire)

/** A task that stays queued, in a session of the tenant's owner unless `input` says otherwise. */
async function queuedTask(tenant, input) {
  await api.updateAgent(tenant.agentId, { paused: true })
  return tenant.owner.send({ sessionId: await tenant.owner.createSession({ agentId: tenant.agentId, ...input }) })
}

async function follow(caller, task) {
  const streams = onEveryNode(caller).flatMap((one) => [one.followSession(task.session.id), one.followTask(task.id)])
  for (const stream of streams) await stream.until('TaskQueued')
  return streams
}

const feeds = (tenant, caller) => Promise.all(onEveryNode(caller).map((one) => openFeed(runwire, tenant, one)))
const codesOf = async (streams) => [...new Set(await Promise.all(streams.map(endCode)))]

async function expectStillLive(streams, task) {
  await api.cancel(task.id)
  for (const stream of streams) expect(await stream.until('TaskFinished')).toMatchObject({ taskId: task.id })
}

test.each([
  ['the member is removed', ({ holder }) => api.remove('removeMember', holder.memberId)],
  ["the token's maker is removed", ({ maker }) => api.remove('removeMember', maker.memberId)],
  ['the token is revoked', ({ holder }) => api.remove('revokeToken', holder.tokenId)],
])("subscriptions end when %s, and others' go on", async (_when, act) => {
  const tenant = await createTenant(runwire)
  const maker = await tenant.join('ADMIN')
  const holder = await tenant.join('MEMBER', {}, maker)
  const task = await queuedTask(tenant, { visibility: 'WORKSPACE' })
  const streams = [...(await follow(holder, task)), ...(await feeds(tenant, holder))]
  const others = await follow(tenant.owner, task)
  await act({ maker, holder })
  expect(await codesOf(streams)).toEqual(['UNAUTHENTICATED'])
  await expectStillLive(others, task)
})

test.each(['holder', 'maker'])("demoting a token's %s ends what only an admin may follow", async (who) => {
  const tenant = await createTenant(runwire)
  const maker = await tenant.join('ADMIN')
  const holder = await tenant.join('ADMIN', {}, maker)
  const [hidden, shared] = [await queuedTask(tenant), await queuedTask(tenant, { visibility: 'WORKSPACE' })]
  const [lost, kept, feed] = [await follow(holder, hidden), await follow(holder, shared), await feeds(tenant, holder)]
  await setRole(api, { holder, maker }[who], 'MEMBER')
  expect(await codesOf(lost)).toEqual(['NOT_FOUND'])
  expect(await codesOf(feed)).toEqual(['RESYNC_REQUIRED'])
  await expectStillLive(kept, shared)
})

test.each([
  ['session', (_tenant, task) => updateSession(api, task.session.id, { visibility: 'PRIVATE' })],
  ['agent', ({ agentId }) => api.updateAgent(agentId, { visibility: 'PRIVATE' })],
])("making the %s private ends other members' subscriptions", async (_what, hide) => {
  const tenant = await createTenant(runwire)
  const task = await queuedTask(tenant, { visibility: 'WORKSPACE' })
  const [lost, kept] = [await follow(await tenant.join('MEMBER'), task), await follow(tenant.owner, task)]
  await hide(tenant, task)
  expect(await codesOf(lost)).toEqual(['NOT_FOUND'])
  await expectStillLive(kept, task)
})

test.each([
  ['token is revoked', (maker) => api.remove('revokeToken', maker.tokenId)],
  ['user is demoted', (maker) => setRole(api, maker, 'MEMBER')],
])("an end user's subscriptions end when the maker's %s", async (_when, act) => {
  const tenant = await createTenant(runwire)
  const maker = await tenant.join('ADMIN')
  const endUser = await tenant.endUser({}, maker)
  const task = await queuedTask(tenant, { endUserId: 'customer' })
  const streams = [...(await follow(endUser, task)), ...(await feeds(tenant, endUser))]
  await act(maker)
  expect(await codesOf(streams)).toEqual(['UNAUTHENTICATED'])
})

test('subscriptions end when their token expires', async () => {
  const tenant = await createTenant(runwire)
  const task = await queuedTask(tenant)
  const streams = await withExpiringToken(tenant.owner, (caller) => follow(caller, task))
  expect(await codesOf(streams)).toEqual(['UNAUTHENTICATED'])
})

test('deleting the workspace ends its subscriptions, also those of a token that lives on', async () => {
  const tenant = await createTenant(runwire)
  const { session } = await queuedTask(tenant)
  const open = async (caller) => {
    const streams = onEveryNode(caller).map((one) => one.followSession(session.id))
    for (const stream of streams) await stream.until('TaskQueued')
    return [...streams, ...(await feeds(tenant, caller))]
  }
  const [owners, operators] = [await open(tenant.owner), await open(api)]
  await api.remove('deleteWorkspace', tenant.id)
  // Upkeep may erase the session before the token is checked again.
  for (const code of await codesOf(owners)) expect(['UNAUTHENTICATED', 'NOT_FOUND']).toContain(code)
  expect(await codesOf(operators)).toEqual(['NOT_FOUND'])
})

test('the later mutations of a request are refused once its token is revoked', async () => {
  const { owner } = await createTenant(runwire)
  const { errors } = await owner.raw(`mutation {
    revokeToken(id: "${owner.tokenId}") { deletedId }
    addMember(input: { email: "late@example.com", role: OWNER }) { member { id } } }`)
  expect(errors).toMatchObject([{ path: ['addMember'], extensions: { code: 'UNAUTHENTICATED' } }])
})
