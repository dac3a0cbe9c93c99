import { readdirSync } from 'node:fs'
import pg from 'pg'
import { textOf } from '../support/api.ts'
import { byHand } from '../support/replies.ts'
import { gate } from '../support/stand-in/stand-in.ts'
import { test, testOnEmptyDatabase } from './support/cluster.ts'
import { expectOutcome, toolResults } from './support/outcome.ts'

testOnEmptyDatabase(
  'nodes that start together on an empty database migrate once, and make one starter agent',
  async ({ cluster, expect }) => {
    expect(await cluster.store.sql(`select from pg_tables where schemaname in ('public', 'pgboss')`)).toEqual([])
    const nodes = await Promise.all(['api', 'worker', 'all', 'all'].map((role) => cluster.start(role)))
    const applied = await cluster.store.sql('select name from runwire_migrations order by name')
    expect(applied.map(({ name }) => name)).toEqual(readdirSync('migrations').sort())
    expect(await cluster.store.sql('select from workspaces')).toHaveLength(1)
    const [{ api }, worker] = nodes
    expect(await api.gql('{ agents { nodes { name } } }')).toEqual({ nodes: [{ name: 'Assistant' }] })
    expect(await Promise.all(nodes.map((node) => node.readiness()))).toEqual([200, 200, 200, 200])
    expect((await worker.api.post({ query: '{ __typename }' })).status).toBe(404)
    await expectOutcome(expect, api, await cluster.ask(api, 'Hello'), { text: 'Hello' })
  },
)

test('a task is sent on one node, followed on a second and cancelled on a third; a disconnect stops nothing', async ({
  cluster,
  expect,
}) => {
  const [first, second, third] = await Promise.all(['all', 'api', 'api'].map((role) => cluster.start(role)))
  const answer = byHand()
  const task = await cluster.ask(first.api, answer)
  const reply = await answer.begun
  reply.text('One. ')
  await task.stream.untilText('One. ')
  await task.stream.close()

  const stream = second.api.followTask(task.id)
  await stream.untilText('One. ')
  reply.text('Two.')
  await stream.untilText('Two.')
  // The model is silent, so the worker cannot learn of the cancel from a refused write.
  await third.api.cancel(task.id)
  await reply.closed
  await expectOutcome(expect, third.api, { ...task, stream }, { text: 'One. Two.', status: 'CANCELLED' })
})

test('a run tells other nodes of its deltas only once one of them follows it', async ({
  cluster,
  expect,
  onTestFinished,
}) => {
  const [{ api }, far] = await Promise.all([cluster.start('all'), cluster.startApi()])
  const answer = byHand()
  const task = await cluster.ask(api, answer)
  const reply = await answer.begun
  async function say(text, stream) {
    reply.text(text)
    await stream.untilText(text)
  }
  await say('First, ', task.stream)
  const listener = new pg.Client(cluster.store.env.DATABASE_URL).on('error', () => {})
  onTestFinished(() => listener.end())
  const heard = []
  listener.on('notification', ({ payload }) => payload.includes(task.sessionId) && heard.push(payload))
  await listener.connect()
  await listener.query('listen runwire')
  for (const text of ['second, ', 'third, ']) await say(text, task.stream)
  await listener.query('select')
  expect(heard).toEqual([])

  const stream = far.followTask(task.id)
  for (const text of ['fourth, ', 'fifth.']) await say(text, stream)
  await expect.poll(() => heard).not.toEqual([])
  reply.end()
  await expectOutcome(expect, far, { ...task, stream }, { text: 'First, second, third, fourth, fifth.' })
})

test('no delta follows a cancel that another node makes in full flow', async ({ cluster, expect }) => {
  const [api, worker] = await Promise.all([cluster.startApi(), cluster.start('worker')])
  async function flowing(reply) {
    const flow = setInterval(() => reply.text('x'), 2)
    await reply.closed
    clearInterval(flow)
  }
  async function cancelInFlow() {
    const task = await cluster.ask(api, flowing)
    await task.stream.untilText('xxx')
    await api.cancel(task.id)
    return task
  }
  const tasks = await Promise.all(Array.from({ length: 20 }, cancelInFlow))
  await expect.poll(() => worker.api.metric('runwire_active_runs')).toBe(0)
  for (const task of tasks) {
    await expectOutcome(expect, api, task, { text: textOf(await task.stream.all()), status: 'CANCELLED' })
  }
})

