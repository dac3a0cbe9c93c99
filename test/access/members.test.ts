import { expect, test } from 'vitest'
import { useRunwire } from '../support/runwire.ts'
import { stalling } from '../support/stand-in/stand-in.ts'
import { codeOf, createTenant, setRole, viewerCode } from './support/tenant.ts'

const runwire = useRunwire()
const { api } = runwire

test('nobody can lower or remove the operator, on whose role every other owner depends', async () => {
  const tenant = await createTenant(runwire)
  const operator = await tenant.operator()
  for (const by of [tenant.owner, operator]) {
    const changes = [
      setRole(by, operator, 'MEMBER'),
      setRole(by, operator, 'ADMIN'),
      by.remove('removeMember', operator.memberId),
    ]
    expect(await Promise.all(changes.map(codeOf))).toEqual(['CONFLICT', 'CONFLICT', 'CONFLICT'])
  }
  expect(await tenant.owner.read('workspace', tenant.id, 'viewerRole')).toEqual({ viewerRole: 'OWNER' })
  await tenant.owner.remove('removeMember', tenant.owner.memberId)
  expect(await api.read('workspace', tenant.id, 'viewerRole')).toEqual({ viewerRole: 'OWNER' })
})

test('an operator whom the first release let an owner lower can become an owner again', async () => {
  const tenant = await createTenant(runwire)
  const operator = await tenant.operator()
  await runwire.restart({}, () =>
    runwire.store.sql("update members set role = 'MEMBER' where id = $1", [operator.memberId]),
  )
  const owner = api.as(tenant.owner.token)
  expect(await codeOf(setRole(owner, operator, 'OWNER'))).toBe('FORBIDDEN')
  await setRole(api, operator, 'OWNER')
  expect(await owner.read('workspace', tenant.id, 'viewerRole')).toEqual({ viewerRole: 'OWNER' })
})

test('addMember neither reveals nor changes what another workspace knows of a user', async () => {
  const [first, second] = [await createTenant(runwire), await createTenant(runwire)]
  const known = await first.join('OWNER', { email: 'ada@example.com', name: 'Countess' })
  const add = async (email) =>
    (
      await second.owner.mutate(
        'addMember',
        { email },
        'member { id role tokens { id } user { id name email tokens { id } } }',
      )
    ).member
  expect(await second.owner.read('node', known.userId, 'id')).toBeNull()
  expect(await add('ADA@Example.com')).toMatchObject({
    role: 'MEMBER',
    tokens: [],
    user: { id: known.userId, name: 'ada', email: 'ada@example.com', tokens: null },
  })
  expect(await codeOf(add('Ada@example.com'))).toBe('CONFLICT')
  expect(await second.owner.read('node', known.userId, '... on User { name }')).toEqual({ name: 'ada' })
  expect((await known.raw('{ viewer { name } workspaces { id viewerRole } }')).data).toEqual({
    viewer: { name: 'Countess' },
    workspaces: [{ id: first.id, viewerRole: 'OWNER' }],
  })
})

test("removing a member cancels their unfinished tasks in that workspace, and nobody else's", async () => {
  const [here, there] = [await createTenant(runwire), await createTenant(runwire)]
  const leaver = await here.join('MEMBER')
  const abroad = await there.join('MEMBER', { email: leaver.email })
  const { agentId } = await here.agent([stalling('Half')])
  const running = await leaver.createTask({ agentId })
  await api.followTask(running.id).untilText('Half')
  for (const tenant of [here, there]) await api.updateAgent(tenant.agentId, { paused: true })
  const queued = [
    await leaver.send({ agentId: here.agentId }),
    await here.owner.send({ agentId: here.agentId }),
    await abroad.send({ agentId: there.agentId }),
  ]
  await here.owner.remove('removeMember', leaver.memberId)
  const tasks = await Promise.all([running, ...queued].map(({ id }) => api.read('task', id, 'status')))
  expect(tasks.map(({ status }) => status)).toEqual(['CANCELLED', 'CANCELLED', 'QUEUED', 'QUEUED'])
})

test('deleting a workspace shuts everyone out at once, and upkeep erases all that it held', async () => {
  const [doomed, kept] = [await createTenant(runwire), await createTenant(runwire)]
  const both = await doomed.join('MEMBER')
  const abroad = await kept.join('MEMBER', { email: both.email })
  const endUser = await doomed.endUser({ id: 'doomed-customer' })
  const skillIds = [await doomed.owner.createSkill({ name: 'doomed', files: [{ path: 'a.md', content: 'doomed' }] })]
  const { agentId } = await doomed.agent([stalling('doomed')], { skillIds })
  await endUser.turn({ agentId: doomed.agentId, text: 'doomed' })
  const task = await both.send({ agentId })
  await api.followTask(task.id).untilText('doomed')

  await doomed.owner.remove('deleteWorkspace', doomed.id)
  for (const caller of [doomed.owner, both, endUser]) expect(await viewerCode(caller)).toBe('UNAUTHENTICATED')
  for (const id of [doomed.id, agentId, task.id, ...skillIds]) expect(await api.read('node', id, 'id')).toBeNull()

  const traces = [doomed.id, task.id, task.session.id, doomed.owner.email, 'doomed'].join('|')
  const tablesWithTraces = () =>
    runwire.store.sql(
      `select tablename from pg_tables where schemaname = 'public'
        and query_to_xml(format('select * from %I', tablename), false, false, '')::text ~ $1`,
      [traces],
    )
  // A node runs upkeep as it starts, and the embedded database can be read only while it is down.
  await expect.poll(() => runwire.restart({}, tablesWithTraces), { interval: 1000, timeout: 50_000 }).toEqual([])
  expect(await api.as(abroad.token).turn({ agentId: kept.agentId })).toMatchObject({ status: 'COMPLETED' })
})
