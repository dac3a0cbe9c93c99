import { callBack, startBackend } from '../support/backend.ts'
import { calling } from '../support/replies.ts'
import { test } from './support/cluster.ts'

const env = { RUNWIRE_ALLOWED_HOSTS: '127.0.0.1' }

test('after a kill, an idempotent call is sent again with its key, and no other is', async ({ cluster, expect }) => {
  const api = await cluster.startApi(env)
  const startWorker = () => cluster.start('worker', { ...env, RUNWIRE_PUBLIC_URL: api.url })
  const worker = await startWorker()
  const kinds = [{ idempotent: true }, { idempotent: false }, { idempotent: true }, { idempotent: false }]
  const calls = []
  for (const kind of kinds) {
    const backend = await startBackend(api, () => {}, kind)
    const { agentId } = await cluster.agent(api, [calling([backend.name])], { tools: [backend.name] })
    calls.push({ backend, task: await api.send({ agentId }), first: await backend.payload() })
    backend.answer = (response) => response.end('Once')
  }
  const [again, , calledBack, changed] = calls
  await worker.kill()
  await callBack(calledBack.first.callbackUrl, { output: 'Called back' })
  await api.mutate('updateHttpTool', { idempotent: true }, '__typename', changed.backend.id)
  await cluster.expireLeases()
  await startWorker()

  const outcomes = []
  for (const { backend, task } of calls) {
    await api.followTask(task.id).all()
    outcomes.push([backend.requests.length, ...(await api.results(task.session.id))])
  }
  const unknown = [1, expect.stringContaining('Outcome unknown')]
  expect(outcomes).toEqual([[2, 'Once'], unknown, [1, 'Called back'], unknown])
  expect(await again.backend.payload(1)).toEqual(again.first)
})
