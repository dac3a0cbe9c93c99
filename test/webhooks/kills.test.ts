import { test, testOnEitherDatabase } from '../faults/support/cluster.ts'
import { gate } from '../support/stand-in/stand-in.ts'
import { checkBatch, Heard, sendBatch } from './support/batch.ts'
import { allowPrivate, deliveriesOf, startReceiver } from './support/receiver.ts'
import { eventually } from './support/use-webhooks.ts'

testOnEitherDatabase('a kill just after a task ends loses no webhook', async ({ cluster, expect, onTestFinished }) => {
  const node = await cluster.start('all', allowPrivate)
  const receiver = await (await startReceiver(() => {})).register(node.api)
  onTestFinished(receiver.close)
  const task = await cluster.ask(node.api, 'Done.')
  await task.stream.until('TaskFinished')
  await node.kill()
  await cluster.expireLeases()

  receiver.answer = (response) => response.end()
  const { api } = await cluster.start('all', allowPrivate)
  await eventually(async () => (await deliveriesOf(api, receiver))[0]?.deliveredAt)
  expect(await deliveriesOf(api, receiver)).toHaveLength(1)
  expect(receiver.verify(receiver.requests.at(-1))).toMatchObject({ type: 'task.completed', data: { taskId: task.id } })
})

test('a notice reaches the webhooks of its time, once, however late and often its job runs', async ({
  cluster,
  expect,
  onTestFinished,
}) => {
  const api = await cluster.startApi(allowPrivate)
  const { agentId } = await cluster.agent(api)
  const cancelOne = async () => api.cancel((await api.createTask({ agentId })).id)
  const notices = () => cluster.store.sql(`select id, data from pgboss.job where name = 'notice'`)
  const [early, late] = [await startReceiver(), await startReceiver()]
  for (const { close } of [early, late]) onTestFinished(close)
  await cancelOne()
  expect(await notices()).toEqual([])

  await early.register(api)
  await cancelOne()
  await cluster.store.sql(`create table queued as select * from pgboss.job where name = 'notice'`)
  await late.register(api)
  await cluster.start('worker', allowPrivate)
  await early.payload()
  await eventually(async () => (await notices()).length === 0)
  await cluster.store.sql('insert into pgboss.job select * from queued')
  await eventually(async () => (await notices()).length === 0)
  expect([(await deliveriesOf(api, early)).length, (await deliveriesOf(api, late)).length]).toEqual([1, 0])
})

test('a batch that is sent twice comes through two workers and a kill', async ({ cluster, expect, onTestFinished }) => {
  const [size, maxConcurrentTasks] = [48, 6]
  // Neither worker has room for all the slots, so both hold runs when every slot is taken.
  const env = { ...allowPrivate, RUNWIRE_WORKER_CONCURRENCY: '4' }
  const [{ api }, doomed] = await Promise.all(['api', 'worker', 'worker'].map((role) => cluster.start(role, env)))
  const { agentId, model } = await cluster.agent(api, [], { maxConcurrentTasks })
  const killed = gate()
  model.fallback = async (reply, { messages }) => {
    if (model.requests.length > size / 2) await killed.opened
    reply.text(`{"item":${JSON.stringify(messages).match(/Item (\d+)/)[1]}}`)
  }
  const heard = new Heard(await (await startReceiver()).register(api))
  onTestFinished(heard.receiver.close)

  const sendings = await Promise.all([sendBatch(api, agentId, size), sendBatch(api, agentId, size)])
  await eventually(() => model.requests.length === size / 2 + maxConcurrentTasks)
  await eventually(
    async () => (await cluster.store.sql('select from runs where ended_at is null')).length === maxConcurrentTasks,
  )
  await doomed.kill()
  killed.open()
  await cluster.expireLeases()
  await heard.of(size)
  const { peak, lostRuns } = await checkBatch(api, agentId, sendings, heard)
  expect(peak).toBe(maxConcurrentTasks)
  expect(lostRuns).toBeGreaterThanOrEqual(2)
})
