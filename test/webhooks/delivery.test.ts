import { once } from 'node:events'
import { expect, test } from 'vitest'
import { allowPrivate, deliveriesOf } from './support/receiver.ts'
import { eventually, useWebhooks } from './support/use-webhooks.ts'

// No attempt times out by itself, so whatever a hanging one delays would never happen.
const runwire = useWebhooks({ ...allowPrivate, RUNWIRE_WEBHOOK_TIMEOUT_SECONDS: '300' })
const { api } = runwire

const hanging = () => {}
const answering = (status, headers) => (response) => response.writeHead(status, headers).end('A secret')
const endTask = async () => api.turn({ agentId: (await runwire.agent()).agentId })
const secondsUntil = (time) => (Date.parse(time) - Date.now()) / 1000
const editWhileDown = (statement, env = {}) => runwire.restart(env, () => runwire.store.sql(statement))

/** Adds copies of the receiver's deliveries, all due. */
const copies = (receiver, count) => `
  insert into webhook_deliveries (id, webhook_id, workspace_id, notice_id, task_id, topic, body, next_attempt_at)
  select id || '_' || copy, webhook_id, workspace_id, gen_random_uuid(), task_id, topic, body, now()
  from webhook_deliveries, generate_series(1, ${count}) as copy where webhook_id = '${receiver.id}'`

test('a failed attempt is made again, with the same id and body and a fresh signature', async () => {
  const receiver = await runwire.receiver({}, answering(500))
  await endTask()
  await receiver.payload(0)
  receiver.answer = answering(204)
  await receiver.payload(1)
  const [first, second] = receiver.requests
  expect([second.body, second.headers['webhook-id']]).toEqual([first.body, first.headers['webhook-id']])
  expect(second.headers['webhook-timestamp'] - first.headers['webhook-timestamp']).toBeGreaterThanOrEqual(5)
  expect(await runwire.attempted(receiver, 2)).toMatchObject({ lastError: null, deliveredAt: expect.any(String) })
})

test('each kind of answer is logged, with no word of the response or the URL', async () => {
  const endless = (response) => response.writeHead(200).write('x'.repeat(100_000))
  const cases = [
    [answering(307, { location: '/moved' }), { lastStatusCode: 307, lastError: 'The receiver answered 307.' }],
    [answering(410), { nextAttemptAt: null, deliveredAt: null, lastError: 'Given up. The receiver answered 410.' }],
    [(response) => response.destroy(), { lastStatusCode: null, lastError: 'The request failed with ECONNRESET.' }],
    [endless, { lastStatusCode: 200, lastError: null }],
  ]
  const receivers = await Promise.all(cases.map(([answer]) => runwire.receiver({}, answer)))
  await endTask()
  for (const [index, receiver] of receivers.entries()) {
    expect(await runwire.attempted(receiver)).toMatchObject(cases[index][1])
    expect(receiver.requests.filter(({ path }) => path !== '/hook')).toEqual([])
  }
})

test.each([
  ['seconds', '7200', 7200],
  ['a date', new Date(Date.now() + 7_200_000).toUTCString(), 7200],
  ['more than a day', '9'.repeat(400), 86_400],
])('a Retry-After of %s puts off that delivery, and not the next', async (_form, header, seconds) => {
  const receiver = await runwire.receiver({}, answering(429, { 'retry-after': header }))
  await endTask()
  const wait = secondsUntil((await runwire.attempted(receiver)).nextAttemptAt)
  expect(wait).toBeGreaterThan(seconds * 0.95)
  expect(wait).toBeLessThan(seconds * 1.11)
  const { id } = await endTask()
  expect((await receiver.payload(1)).data.taskId).toBe(id)
})

test('a shutdown is no failed attempt, a time-out is one, and the last is given up', async () => {
  const receiver = await runwire.receiver({}, hanging)
  await endTask()
  await receiver.payload()
  const before = await editWhileDown(
    `update webhook_deliveries set attempts = attempts + 10 returning attempts, last_error`,
    { RUNWIRE_WEBHOOK_TIMEOUT_SECONDS: '1' },
  )
  expect(before).toEqual([{ attempts: 10, last_error: null }])
  expect(await runwire.attempted(receiver, 11)).toMatchObject({
    attempts: 11,
    lastError: 'Given up. No answer came within 1 s.',
    nextAttemptAt: null,
    deliveredAt: null,
  })

  const pending = await runwire.receiver({}, answering(503, { 'retry-after': '3600' }))
  receiver.answer = answering(200)
  await endTask()
  await eventually(async () => (await runwire.attempted(pending)).lastStatusCode)
  // Upkeep prunes what is old and settled. A start queues it, unless one is already waiting.
  await editWhileDown(`
    with waiting as (delete from pgboss.job where name = 'upkeep')
    update webhook_deliveries set created_at = now() - interval '31 days' where attempts = 11 or last_status_code = 503`)
  await eventually(async () => (await deliveriesOf(api, receiver)).length === 1)
  expect(await deliveriesOf(api, pending)).toHaveLength(1)
})

test('thousands of deliveries to a dead receiver delay no other, and end with their webhook', async () => {
  const [dead, healthy] = [await runwire.receiver({}, hanging), await runwire.receiver({}, hanging)]
  await endTask()
  await Promise.all([dead.payload(), healthy.payload()])
  const stored = await runwire.restart({}, async () => {
    await runwire.store.sql(copies(dead, 3000))
    await runwire.store.sql(copies(healthy, 300))
    healthy.answer = answering(200)
    return runwire.store.sql('select * from webhooks')
  })
  expect(JSON.stringify(stored)).not.toContain(dead.secret.slice(6))
  await Promise.all([healthy.payload(301), dead.payload(16)])
  const { id } = await endTask()
  expect((await healthy.payload(302)).data.taskId).toBe(id)
  expect(healthy.connections).toBeLessThan(100)
  expect(dead.requests).toHaveLength(1 + 16)

  await api.remove('deleteWebhook', dead.id)
  await Promise.all(dead.requests.slice(1).map(({ response }) => once(response.end(), 'close')))
  await endTask()
  await healthy.payload(303)
  expect(dead.requests).toHaveLength(1 + 16)
})
