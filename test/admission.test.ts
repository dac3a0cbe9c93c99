import { expect, test } from 'vitest'
import { useRunwire } from './support/runwire.ts'
import { gate, stalling } from './support/stand-in/stand-in.ts'

const runwire = useRunwire({ env: { RUNWIRE_MAX_SESSION_TASKS: '5' } })
const { api } = runwire

const prompts = (model) => model.requests.map(({ messages }) => messages.at(-1).content.at(-1).text)
const statusesOf = (tasks) => Promise.all(tasks.map(async ({ id }) => (await api.read('task', id, 'status')).status))
const allSettled = (tasks) => Promise.all(tasks.map(({ id }) => api.settled(id)))
const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)))

async function busySession() {
  const { agentId, model } = await runwire.agent([stalling('Working')])
  const first = await api.send({ agentId, text: 'first' })
  await api.followTask(first.id).untilText('Working')
  return { agentId, model, first, sessionId: first.session.id }
}

test('REJECT refuses a message to a busy session, and stores nothing', async () => {
  const { sessionId } = await busySession()
  const before = await api.read('session', sessionId, 'lastSequence tasks { totalCount }')
  await expect(api.send({ sessionId })).rejects.toMatchObject({ code: 'SESSION_BUSY' })
  expect(await api.read('session', sessionId, 'lastSequence tasks { totalCount }')).toEqual(before)
})

test('ENQUEUE runs messages in order, up to the limit, and a cancelled one is never asked', async () => {
  const { sessionId, model, first } = await busySession()
  const queued = []
  for (const text of ['a', 'b', 'c', 'd']) queued.push(await api.send({ sessionId, text, whenBusy: 'ENQUEUE' }))
  await expect(api.send({ sessionId, whenBusy: 'ENQUEUE' })).rejects.toMatchObject({
    code: 'LIMIT_EXCEEDED',
    limit: 'RUNWIRE_MAX_SESSION_TASKS',
  })
  await api.cancel(queued[1].id)
  expect(await statusesOf([first, ...queued])).toEqual(['RUNNING', 'QUEUED', 'CANCELLED', 'QUEUED', 'QUEUED'])
  await api.cancel(first.id)
  await allSettled(queued)
  expect(prompts(model)).toEqual(['first', 'a', 'c', 'd'])
})

test('INTERRUPT cancels the unfinished tasks, then runs', async () => {
  const { sessionId, model, first } = await busySession()
  const queued = await api.send({ sessionId, whenBusy: 'ENQUEUE' })
  const last = await api.turn({ sessionId, text: 'instead', whenBusy: 'INTERRUPT' })
  expect(await statusesOf([first, queued, last])).toEqual(['CANCELLED', 'CANCELLED', 'COMPLETED'])
  expect(model.requests[1].messages.map(({ content }) => content[0].text)).toEqual(['first', 'Working', 'instead'])
})

test('of messages that race for an idle session, one wins', async () => {
  const { agentId } = await runwire.agent([stalling()])
  const sessionId = await api.createSession({ agentId })
  const outcomes = await times(8, () =>
    api.send({ sessionId }).then(
      () => 'accepted',
      ({ code }) => code,
    ),
  )
  expect(outcomes.sort()).toEqual([...Array(7).fill('SESSION_BUSY'), 'accepted'])
})

test('an idempotency key gives one task, however the repeats race, and refuses other input', async () => {
  const { agentId } = await runwire.agent()
  const input = { agentId, idempotencyKey: 'once', metadata: { a: 1, b: 2 } }
  const tasks = await times(8, () => api.send(input))
  tasks.push(await api.turn({ ...input, metadata: { b: 2, a: 1 }, whenBusy: null }))
  expect(new Set(tasks.map(({ id }) => id)).size).toBe(1)
  expect((await api.gql(`{ sessions(agentId: "${agentId}") { totalCount } }`)).totalCount).toBe(1)
  await expect(api.send({ ...input, text: 'Other' })).rejects.toMatchObject({ code: 'CONFLICT' })
  await expect(api.createTask(input)).rejects.toMatchObject({ code: 'CONFLICT' })
})

test('a repeat is recognised before the session is found busy', async () => {
  const { agentId } = await runwire.agent([stalling()])
  const input = { sessionId: await api.createSession({ agentId }), idempotencyKey: 'busy' }
  expect((await api.send(input)).id).toBe((await api.send(input)).id)
})

test('a paused agent starts nothing; then higher priority goes first, and equal ones oldest first', async () => {
  const { agentId, model } = await runwire.agent()
  expect((await api.updateAgent(agentId, { paused: true }, 'status')).agent.status).toBe('PAUSED')
  const tasks = []
  for (const [prompt, priority] of Object.entries({ low: -1, old: 0, high: 9, young: 0 })) {
    tasks.push(await api.createTask({ agentId, prompt, priority }))
  }
  const chat = await api.send({ sessionId: await api.createSession({ agentId, model: runwire.standIn.script().id }) })
  expect(new Set(await statusesOf([...tasks, chat]))).toEqual(new Set(['QUEUED']))
  await api.updateAgent(agentId, { paused: false })
  expect((await allSettled([...tasks, chat])).map(({ status }) => status)).toEqual(Array(5).fill('COMPLETED'))
  expect(prompts(model)).toEqual(['high', 'old', 'young', 'low'])
})

