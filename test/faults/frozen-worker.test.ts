import { textOf } from '../support/api.ts'
import { byHand, calling } from '../support/replies.ts'
import { test } from './support/cluster.ts'
import { expectOutcome, toolResults } from './support/outcome.ts'

const backends = (cluster, condition) =>
  cluster.store.sql(`select from pg_stat_activity
    where datname = current_database() and application_name = 'runwire' and ${condition}`)

async function thawUntilIdle(expect, worker) {
  worker.thaw()
  await expect.poll(() => worker.api.metric('runwire_active_runs')).toBe(0)
}

/** With the other worker gone, the message that ends the test shows that the thawed one still works. */
async function endWithThawedAlone(task, reply, successor) {
  reply.end()
  await task.stream.all()
  await successor.kill('SIGTERM')
}

test('a worker that thaws in mid-stream, after another took over, writes nothing more', async ({ cluster, expect }) => {
  const [api, worker] = await Promise.all([cluster.startApi(), cluster.startBehindProxy('worker')])
  const [stale, fresh] = [byHand(), byHand()]
  const task = await cluster.ask(api, stale, fresh)
  const staleReply = await stale.begun
  staleReply.text('Old')
  await task.stream.untilText('Old')
  const onItsWay = worker.proxy.silenceAt('overdue')
  staleReply.text(' and overdue')
  const link = await onItsWay
  worker.freeze()
  await cluster.expireLeases()
  const successor = await cluster.start('worker')
  const reply = await fresh.begun
  reply.text('New')
  await task.stream.untilText('New')

  await link.resume()
  staleReply.text(' and stale')
  await thawUntilIdle(expect, worker)
  await staleReply.closed
  await endWithThawedAlone(task, reply, successor)
  expect(textOf(await expectOutcome(expect, api, task, { text: 'New', lost: [true, false] }))).toBe('OldNew')
})

test('the late result of a writing tool is refused once its outcome was declared unknown', async ({
  cluster,
  expect,
}) => {
  const [api, worker] = await Promise.all([cluster.startApi(), cluster.start('worker')])
  const answer = byHand()
  const task = await cluster.ask(api, calling(['pay']), answer)
  const call = await cluster.tools.call(1)
  worker.freeze()
  call.answer('Receipt')
  await cluster.expireLeases()
  const successor = await cluster.start('worker')
  const reply = await answer.begun

  await thawUntilIdle(expect, worker)
  reply.text('Please check.')
  await endWithThawedAlone(task, reply, successor)
  const events = await expectOutcome(expect, api, task, { text: 'Please check.', lost: [true, false] })
  expect(toolResults(events)).toMatchObject([{ error: expect.stringContaining('Outcome unknown') }])
  expect(cluster.tools.names()).toEqual(['pay'])
})

test("a worker frozen while it holds the session's lock does not block recovery, and survives", async ({
  cluster,
  expect,
}) => {
  const [api, worker] = await Promise.all([cluster.startApi(), cluster.start('worker')])
  const [stale, fresh] = [byHand(), byHand()]
  const task = await cluster.ask(api, stale, fresh)
  const staleReply = await stale.begun
  staleReply.text('Old')
  await task.stream.untilText('Old')

  // The transaction that would store the answer waits for the lock, and gets it when its worker is already frozen.
  const unlock = await cluster.lockSession(task.sessionId)
  staleReply.end()
  await expect.poll(() => backends(cluster, `wait_event_type = 'Lock'`)).toHaveLength(1)
  worker.freeze()
  await unlock()
  await expect
    .poll(() => backends(cluster, `state = 'idle in transaction' and backend_xid is not null`))
    .toHaveLength(1)
  await cluster.expireLeases()
  const successor = await cluster.start('worker')
  const reply = await fresh.begun

  await thawUntilIdle(expect, worker)
  reply.text('New')
  await endWithThawedAlone(task, reply, successor)
  await expectOutcome(expect, api, task, { text: 'New', lost: [true, false] })
})

// Only Linux gives PostgreSQL a time-out for data that the other side does not take.
test.runIf(process.platform === 'linux')(
  'nor does one frozen while it holds the lock and is being sent a long history',
  async ({ cluster, expect }) => {
    const [api, worker] = await Promise.all([cluster.startApi(), cluster.start('worker')])
    const { agentId } = await cluster.agent(api, ['Short', 'Recovered'])
    const { session } = await api.turn({ agentId })
    await cluster.store.sql(`update messages set body = jsonb_set(body::jsonb, '{text}', to_jsonb(repeat('x', 12000000)))
    where kind = 'USER'`)

    worker.freeze()
    const { id } = await api.send({ sessionId: session.id })
    const unlock = await cluster.lockSession(session.id)
    worker.thaw()
    await expect.poll(() => backends(cluster, `wait_event_type = 'Lock'`)).toHaveLength(1)
    worker.freeze()
    await unlock()
    await expect.poll(() => backends(cluster, `wait_event = 'ClientWrite'`)).toHaveLength(1)
    await cluster.expireLeases()
    const successor = await cluster.start('worker')
    expect(await api.settled(id)).toMatchObject({ status: 'COMPLETED', result: 'Recovered' })

    await thawUntilIdle(expect, worker)
    await successor.kill('SIGTERM')
    expect(await api.turn({ sessionId: session.id })).toMatchObject({ status: 'COMPLETED' })
  },
)

test('a worker that fetched a job and froze does not take the task from the next one', async ({ cluster, expect }) => {
  const [api, worker] = await Promise.all([cluster.startApi(), cluster.startBehindProxy('worker')])
  const answer = byHand()
  const { agentId } = await cluster.agent(api, [answer])
  const sessionId = await api.createSession({ agentId })
  const opening = worker.proxy.silenceAt(sessionId)
  const { id } = await api.send({ sessionId })
  const task = { id, sessionId, stream: api.followTask(id) }
  const link = await opening
  worker.freeze()
  await cluster.expireLeases()
  const successor = await cluster.start('worker')
  const reply = await answer.begun

  await link.resume()
  await thawUntilIdle(expect, worker)
  reply.text('Mine')
  await endWithThawedAlone(task, reply, successor)
  await expectOutcome(expect, api, task, { text: 'Mine' })
})

test('a job that comes back after its task has ended does nothing', async ({ cluster, expect }) => {
  const { api } = await cluster.start()
  const answer = byHand()
  const task = await cluster.ask(api, answer)
  const reply = await answer.begun
  const runJobs = () => cluster.store.sql(`select id, data from pgboss.job where name = 'run'`)
  const [job] = await runJobs()
  reply.text('Once')
  reply.end()
  await expect.poll(runJobs).toEqual([])

  await cluster.store.sql(`insert into pgboss.job (id, name, data, retry_count) values ($1, 'run', $2, 1)`, [
    job.id,
    job.data,
  ])
  await expect.poll(runJobs).toEqual([])
  expect(task.model.requests).toHaveLength(1)
  await expectOutcome(expect, api, task, { text: 'Once' })
})
