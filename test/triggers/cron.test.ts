import { expect, onTestFinished, test } from 'vitest'
import { createTenant, setRole, tokenBy } from '../access/support/tenant.ts'
import { Api } from '../support/api.ts'
import { runwireBin, startServerProcess } from '../support/processes.ts'
import { useRunwire } from '../support/runwire.ts'
import { onPostgres } from '../support/store.ts'
import {
  ageing,
  createTrigger,
  dailyAt,
  eventually,
  readTrigger,
  runSql,
  tasksOf,
  ticked,
  updateTrigger,
} from './support/triggers.ts'

const runwire = useRunwire()
const { api } = runwire
const age = (triggers, interval) => runSql(runwire, ageing, [triggers.map(({ id }) => id), interval])
const dueJobs = "select from pgboss.job where name = 'tick' and start_after < now()"
const noJobIsDue = () => eventually(async () => (await runwire.store.sql(dueJobs)).length === 0)

test('missed ticks give one task, and a tick is skipped while the last task is unfinished', async () => {
  const { agentId } = await runwire.agent(['Done'])
  const held = await runwire.agent()
  await api.updateAgent(held.agentId, { paused: true })
  const free = await createTrigger(api, agentId, { cron: dailyAt(), name: 'Digest' })
  const busy = await createTrigger(api, held.agentId, { cron: dailyAt() })
  expect(free).toMatchObject({ timezone: 'UTC', enabled: true, url: null })

  await age([free, busy], '120 hours')
  await Promise.all([ticked(api, free), ticked(api, busy)])
  const [first, ...others] = await tasksOf(api, free)
  expect(others).toEqual([])
  expect(
    await api.settled(first.id, 'source prompt result metadata session { title visibility owner { id } }'),
  ).toEqual({
    source: 'TRIGGER',
    prompt: 'Go',
    result: 'Done',
    metadata: { triggerId: free.id, triggerName: 'Digest' },
    session: { title: 'Digest', visibility: 'WORKSPACE', owner: null },
  })

  await age([free, busy], '24 hours')
  await Promise.all([ticked(api, free), ticked(api, busy)])
  expect(new Set((await tasksOf(api, free)).map(({ session }) => session.id)).size).toBe(2)
  expect(await tasksOf(api, busy)).toHaveLength(1)
})

test('the jobs of earlier schedules, and of triggers that are disabled or gone, fire nothing', async () => {
  const tenant = await createTenant(runwire)
  const { owner, agentId } = tenant
  const create = (caller = owner) => createTrigger(caller, agentId, { cron: dailyAt() })
  const [admin, token] = [await tenant.join('ADMIN'), await tokenBy(owner)]
  const all = await Promise.all([create(), create(), create(), create(), create(admin), create(token)])
  const [moved, resumed, disabled, deleted] = all
  await updateTrigger(owner, moved, { cron: '0 0 29 2 *' })
  await updateTrigger(owner, resumed, { enabled: false })
  expect(await updateTrigger(owner, resumed, { enabled: true })).toMatchObject({ nextRunAt: resumed.nextRunAt })
  expect(await updateTrigger(owner, disabled, { enabled: false })).toMatchObject({ nextRunAt: null })
  await owner.remove('deleteTrigger', deleted.id)
  await setRole(owner, admin, 'MEMBER')
  await owner.remove('revokeToken', token.tokenId)

  await age(all, '24 hours')
  await ticked(owner, resumed)
  if (onPostgres) await noJobIsDue()
  expect(await Promise.all(all.map(async (one) => (await tasksOf(owner, one)).length))).toEqual([0, 1, 0, 0, 0, 0])
})

test.runIf(onPostgres)('a job that is due in years is kept until then', async () => {
  const { id, nextRunAt } = await createTrigger(api, await api.createAgent(), { cron: '0 0 * 2 1#5' })
  const [job] = await runwire.store.sql("select keep_until from pgboss.job where data->>'triggerId' = $1", [id])
  expect(job.keep_until.getTime()).toBeGreaterThan(Date.parse(nextRunAt))
})

test.runIf(onPostgres)('a slot gives one task on two nodes, of which one has a clock 30 s behind', async () => {
  const lag = `const Real = Date
    globalThis.Date = new Proxy(Real, { construct: (_, args) => new Real(...(args.length ? args : [Date.now()])) })
    Date.now = ((now) => () => now() - 30000)(Real.now)`
  const args = ['--import', `data:text/javascript,${encodeURIComponent(lag)}`, runwireBin, 'serve']
  const node = await startServerProcess({ ...runwire.store.env, ...runwire.standIn.env }, args)
  onTestFinished(() => node.kill('SIGTERM'))
  const { agentId } = await runwire.agent()
  // This minute's slot, which the lagging node may think is still to come.
  const cron = `${new Date().getUTCMinutes()} ${new Date().getUTCHours()} * * *`
  const lagging = new Api(node.url, api.token)
  const all = await Promise.all(Array.from({ length: 20 }, () => createTrigger(lagging, agentId, { cron })))
  const offSlot = `select from pgboss.job join triggers on triggers.id = data->>'triggerId'
    where agent_id = $1 and job.name = 'tick' and start_after > now()
      and start_after not between next_run_at and next_run_at + interval '2 seconds'`
  expect(await runwire.store.sql(offSlot, [agentId])).toEqual([])

  // Each slot gets several jobs, for the nodes to race over.
  for (const enabled of [false, true, false, true])
    await Promise.all(all.map((one) => updateTrigger(lagging, one, { enabled })))
  await age(all, '24 hours')
  await noJobIsDue()
  for (const one of all) {
    expect(await tasksOf(api, one)).toHaveLength(1)
    expect((await readTrigger(api, one)).nextRunAt).toBe(one.nextRunAt)
  }
  expect(await runwire.store.sql(offSlot, [agentId])).toEqual([])
})

test.runIf(onPostgres)('a tick that cannot create its task is tried again, and the schedule goes on', async () => {
  const trigger = await createTrigger(api, (await runwire.agent()).agentId, { cron: dailyAt(), prompt: 'Refused' })
  await runwire.store.sql("alter table tasks add constraint refusal check (prompt <> 'Refused')")
  await age([trigger], '24 hours')
  await eventually(() => runwire.logs.some(({ triggerId }) => triggerId === trigger.id))
  await runwire.store.sql('alter table tasks drop constraint refusal')
  runwire.logs.length = 0
  await runwire.store.sql("update pgboss.job set heartbeat_on = now() - interval '1 hour' where name = 'tick'")
  await ticked(api, trigger)
  expect(await tasksOf(api, trigger)).toHaveLength(1)
})