test('maxConcurrentTasks is filled and never passed, and chat turns do not count', async () => {
  const { agentId, model } = await runwire.agent([], { maxConcurrentTasks: 3 })
  const release = gate()
  let [running, most] = [0, 0]
  model.fallback = async (reply) => {
    most = Math.max(most, ++running)
    await release.opened
    running--
    reply.text('done')
  }
  const tasks = await times(24, () => api.createTask({ agentId }))
  await expect.poll(() => running).toBe(3)
  const sessionId = await api.createSession({ agentId, model: runwire.standIn.script().id })
  expect((await api.turn({ sessionId })).status).toBe('COMPLETED')
  await api.updateAgent(agentId, { maxConcurrentTasks: 5 })
  await expect.poll(() => running).toBe(5)
  release.open()
  expect((await allSettled(tasks)).map(({ result }) => result)).toEqual(Array(24).fill('done'))
  expect(most).toBe(5)
})

test('tasks with one issue key share a session with no owner, also when they race', async () => {
  const { agentId, model } = await runwire.agent([], { maxConcurrentTasks: 5 })
  const tasks = await allSettled(await times(4, () => api.createTask({ agentId, issueKey: 'BUG-7' })))
  expect(new Set(tasks.map(({ session }) => session.id)).size).toBe(1)
  expect(model.requests.map(({ messages }) => messages.length)).toEqual([1, 3, 5, 7])
  expect(await api.read('session', tasks[0].session.id, 'owner { id } visibility')).toEqual({
    owner: null,
    visibility: 'WORKSPACE',
  })
})

test("cancelTasks ends the agent's background tasks, and leaves its chat turns", async () => {
  const { agentId, model, first: chat } = await busySession()
  model.fallback = stalling('Busy')
  const tasks = await times(60, () => api.createTask({ agentId }))
  await expect.poll(() => model.requests.length).toBe(2)
  expect(await api.gql(`mutation { cancelTasks(agentId: "${agentId}") { cancelled } }`)).toEqual({ cancelled: 60 })
  expect(await statusesOf([chat, ...tasks])).toEqual(['RUNNING', ...Array(60).fill('CANCELLED')])
  expect(model.requests).toHaveLength(2)
})

test('deleting an agent cancels its tasks, and its sessions stay readable', async () => {
  const { agentId, sessionId, first } = await busySession()
  const queued = await api.send({ sessionId, whenBusy: 'ENQUEUE' })
  await api.remove('deleteAgent', agentId)
  expect(await statusesOf([first, queued])).toEqual(['CANCELLED', 'CANCELLED'])
  expect(await api.read('agent', agentId, 'id')).toBeNull()
  expect((await api.read('session', sessionId, 'agent { deletedAt }')).agent.deletedAt).toEqual(expect.any(String))
  await expect(api.send({ sessionId })).rejects.toMatchObject({ code: 'CONFLICT' })
  await expect(api.send({ agentId })).rejects.toMatchObject({ code: 'NOT_FOUND' })
})

test('deleting a session stops its run, ends its subscriptions, frees its slot and erases it', async () => {
  const hungUp = gate()
  const { agentId } = await runwire.agent([(reply) => stalling('Secret')(reply).then(hungUp.open)])
  const [task, next] = [await api.createTask({ agentId }), await api.createTask({ agentId })]
  const streams = [api.followTask(task.id), api.followSession(task.session.id)]
  for (const stream of streams) await stream.untilText('Secret')
  await api.remove('deleteSession', task.session.id)

  await hungUp.opened
  for (const stream of streams) expect(await stream.ended).toMatchObject([{ extensions: { code: 'NOT_FOUND' } }])
  expect((await api.settled(next.id)).status).toBe('COMPLETED')
  const counts = ['tasks', 'runs', 'messages', 'events'].map(
    (table) => `(select count(*) from ${table} where session_id = $1)`,
  )
  const left = await runwire.restart({}, () =>
    runwire.store.sql(`select (${counts.join(' + ')})::int as rows`, [task.session.id]),
  )
  expect(left).toEqual([{ rows: 0 }])
})

test('tasks and sessions can be filtered', async () => {
  const { agentId } = await runwire.agent()
  const done = await api.createTask({
    agentId,
    issueKey: 'K',
    metadata: { batch: 1, tags: ['a', 'b'] },
    waitSeconds: 50,
  })
  await api.updateAgent(agentId, { paused: true })
  const queued = await api.createTask({ agentId, metadata: { batch: 2 } })
  const ids = async (list, filter) =>
    (await api.gql(`{ ${list}(agentId: "${agentId}", ${filter}) { nodes { id } } }`)).nodes.map(({ id }) => id)
  expect(await ids('tasks', '')).toEqual([queued.id, done.id])
  expect(await ids('tasks', 'status: [QUEUED]')).toEqual([queued.id])
  expect(await ids('tasks', 'issueKey: "K"')).toEqual([done.id])
  expect(await ids('tasks', 'metadata: {tags: ["b"]}')).toEqual([done.id])
  expect(await ids('tasks', 'updatedSince: "2000-01-01T00:00:00Z"')).toEqual([done.id, queued.id])
  expect(await ids('tasks', 'updatedSince: "2999-01-01T00:00:00+02:00"')).toEqual([])
  const sessionId = await api.createSession({ agentId, metadata: { customer: 'acme' } })
  expect(await ids('sessions', 'metadata: {customer: "acme"}')).toEqual([sessionId])
  expect(await ids('sessions', '')).toEqual([sessionId, queued.session.id, done.session.id])
})
