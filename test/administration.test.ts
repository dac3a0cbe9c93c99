import pg from 'pg'
import { expect, onTestFinished, test } from 'vitest'
import { codeOf, createTenant, tokenBy } from './access/support/tenant.ts'
import { stirUpkeep } from './support/dump.ts'
import { useRunwire } from './support/runwire.ts'
import { onPostgres } from './support/store.ts'
import { createTrigger, dailyAt, post, updateTrigger } from './triggers/support/triggers.ts'

const runwire = useRunwire({ env: { RUNWIRE_MAX_IMAGE_BYTES: '12345' } })
const { api } = runwire

const rotate = async (id) => (await api.gql(`mutation { rotateSecret(id: "${id}") { secret } }`)).secret
const webhookInput = { url: 'https://hooks.example/in', topics: ['TASK_WAITING'] }

test("a trigger's old URL ends at its rotation", async () => {
  const { agentId } = await runwire.agent()
  const trigger = await createTrigger(api, agentId)
  const url = await rotate(trigger.id)
  expect([(await post(trigger.url)).status, (await post(url)).status]).toEqual([404, 202])
  expect(await codeOf(rotate((await createTrigger(api, agentId, { cron: dailyAt() })).id))).toBe('CONFLICT')
  expect(await codeOf(rotate(agentId))).toBe('NOT_FOUND')
})

test("a runtime's old token ends at its rotation", async () => {
  const { runtime, secret } = await api.mutate('createRuntime', { name: 'Laptop' }, 'runtime { id } secret')
  const claim = (token) => codeOf(api.as(token).gql('mutation { claimTask(waitSeconds: 0) { __typename } }'))
  const renewed = await rotate(runtime.id)
  expect([await claim(secret), await claim(renewed)]).toEqual(['UNAUTHENTICATED', 'ok'])
  expect(await codeOf(rotate((await api.gql('{ runtimes { id } }'))[0].id))).toBe('CONFLICT')
})

test('a trigger is renamed, and it and its tasks lead to each other', async () => {
  const tenant = await createTenant(runwire)
  const { owner, agentId } = tenant
  const [trigger, other] = [await createTrigger(owner, agentId), await createTrigger(owner, agentId)]
  expect((await updateTrigger(owner, trigger, { name: 'Triage' })).name).toBe('Triage')
  expect(await codeOf(updateTrigger(owner, other, { name: 'TRIAGE' }))).toBe('CONFLICT')

  const lastTask = async ({ id }) => (await owner.read('node', id, '... on Trigger { lastTask { id } }')).lastTask
  await post(trigger.url)
  const { taskId } = await post(trigger.url)
  expect([await lastTask(trigger), await lastTask(other)]).toEqual([{ id: taskId }, null])
  const triggerFor = async (caller) => (await caller.read('task', taskId, 'trigger { name }')).trigger
  expect([await triggerFor(owner), await triggerFor(await tenant.join('MEMBER'))]).toEqual([{ name: 'Triage' }, null])
})

test.each([
  ['createToken', 'token', { name: 'Once' }],
  ['createRuntime', 'runtime', { name: 'Once' }],
  ['createWebhook', 'webhook', webhookInput],
])('%s makes one thing for an idempotency key, and names it to a repeat', async (mutation, field, input) => {
  const send = () =>
    api.mutate(mutation, { ...input, idempotencyKey: 'key' }, `${field} { id }`).catch((error) => error)
  const answers = await Promise.all([send(), send(), send()])
  const [made, ...more] = answers.filter((answer) => answer[field])
  expect(more).toEqual([])
  const refusal = { code: 'CONFLICT', field: 'idempotencyKey', message: expect.stringContaining(made[field].id) }
  expect(answers.filter((answer) => answer !== made)).toMatchObject([refusal, refusal])
})

test("a repeat of createSession gives the same user's first session", async () => {
  const tenant = await createTenant(runwire)
  const input = { agentId: tenant.agentId, idempotencyKey: 'key' }
  const [first, second] = await Promise.all([api.createSession(input), api.createSession(input)])
  expect(second).toBe(first)
  expect(await tenant.owner.createSession(input)).not.toBe(first)
  await expect(api.createSession({ ...input, title: 'Other' })).rejects.toMatchObject({ field: 'idempotencyKey' })
})

test('a change to a skill that has changed since it was read is refused', async () => {
  const id = await api.createSkill({ name: 'brewing' })
  const { updatedAt: ifUpdatedAt } = await api.read('skill', id, 'updatedAt')
  const save = (content) => api.mutate('updateSkill', { content, ifUpdatedAt }, 'skill { id }', id)
  await save('Mine')
  await expect(save('Theirs')).rejects.toMatchObject({ code: 'CONFLICT', field: 'ifUpdatedAt' })
  expect(await api.read('skill', id, 'content')).toEqual({ content: 'Mine' })
})

test('a queued task tells what holds it', async () => {
  const tenant = await createTenant(runwire)
  const { owner } = tenant
  const holdOf = async ({ id }) => (await owner.read('task', id, 'heldBy')).heldBy
  const { agentId } = await tenant.agent([(reply) => reply.closed], { maxConcurrentTasks: 1 })
  const running = await owner.createTask({ agentId, issueKey: 'one' })
  const [behind, waiting] = [await owner.createTask({ agentId, issueKey: 'one' }), await owner.createTask({ agentId })]
  expect(await Promise.all([running, behind, waiting].map(holdOf))).toEqual([null, 'SESSION', 'SLOTS'])

  const { runtime } = await owner.mutate('createRuntime', { name: 'Away' }, 'runtime { id }')
  const local = await owner.createTask({ agentId: await owner.createAgent({ runtimeId: runtime.id }) })
  expect(await holdOf(local)).toBe('RUNTIME')
  await owner.mutate('updateWorkspace', { monthlyBudgetUsd: 0 }, 'workspace { id }', tenant.id)
  expect(await holdOf(waiting)).toBe('BUDGET')
  await owner.updateAgent(agentId, { paused: true })
  expect(await holdOf(waiting)).toBe('PAUSED')
  await owner.cancel(running.id)
})

