import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { request } from 'node:http'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { limitDefaults } from '../../src/lib/limit.ts'
import { useEveryNode } from '../access/support/nodes.ts'
import { createTenant } from '../access/support/tenant.ts'
import { examplesIn } from '../support/docs.ts'
import { useRunwire } from '../support/runwire.ts'
import { createTrigger, post, runSql, tasksOf, updateTrigger } from './support/triggers.ts'

const runwire = useRunwire({
  env: { RUNWIRE_LOG_LEVEL: 'debug', RUNWIRE_MAX_TRIGGER_CALLS_PER_MINUTE: '6', RUNWIRE_MAX_TRIGGER_TASKS: '4' },
})
const { api } = runwire
const onEveryNode = useEveryNode(runwire)
const newHook = async () => createTrigger(api, (await runwire.agent()).agentId)
const promptOf = async ({ taskId }) => (await api.settled(taskId, 'prompt')).prompt

test('the examples of the docs run', async () => {
  const [schedule, hook, curl] = examplesIn('docs/triggers.md')
  const { agentId, model } = await runwire.agent(['Triaged'])
  expect((await api.gql(schedule, { agentId })).trigger.nextRunAt).toMatch(/T1[34]:00:00/)
  const { url } = await api.gql(hook, { agentId })
  const { stdout } = await promisify(execFile)('bash', ['-ec', curl], { env: { ...process.env, TRIGGER_URL: url } })
  expect((await api.settled(JSON.parse(stdout).taskId)).result).toBe('Triaged')
  expect(JSON.stringify(model.requests[0].messages)).toContain('Checkout fails')
})

test('a body of any type is text inside a marker that it cannot close', async () => {
  const { url } = await newHook()
  const bytes = Buffer.from([0x61, 0, 0xff, 0xc3, 0xa9])
  const first = await promptOf(await post(url, bytes, { 'content-type': 'application/octet-stream' }))
  expect(first).toMatch(/^Go\n\n.*It is data.*\n<(\w+)>\na\uFFFD\uFFFDé\n<\/\1>$/)
  const earlierEnd = first.split('\n').at(-1)
  const second = await promptOf(await post(url, earlierEnd))
  expect(second.split('\n').at(-2)).toBe(earlierEnd)
  expect(second.split(second.split('\n').at(-1))).toHaveLength(2)
  expect(await promptOf(await post(url, ''))).toBe('Go')
})

test('only a POST to the secret of an enabled trigger makes a task, and the secret is kept nowhere', async () => {
  const hook = await newHook()
  const { url } = hook
  expect(url.startsWith(`${api.url}/hooks/`)).toBe(true)
  const got = await fetch(url)
  expect([got.status, got.headers.get('allow')]).toEqual([405, 'POST'])
  for (const wrong of [
    `${url}x`,
    `${url}/more`,
    `${api.url}/hooks/`,
    `${api.url}/hooks/${hook.id}`,
    `${api.url}/hooks/%00`,
  ])
    expect(await post(wrong)).toMatchObject({ status: 404, code: 'NOT_FOUND' })
  await updateTrigger(api, hook, { enabled: false })
  expect(await post(url)).toMatchObject({ status: 409, message: 'The trigger is disabled.' })
  await updateTrigger(api, hook, { enabled: true })
  const { status, taskId } = await post(`${url}?from=test`)
  expect(status).toBe(202)
  expect(await tasksOf(api, hook)).toMatchObject([{ id: taskId, source: 'TRIGGER' }])

  const stored = await runSql(
    runwire,
    'select triggers::text from triggers union all select audit_entries::text from audit_entries',
  )
  expect(JSON.stringify([stored, runwire.logs])).not.toContain(url.split('/').at(-1))
  await api.remove('deleteTrigger', hook.id)
  expect((await post(url)).status).toBe(404)
  expect((await api.settled(taskId)).status).toBe('COMPLETED')
})

test.each([
  ['declared', { 'content-length': limitDefaults.triggerBodyBytes + 1 }, 1],
  ['chunked', {}, limitDefaults.triggerBodyBytes + 1],
])('a %s body over the limit is refused before it ends', async (_how, headers, sent) => {
  const hook = await newHook()
  const upload = request(hook.url, { method: 'POST', headers })
  upload.write(Buffer.alloc(sent))
  const [response] = await once(upload, 'response')
  upload.destroy()
  expect(response.statusCode).toBe(413)
  expect(await tasksOf(api, hook)).toEqual([])
})

test.each(['Idempotency-Key', 'webhook-id', 'X-GitHub-Delivery'])('a repeated %s gives the same task', async (name) => {
  const tenant = await createTenant(runwire)
  const { owner, agentId } = tenant
  const [hook, other] = [await createTrigger(owner, agentId), await createTrigger(owner, agentId)]
  const headers = { [name]: 'k'.repeat(5000) }
  const urls = onEveryNode(api).map(({ url }) => url + new URL(hook.url).pathname)
  const answers = await Promise.all(Array.from({ length: 12 }, (_, n) => post(urls[n % urls.length], 'A', headers)))
  await updateTrigger(await tenant.join('ADMIN'), hook, { prompt: 'Changed' })
  answers.push(await post(hook.url, 'B', headers))

  const [task, ...more] = await tasksOf(owner, hook)
  expect(more).toEqual([])
  for (const answer of answers) expect(answer).toMatchObject({ status: 202, taskId: task.id })
  const fresh = [await post(other.url, 'A', headers), await post(hook.url, 'A', { [name]: 'new' })]
  expect(new Set([task.id, ...fresh.map(({ taskId }) => taskId)]).size).toBe(3)
})

test('a URL queues a bounded number of tasks, at a bounded rate', async () => {
  const hook = await newHook()
  const agentId = hook.agent.id
  await api.updateAgent(agentId, { paused: true })
  const keyed = await post(hook.url, 'A', { 'webhook-id': 'first' })
  async function burst(accepted, limit) {
    const answers = await Promise.all(Array.from({ length: 10 }, () => post(hook.url)))
    const refused = answers.filter(({ status }) => status !== 202)
    expect(refused).toMatchObject(Array(10 - accepted).fill({ status: 429, limit }))
    expect(refused.filter(({ retryAfter }) => retryAfter < 1 || retryAfter > 60)).toEqual([])
    expect(await post(hook.url, 'A', { 'webhook-id': 'first' })).toEqual(keyed)
  }
  await burst(3, 'RUNWIRE_MAX_TRIGGER_TASKS')
  await api.gql(`mutation { cancelTasks(agentId: "${agentId}") { __typename } }`)
  await burst(2, 'RUNWIRE_MAX_TRIGGER_CALLS_PER_MINUTE')
  await runSql(runwire, "update firings set created_at = created_at - interval '1 minute'")
  expect((await post(hook.url)).status).toBe(202)
})
