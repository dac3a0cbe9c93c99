import { expect, test } from 'vitest'
import { codeOf, createTenant, setRole, tokenBy, untilRefused, withExpiringToken } from '../access/support/tenant.ts'
import { useRunwire } from '../support/runwire.ts'
import { onPostgres } from '../support/store.ts'
import { createTrigger, dailyAt, eventually, post, readTrigger, updateTrigger } from './support/triggers.ts'

const runwire = useRunwire()
const { api } = runwire

async function expectDisabled(caller, trigger) {
  expect(await readTrigger(caller, trigger)).toMatchObject({ enabled: false, nextRunAt: null })
  expect((await post(trigger.url)).status).toBe(409)
}

test.each([
  ['cron', { kind: 'CRON' }],
  ['cron', { cron: '0 0 30 2 *' }],
  ['cron', { kind: 'WEBHOOK', cron: '@daily' }],
  ['timezone', { cron: '@daily', timezone: 'Mars/Olympus' }],
  ['timezone', { timezone: 'UTC' }],
  ['prompt', { prompt: ' ' }],
])('the %s of %j is refused', async (field, input) => {
  const agentId = await api.createAgent()
  await expect(createTrigger(api, agentId, input)).rejects.toMatchObject({ code: 'BAD_USER_INPUT', field })
  expect(await api.read('agent', agentId, 'triggers { id }')).toEqual({ triggers: [] })
})

test('an update changes what it names, and is checked also while the trigger is disabled', async () => {
  const agentId = await api.createAgent()
  const trigger = await createTrigger(api, agentId, { name: 'Nightly', cron: '@yearly', timezone: 'Asia/Kolkata' })
  expect(trigger.nextRunAt).toMatch(/12-31T18:30/)
  expect(await codeOf(createTrigger(api, agentId, { name: 'nightly' }))).toBe('CONFLICT')
  expect({ ...(await updateTrigger(api, trigger, { prompt: 'New' })), url: null }).toEqual({
    ...trigger,
    prompt: 'New',
  })
  expect((await updateTrigger(api, trigger, { timezone: null })).nextRunAt).toMatch(/01-01T00:00/)
  await updateTrigger(api, trigger, { enabled: false })
  for (const input of [{ cron: 'soon' }, { cron: null }, { timezone: 'Nowhere' }])
    expect(await codeOf(updateTrigger(api, trigger, input))).toBe('BAD_USER_INPUT')
})

test('only admins see triggers, and their sessions are visible as the agent is', async () => {
  const tenant = await createTenant(runwire)
  const { owner, agentId } = tenant
  const [member, endUser] = [await tenant.join('MEMBER'), await tenant.endUser()]
  const { id, url } = await createTrigger(owner, agentId)
  const { taskId } = await post(url)
  const seenBy = async (caller) => [
    (await caller.read('agent', agentId, 'triggers { id }'))?.triggers ?? null,
    await caller.read('task', taskId, 'source'),
  ]
  expect(await seenBy(owner)).toEqual([[{ id }], { source: 'TRIGGER' }])
  expect(await seenBy(member)).toEqual([null, { source: 'TRIGGER' }])
  expect(await seenBy(endUser)).toEqual([null, null])
  await owner.updateAgent(agentId, { visibility: 'PRIVATE' })
  expect(await seenBy(member)).toEqual([null, null])
})

test('a trigger acts for whoever last changed it, and their demotion disables it until someone enables it', async () => {
  const tenant = await createTenant(runwire)
  const { owner, agentId } = tenant
  const admin = await tenant.join('ADMIN')
  const [hook, untouched] = [await createTrigger(owner, agentId), await createTrigger(owner, agentId)]
  const requester = async () =>
    (await owner.read('task', (await post(hook.url)).taskId, 'requester { id }')).requester.id
  expect(await requester()).toBe(owner.userId)
  await updateTrigger(admin, hook, { prompt: 'Mine' })
  expect(await requester()).toBe(admin.userId)
  const cron = await createTrigger(admin, agentId, { cron: dailyAt() })

  await setRole(owner, admin, 'MEMBER')
  await setRole(owner, admin, 'ADMIN')
  await expectDisabled(owner, hook)
  expect(await readTrigger(owner, cron)).toMatchObject({ enabled: false, nextRunAt: null })
  expect((await readTrigger(owner, untouched)).enabled).toBe(true)
  expect((await updateTrigger(owner, cron, { enabled: true })).nextRunAt).toBe(cron.nextRunAt)
  await updateTrigger(owner, hook, { enabled: true })
  expect(await requester()).toBe(owner.userId)
})

test('no trigger that is made during a demotion stays enabled', async () => {
  const tenant = await createTenant(runwire)
  const admin = await tenant.join('ADMIN')
  const create = () => codeOf(createTrigger(admin, tenant.agentId))
  await create()
  await Promise.all([create(), create(), setRole(tenant.owner, admin, 'MEMBER'), create(), create(), create()])
  await setRole(tenant.owner, admin, 'ADMIN')
  const { triggers } = await admin.read('agent', tenant.agentId, 'triggers { enabled }')
  expect(new Set(triggers.map(({ enabled }) => enabled))).toEqual(new Set([false]))
})

test('removing a member disables their triggers, also once they return', async () => {
  const tenant = await createTenant(runwire)
  const admin = await tenant.join('ADMIN')
  const hook = await createTrigger(admin, tenant.agentId)
  await tenant.owner.remove('removeMember', admin.memberId)
  await expectDisabled(tenant.owner, hook)
  await tenant.join('ADMIN', { email: admin.email })
  await expectDisabled(tenant.owner, hook)
})

test("a trigger ends with its token: by revocation, expiry or its maker's demotion", async () => {
  const tenant = await createTenant(runwire)
  const { owner, agentId } = tenant
  const [revoked, maker] = [await tokenBy(owner), await tenant.join('ADMIN')]
  const hooks = [
    await createTrigger(revoked, agentId),
    await createTrigger(await tenant.join('ADMIN', {}, maker), agentId),
  ]
  await setRole(owner, maker, 'MEMBER')
  await owner.remove('revokeToken', revoked.tokenId)
  await withExpiringToken(owner, async (expiring) => {
    hooks.push(await createTrigger(expiring, agentId))
    await untilRefused(expiring)
  })
  for (const hook of hooks) {
    await expectDisabled(owner, hook)
    expect((await updateTrigger(owner, hook, { prompt: 'Edited' })).enabled).toBe(false)
  }
})

test('triggers go with their agent and their workspace', async () => {
  const [tenant, agentId] = [await createTenant(runwire), await api.createAgent({ model: runwire.standIn.script().id })]
  const hooks = [await createTrigger(api, agentId), await createTrigger(api, tenant.agentId)]
  for (const { url } of hooks) await post(url)
  await api.remove('deleteAgent', agentId)
  await api.remove('deleteWorkspace', tenant.id)
  for (const hook of hooks) expect([await readTrigger(api, hook), (await post(hook.url)).status]).toEqual([null, 404])
  const ids = hooks.map(({ id }) => id)
  if (onPostgres)
    await eventually(
      async () => (await runwire.store.sql('select from triggers where id = any($1)', [ids])).length === 0,
    )
})

test('replacing the admin token disables the triggers that it last changed', async () => {
  const hook = await createTrigger(api, await api.createAgent())
  const token = 'another-admin-token-0123456789'
  await runwire.restart({ RUNWIRE_ADMIN_TOKEN: token, PORT: new URL(api.url).port })
  await expectDisabled(api.as(token), hook)
})