test('only the task that retryTask takes is retryable', async () => {
  const { agentId } = await runwire.agent(['One', 'Two', (reply) => reply.closed])
  const first = await api.turn({ agentId })
  const second = await api.turn({ sessionId: first.session.id })
  const retryable = (...tasks) =>
    Promise.all(tasks.map(async ({ id }) => (await api.read('task', id, 'retryable')).retryable))
  expect(await retryable(first, second)).toEqual([false, true])
  const again = await api.retry(second.id)
  expect(await retryable(first, second, again)).toEqual([false, false, false])
  await api.cancel(again.id)
})

test('events of tokens, triggers, webhooks and the workspace reach only those who ask and may see', async () => {
  const tenant = await createTenant(runwire)
  const { owner, agentId } = tenant
  const follow = (caller, types = '') => caller.subscribe(`subscription { workspaceEvents${types} { type action } }`)
  const all = '(types: [TOKEN, TRIGGER, WEBHOOK, WORKSPACE, SKILL])'
  const feeds = [follow(owner, all), follow(await tenant.join('MEMBER'), all), follow(owner)]
  const skillEvents = (feed) => feed.events.filter(({ type }) => type === 'SKILL')
  for (let count = 0; feeds.some((feed) => skillEvents(feed).length === 0); count++)
    await owner.createSkill({ name: `skill-${count}` })

  const made = async (type, action) => {
    await feeds[0].until((event) => event.type === type && event.action === action)
  }
  const things = [
    ['TOKEN', 'revokeToken', async () => (await tokenBy(owner)).tokenId],
    ['TRIGGER', 'deleteTrigger', async () => (await createTrigger(owner, agentId)).id],
    [
      'WEBHOOK',
      'deleteWebhook',
      async () => (await owner.mutate('createWebhook', webhookInput, 'webhook { id }')).webhook.id,
    ],
  ]
  for (const [type, removal, create] of things) {
    const id = await create()
    await made(type, 'CREATED')
    await owner.remove(removal, id)
    await made(type, 'DELETED')
  }
  await owner.mutate('updateWorkspace', { name: 'Renamed' }, 'workspace { id }', tenant.id)
  await owner.remove('deleteSkill', await owner.createSkill({ name: 'last' }))
  for (const feed of feeds) await feed.until(({ type, action }) => type === 'SKILL' && action === 'DELETED')
  const others = ({ events }) => events.flatMap(({ type }) => (type === 'SKILL' ? [] : type))
  expect(feeds.slice(1).map(others)).toEqual([['WORKSPACE'], []])
})

test('limits gives the values in force', async () => {
  expect(await api.gql('{ limits { imageBytes messageBytes } }')).toEqual({
    imageBytes: 12345,
    messageBytes: 1024 ** 2,
  })
})

test.each([
  [{ name: 'x'.repeat(201) }, 'name: must have at most 200 characters'],
  [{ maxConcurrentTasks: 0 }, 'maxConcurrentTasks: must be at least 1'],
])('a bound is told in plain words', async (input, message) => {
  await expect(api.createAgent(input)).rejects.toThrow(message)
})

test("a context build names its tools and shows its history's end", async () => {
  const { agentId } = await runwire.agent([], { tools: ['list_agents', 'list_tasks'] })
  const { session } = await api.turn({ agentId, text: 'old '.repeat(500) })
  await api.turn({ sessionId: session.id, text: `${'🦭'.repeat(600)}!` })
  const { lastContextBuild: build } = await api.read(
    'session',
    session.id,
    'lastContextBuild { toolNames sections { kind ending } }',
  )
  expect(build.toolNames).toEqual(['list_agents', 'list_tasks'])
  expect(build.sections.filter(({ ending }) => ending)).toEqual([{ kind: 'HISTORY', ending: `${'🦭'.repeat(499)}!` }])
})

test.runIf(onPostgres)(
  'someone who joins a workspace while their last one is being erased stays its member',
  async () => {
    const [old, next] = [await createTenant(runwire), await createTenant(runwire)]
    const { email } = await old.join('MEMBER')
    const waiting = () =>
      runwire.store.sql("select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'")
    const holder = new pg.Client(runwire.store.env.DATABASE_URL)
    await holder.connect()
    onTestFinished(() => holder.end())
    await runwire.store.sql(`
    create function hold() returns trigger language plpgsql as 'begin perform pg_advisory_xact_lock(7); return new; end';
    create trigger hold before insert on members for each row when (new.role = 'MEMBER') execute function hold()`)
    await holder.query('select pg_advisory_lock(7)')
    const joining = next.join('MEMBER', { email })
    await expect.poll(waiting).toHaveLength(1)
    await api.remove('deleteWorkspace', old.id)
    await expect.poll(() => stirUpkeep(runwire).then(waiting), { interval: 250 }).toHaveLength(2)
    await holder.query('select pg_advisory_unlock(7)')
    const member = await joining
    await expect.poll(() => runwire.store.sql('select from workspaces where id = $1', [old.id])).toEqual([])
    expect(await member.gql('{ workspace { id } }')).toEqual({ id: next.id })
  },
)
