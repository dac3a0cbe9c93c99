// These wait out real leases, so they run side by side.

import { setTimeout as sleep } from 'node:timers/promises'
import { typesOf } from '../support/api.ts'
import { byHand, calling } from '../support/replies.ts'
import { stalling } from '../support/stand-in/stand-in.ts'
import { leaseMs, test, testOnOwnPostgres } from './support/cluster.ts'
import { expectOutcome, toolResults } from './support/outcome.ts'

test.concurrent('a healthy worker whose tool takes five leases is left alone', async ({ cluster, expect }) => {
  const [{ api }] = await Promise.all([cluster.start('all'), cluster.start('worker')])
  const task = await cluster.ask(api, calling(['pay']), 'Paid.')
  const call = await cluster.tools.call(1)
  await sleep(5 * leaseMs)
  call.answer('Receipt')
  const events = await expectOutcome(expect, api, task, { text: 'Paid.' })
  expect(toolResults(events)).toMatchObject([{ output: 'Receipt' }])
  expect(cluster.tools.names()).toEqual(['pay'])
})

test.concurrent('after a kill in mid-stream, another worker discards the draft and answers afresh', async ({
  cluster,
  expect,
  annotate,
}) => {
  const [api, worker] = await Promise.all([cluster.startApi(), cluster.start('worker')])
  const task = await cluster.ask(api, stalling('Half an'), 'A whole answer')
  const delta = await task.stream.until('TextDelta')
  await cluster.start('worker')
  const killedAt = performance.now()
  await worker.kill()
  await task.stream.until((event) => event.run?.number === 2)
  await annotate(`From the kill to the next run: ${Math.round(performance.now() - killedAt)} ms`)

  const events = await expectOutcome(expect, api, task, { text: 'A whole answer', lost: [true, false] })
  expect(typesOf(events).slice(3, 7)).toEqual(['TextDelta', 'DraftDiscarded', 'RunStarted', 'TextDelta'])
  expect(events[4].messageId).toBe(delta.messageId)
  expect(task.model.requests[1].messages).toEqual(task.model.requests[0].messages)
})

/** `outage` lets the other node back in first, so that it finds every lease of the worker run out. */
async function outlast(cluster, expect, outage) {
  const worker = await cluster.startBehindProxy('all')
  const answers = Array.from({ length: 5 }, byHand)
  const tasks = await Promise.all(answers.map((answer) => cluster.ask(worker.api, answer)))
  const replies = await Promise.all(answers.map(({ begun }) => begun))
  for (const reply of replies) reply.text('Before, ')
  await Promise.all(tasks.map(({ stream }) => stream.untilText('Before, ')))

  const other = await outage(async () => {
    worker.proxy.cutAll()
    for (const reply of replies) reply.text('during, ')
    await sleep(leaseMs + 1000)
  })
  await expect.poll(other.readiness).toBe(200)
  // Time for the other node to look at the leases twice.
  await sleep(2000)
  worker.proxy.mend()
  const expired = `select from pgboss.job where state = 'active' and heartbeat_on < now() - interval '10s'`
  await expect.poll(() => cluster.store.sql(expired)).toEqual([])

  for (const reply of replies) {
    reply.text('after.')
    reply.end()
  }
  for (const task of tasks) await expectOutcome(expect, other.api, task, { text: 'Before, during, after.' })
}

test.concurrent('a network outage longer than a lease restarts no healthy run', ({ cluster, expect }) =>
  outlast(cluster, expect, async (meanwhile) => {
    const other = await cluster.startBehindProxy('all')
    other.proxy.cutAll()
    await meanwhile()
    other.proxy.mend()
    return other
  }))

testOnOwnPostgres.concurrent(
  'nor does a database that was down that long, even for a node that slept through it',
  ({ cluster, postgres, expect }) =>
    outlast(cluster, expect, async (meanwhile) => {
      const other = await cluster.start('all')
      other.freeze()
      await postgres.stop()
      await meanwhile()
      await postgres.start()
      other.thaw()
      return other
    }),
)
