import { spawnSync } from 'node:child_process'
import { cpSync, rmSync, statfsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { createServer } from '../src/index.ts'
import { TaskClock } from '../src/worker/task-clock.ts'
import { createTenant } from './access/support/tenant.ts'
import { Api } from './support/api.ts'
import { useRunwire } from './support/runwire.ts'
import { gate, stalling } from './support/stand-in/stand-in.ts'
import { adminToken, onPostgres, scratchDir } from './support/store.ts'

const priced = 'anthropic/priced'
const env = {
  RUNWIRE_WORKER_CONCURRENCY: '16',
  RUNWIRE_MAX_END_USER_RUNS: '4',
  // Input is free, and an answer of 1,000 tokens costs 6 cents.
  RUNWIRE_MODEL_PRICES: JSON.stringify({ [priced]: { input: 0, output: 60 } }),
}
const runwire = useRunwire({ env })
const { api } = runwire
const many = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)))

describe('workers', () => {
  /** A workspace whose model holds every call until `release`. */
  async function slowTenant() {
    const tenant = await createTenant(runwire)
    const { open, opened } = gate()
    const { agentId, model } = await tenant.agent()
    model.fallback = async (reply) => reply.text(await opened)
    onTestFinished(() => open('Done'))
    return Object.assign(tenant, { agentId, model, release: () => open('Done') })
  }
  async function expectAnswered(tenant, caller) {
    const { agentId } = await tenant.agent(['At once'])
    const asker = (await caller?.({ id: 'other', agentIds: [agentId] })) ?? tenant.owner
    expect(await asker.turn({ agentId })).toMatchObject({ result: 'At once' })
  }
  const statusesOf = async (tasks) =>
    new Set((await Promise.all(tasks.map(({ id }) => api.settled(id)))).map(({ status }) => status))

  test('one end user holds few, whatever their tokens, and their other turns run later', async () => {
    const tenant = await slowTenant()
    const tokens = await many(3, () => tenant.endUser())
    const tasks = await many(30, (index) => tokens[index % 3].send({ agentId: tenant.agentId }))
    await expect.poll(() => tenant.model.requests.length).toBe(4)
    await expectAnswered(tenant, tenant.endUser)
    expect(tenant.model.requests).toHaveLength(4)
    expect(await api.metric('runwire_queue_age_seconds')).toBe(0)
    tenant.release()
    expect(await statusesOf(tasks)).toEqual(new Set(['COMPLETED']))
  })

  test.for(['a member', 'many end users'])(
    'a workspace that is flooded by %s leaves some for the next',
    async (who) => {
      const tenant = await slowTenant()
      const senders = await many(10, (index) =>
        who === 'a member' ? tenant.owner : tenant.endUser({ id: `user-${index}` }),
      )
      const tasks = await many(40, (index) => senders[index % 10].send({ agentId: tenant.agentId }))
      await expect.poll(() => tenant.model.requests.length).toBeGreaterThanOrEqual(10)
      await expectAnswered(await createTenant(runwire))
      expect(tenant.model.requests.length).toBeLessThanOrEqual(12)
      tenant.release()
      expect(await statusesOf(tasks)).toEqual(new Set(['COMPLETED']))
    },
  )
})

