import { expect, onTestFinished, test } from 'vitest'
import { examplesIn } from '../support/docs.ts'
import { freePort } from '../support/postgres-server.ts'
import { startProcess } from '../support/processes.ts'
import { calling } from '../support/replies.ts'
import { stalling } from '../support/stand-in/stand-in.ts'
import { allowPrivate, deliveriesOf } from './support/receiver.ts'
import { useWebhooks } from './support/use-webhooks.ts'

const runwire = useWebhooks(allowPrivate)
const { api } = runwire

test('a completed task is posted, signed, and logged', async () => {
  const receiver = await runwire.receiver()
  const { agentId } = await runwire.agent()
  const metadata = { order: 'Café ☕' }
  const task = await api.createTask({ agentId, issueKey: 'SHOP-1', metadata })
  const [{ id: workspaceId }] = await api.gql('{ workspaces { id } }')
  const ids = { workspaceId, agentId, sessionId: task.session.id, taskId: task.id }
  expect(await receiver.payload()).toEqual({
    type: 'task.completed',
    timestamp: (await api.settled(task.id, 'completedAt')).completedAt,
    data: { ...ids, source: 'API', status: 'COMPLETED', issueKey: 'SHOP-1', metadata, errorCode: null },
  })
  expect(await runwire.attempted(receiver)).toEqual({
    id: receiver.requests[0].headers['webhook-id'],
    topic: 'TASK_COMPLETED',
    task: { id: task.id },
    attempts: 1,
    lastStatusCode: 200,
    lastError: null,
    nextAttemptAt: null,
    deliveredAt: expect.any(String),
  })
})

test('a webhook hears of its own topics and agents alone', async () => {
  const failing = await runwire.agent([(reply) => reply.refuse(403, 'No.')])
  const asking = await runwire.agent([calling(['pick'])])
  const all = await runwire.receiver()
  const ofTopic = await runwire.receiver({ topics: ['TASK_WAITING'] })
  const ofAgent = await runwire.receiver({ agentIds: [failing.agentId] })

  const { error } = await api.turn({ agentId: failing.agentId })
  expect(await all.payload(0)).toMatchObject({ type: 'task.failed', data: { errorCode: error.code } })
  const clientTools = [{ name: 'pick', description: 'Picks.', inputSchema: { type: 'object' } }]
  const task = await api.turn({ sessionId: await api.createSession({ agentId: asking.agentId, clientTools }) })
  expect(await all.payload(1)).toMatchObject({ type: 'task.waiting', data: { status: 'WAITING', source: 'CHAT' } })
  await api.cancel(task.id)
  expect(await all.payload(2)).toMatchObject({ type: 'task.cancelled', data: { taskId: task.id } })

  expect(await deliveriesOf(api, ofTopic)).toMatchObject([{ topic: 'TASK_WAITING' }])
  expect(await deliveriesOf(api, ofAgent)).toMatchObject([{ topic: 'TASK_FAILED' }])
})

test("a webhook hears nothing of another workspace, and cannot name that one's agent", async () => {
  const { id: workspaceId } = (await api.mutate('createWorkspace', { name: 'Other' }, 'workspace { id }')).workspace
  const { agentId } = await runwire.agent()
  const [own, other] = [await runwire.receiver(), await runwire.receiver({ workspaceId })]
  await expect(other.register(api, { workspaceId, agentIds: [agentId] })).rejects.toMatchObject({ code: 'NOT_FOUND' })
  await api.turn({ agentId })
  await own.payload()
  expect(await deliveriesOf(api, other)).toEqual([])
})

test('a task that goes with its session is still announced in full', async () => {
  const receiver = await runwire.receiver()
  const { agentId } = await runwire.agent([stalling('Half')])
  const task = await api.createTask({ agentId, metadata: { order: 1 } })
  await api.followTask(task.id).untilText('Half')
  await api.remove('deleteSession', task.session.id)
  expect(await receiver.payload()).toMatchObject({ type: 'task.cancelled', data: { metadata: { order: 1 } } })
  expect((await runwire.attempted(receiver)).task).toBeNull()
})

test('the examples of docs/webhooks.md create a webhook, receive a task and read the log', async () => {
  const [create, example, program, log] = examplesIn('docs/webhooks.md')
  const port = await freePort()
  const { webhook, secret } = await api.gql(create, { url: `http://127.0.0.1:${port}/` })
  onTestFinished(() => api.remove('deleteWebhook', webhook.id))
  const partner = startProcess(['--input-type=module', '--eval', program], { PORT: port, WEBHOOK_SECRET: secret })
  onTestFinished(() => partner.kill())
  await partner.printed(/Listening/)
  const witness = await runwire.receiver()

  const { id } = await api.turn({ agentId: (await runwire.agent()).agentId })
  await partner.printed(new RegExp(`task.completed ${id}`))
  expect(Object.keys((await witness.payload()).data)).toEqual(Object.keys(JSON.parse(example).data))
  await runwire.attempted(webhook)
  expect((await api.gql(log))[0].deliveries.nodes).toMatchObject([{ lastStatusCode: 204 }])
})