test('maxConcurrentTasks holds across nodes', async ({ cluster, expect }) => {
  const nodes = await Promise.all(['all', 'all', 'worker'].map((role) => cluster.start(role)))
  const { api } = nodes[0]
  const { agentId, model } = await cluster.agent(api, [], { maxConcurrentTasks: 2 })
  const go = gate()
  model.fallback = (reply) => go.opened.then(() => reply.text('Done'))
  const tasks = await Promise.all(
    Array.from({ length: 24 }, (_, index) => nodes[index % 2].api.createTask({ agentId })),
  )
  await expect.poll(() => model.requests.length).toBe(2)
  expect(await api.metric('runwire_tasks{status="QUEUED"}')).toBe(22)

  go.open()
  const ended = await Promise.all(tasks.map(({ id }) => api.settled(id, 'status startedAt completedAt')))
  expect(ended.map(({ status }) => status)).toEqual(tasks.map(() => 'COMPLETED'))
  const runningAt = (time) => ended.filter(({ startedAt, completedAt }) => startedAt <= time && time < completedAt)
  expect(Math.max(...ended.map(({ startedAt }) => runningAt(startedAt).length))).toBe(2)
  expect(model.requests).toHaveLength(24)
  expect(await api.turn({ sessionId: tasks[0].session.id })).toMatchObject({ status: 'COMPLETED' })
})

test('events larger than a notification reach another node, in order', async ({ cluster, expect }) => {
  const [api] = await Promise.all([cluster.startApi(), cluster.start('worker')])
  const [wide, long] = ['漢'.repeat(3000), 'r'.repeat(200_000)]
  const answer = byHand()
  const task = await cluster.ask(api, answer, 'Small.')
  await task.stream.until('RunStarted')
  const reply = await answer.begun
  reply.text(wide)
  await task.stream.untilText(wide)
  reply.call('look')
  reply.end()
  await (await cluster.tools.call(1)).answer(long)
  const events = await expectOutcome(expect, api, task, { text: `${wide}Small.` })
  expect(toolResults(events)).toMatchObject([{ output: long }])
})

test('a client that keeps reconnecting, on alternating nodes, gets what an unbroken one gets', async ({
  cluster,
  expect,
}) => {
  const nodes = await Promise.all([cluster.start('all'), cluster.start('api')])
  const answer = byHand()
  const task = await cluster.ask(nodes[0].api, answer, 'End.')
  const joined = []
  let hops = 0
  const resume = () => nodes[hops++ % 2].api.followTask(task.id, joined.at(-1)?.sequence ?? 0)
  async function hop() {
    const stream = resume()
    await stream.until(() => true)
    joined.push(...stream.events.slice(0, 1 + (hops % 3)))
    await stream.close()
  }

  const reply = await answer.begun
  const pieces = Array.from({ length: 2000 }, (_, index) => `${index} `)
  for (let start = 0; start < pieces.length; start += 40) {
    reply.text(...pieces.slice(start, start + 40))
    await hop()
  }
  reply.call('look')
  reply.end()
  await (await cluster.tools.call(1)).answer('Seen')
  while (joined.at(-1).__typename !== 'TaskFinished') await hop()

  expect(await resume().all()).toEqual([])
  expect(joined).toEqual(await expectOutcome(expect, nodes[1].api, task, { text: `${pieces.join('')}End.` }))
})

test('one batch of deltas from more sessions than a notification can name reaches another node', async ({
  cluster,
  expect,
}) => {
  const [{ api }, worker] = await Promise.all([
    cluster.start('api'),
    cluster.startBehindProxy('worker', { RUNWIRE_QUERY_TIMEOUT_SECONDS: '100' }),
  ])
  const answers = Array.from({ length: 320 }, byHand)
  const { agentId } = await cluster.agent(api, answers)
  const tasks = []
  for (const _ of answers) {
    const { id, session } = await api.send({ agentId })
    tasks.push({ id, sessionId: session.id, stream: api.followTask(id) })
  }
  const replies = await Promise.all(answers.map(({ begun }) => begun))
  await Promise.all(tasks.map(({ stream }) => stream.until('RunStarted')))

  // While the first delta's commit is held up, all the others gather for the second.
  const heldUp = worker.proxy.silenceAt('At once')
  replies[0].text('At once')
  const link = await heldUp
  for (const reply of replies.slice(1)) reply.text('At once')
  await expect.poll(() => worker.api.metric('runwire_first_delta_seconds_count')).toBe(320)
  await link.resume()
  await Promise.all(tasks.map(({ stream }) => stream.untilText('At once')))
  expect(await worker.api.metric('runwire_delta_commit_seconds_count')).toBe(2)

  for (const reply of replies) reply.end()
  for (const { stream } of tasks) expect((await stream.all()).at(-1).task.result).toBe('At once')
  await expectOutcome(expect, api, tasks.at(-1), { text: 'At once' })
})