describe('budgets', () => {
  async function budgeted(budget) {
    const tenant = await createTenant(runwire)
    const model = runwire.standIn.named('priced')
    model.requests.length = 0
    model.fallback = (reply) => {
      reply.usage = { input_tokens: 10, output_tokens: 1000 }
      reply.text('Paid for')
    }
    const agentId = await tenant.owner.createAgent({ model: priced, tools: [], runtimeConfig: { maxTokens: 1000 } })
    await tenant.owner.mutate('updateWorkspace', budget, '__typename', tenant.id)
    return Object.assign(tenant, { agentId, model })
  }
  const countsOf = (tasks) => [
    tasks.filter(({ result }) => result).length,
    new Set(tasks.flatMap(({ error }) => error?.code ?? [])),
  ]

  test("turns side by side pass a workspace's budget by one call at most", async () => {
    const { owner, agentId, model } = await budgeted({ monthlyBudgetUsd: 1 })
    const tasks = await many(60, () => owner.turn({ agentId }))
    expect(countsOf(tasks)).toEqual([17, new Set(['BUDGET_EXCEEDED'])])
    expect(model.requests).toHaveLength(17)
  })

  test('an end user has a budget for the day, which touches nobody else', async () => {
    const tenant = await budgeted({ endUserDailyBudgetUsd: 0.2 })
    const { agentId } = tenant
    const tokens = await many(2, () => tenant.endUser())
    expect(countsOf(await many(12, (index) => tokens[index % 2].turn({ agentId })))).toEqual([
      4,
      new Set(['BUDGET_EXCEEDED']),
    ])
    expect((await tokens[0].turn({ agentId })).error.message).toBe('A spending limit has been reached.')
    for (const caller of [tenant.owner, await tenant.endUser({ id: 'other' })])
      expect(await caller.turn({ agentId })).toMatchObject({ status: 'COMPLETED' })
    await runwire.restart({}, () => runwire.store.sql('update daily_spend set day = day - 1'))
    expect(await api.as(tokens[0].token).turn({ agentId })).toMatchObject({ status: 'COMPLETED' })
  })

  test('a background task that the budget stops before its first call stays queued, and runs once it is raised', async () => {
    const { owner, id, agentId } = await budgeted({ monthlyBudgetUsd: 0.1 })
    await owner.updateAgent(agentId, { maxConcurrentTasks: 6 })
    const tasks = await many(6, () => owner.createTask({ agentId }))
    const states = async () =>
      (await many(6, (index) => owner.read('task', tasks[index].id, 'status heldBy')))
        .map((task) => task.heldBy ?? task.status)
        .sort()
    await expect.poll(states).toEqual([...Array(4).fill('BUDGET'), 'COMPLETED', 'COMPLETED'])
    await owner.mutate('updateWorkspace', { monthlyBudgetUsd: 0.2 }, '__typename', id)
    await expect.poll(states).toEqual(['BUDGET', 'BUDGET', ...Array(4).fill('COMPLETED')])
    await owner.mutate('updateWorkspace', { monthlyBudgetUsd: null }, '__typename', id)
    await expect.poll(states).toEqual(Array(6).fill('COMPLETED'))
    expect(await owner.messages(tasks[5].session.id)).toHaveLength(2)
  })

  /** A budget that has room for one call at a time, which the first one holds until it is cancelled. */
  async function withRoomTaken() {
    const tenant = await budgeted({ monthlyBudgetUsd: 0.1 })
    tenant.model.add(stalling('Holding'))
    tenant.model.fallback = 'Cheap'
    const holding = await tenant.owner.send({ agentId: tenant.agentId })
    await tenant.owner.followTask(holding.id).untilText('Holding')
    return Object.assign(tenant, { makeRoom: () => tenant.owner.cancel(holding.id) })
  }

  test('users take turns for room, however many calls one has waiting', async () => {
    const tenant = await withRoomTaken()
    const [greedy, modest] = [tenant.owner, await tenant.endUser()]
    const waiting = vi.spyOn(TaskClock.prototype, 'stop')
    const tasks = await many(8, () => greedy.send({ agentId: tenant.agentId }))
    await expect.poll(() => waiting.mock.calls.length).toBe(8)
    tasks.push(await modest.send({ agentId: tenant.agentId, text: 'Just one' }))
    await expect.poll(() => waiting.mock.calls.length).toBe(9)
    await tenant.makeRoom()
    await Promise.all(tasks.map(({ id }) => api.settled(id)))
    expect(tenant.model.requests.findIndex((request) => JSON.stringify(request).includes('Just one'))).toBeLessThan(5)
  })

  test("the wait for room does not count towards a task's time, nor after it has waited for an answer", async () => {
    const { owner, model, makeRoom } = await withRoomTaken()
    const agentId = await owner.createAgent({ model: priced, timeoutSeconds: 6, runtimeConfig: { maxTokens: 1000 } })
    const clientTools = [{ name: 'ask', description: 'Asks.', inputSchema: { type: 'object' } }]
    model.add((reply) => reply.call('ask', {}))
    const { id } = await owner.send({ sessionId: await owner.createSession({ agentId, clientTools }) })
    const ageOf = ({ startedAt }) => Date.now() - Date.parse(startedAt)
    await expect.poll(() => owner.read('task', id, 'startedAt').then(ageOf), { interval: 200 }).toBeGreaterThan(6200)
    await makeRoom()
    await owner.settled(id)
    await owner.submit((await owner.read('task', id, 'pendingToolUses { id }')).pendingToolUses[0].id, {
      output: 'Yes',
    })
    expect(await owner.settled(id)).toMatchObject({ result: 'Cheap' })
  })

  test('a call that waits for room goes ahead when the one in flight is cancelled', async () => {
    const { owner, agentId, model } = await budgeted({ monthlyBudgetUsd: 0.1 })
    model.add(stalling('Holding'))
    const first = await owner.send({ agentId })
    await owner.followTask(first.id).untilText('Holding')
    const second = await owner.send({ agentId })
    await owner.followTask(second.id).until('RunStarted')
    expect(model.requests).toHaveLength(1)
    await owner.cancel(first.id)
    expect(await owner.settled(second.id)).toMatchObject({ result: 'Paid for' })
  })
})

test.skipIf(onPostgres)(
  'with its disk full, the embedded database says so, is not ready, and then recovers',
  async ({ skip }) => {
    const disk = scratchDir()
    skip(
      spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=300m', 'tmpfs', disk]).status !== 0,
      'This needs the right to mount a tmpfs.',
    )
    onTestFinished(() => void spawnSync('umount', ['--lazy', disk]))
    cpSync(process.env.TEST_TEMPLATE, disk, { recursive: true })
    const server = await createServer({ env: { ...runwire.store.env, RUNWIRE_DATA_DIR: disk }, logTo: { write() {} } })
    onTestFinished(server.stop)
    const own = new Api(server.url, adminToken)
    const agentId = await own.createAgent({ model: 'offline/demo' })
    const readiness = async () => (await fetch(`${server.url}/readyz`)).status

    const { bavail, bsize } = statfsSync(disk)
    writeFileSync(join(disk, 'filler'), Buffer.alloc(bavail * bsize - 2 ** 20))
    await expect.poll(readiness).toBe(503)
    await expect(own.send({ agentId })).rejects.toMatchObject({
      code: 'UNAVAILABLE',
      message: expect.stringContaining('disk is full'),
    })
    expect(await own.read('agent', agentId, 'id')).toEqual({ id: agentId })
    rmSync(join(disk, 'filler'))
    await expect.poll(readiness).toBe(200)
    expect(await own.turn({ agentId })).toMatchObject({ status: 'COMPLETED' })
  },
)
