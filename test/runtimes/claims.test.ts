import { expect, test } from 'vitest'
import { createTenant } from '../access/support/tenant.ts'
import { typesOf } from '../support/api.ts'
import { calling } from '../support/replies.ts'
import { useRunwire } from '../support/runwire.ts'
import { createLocalAgent } from './support/fake-daemon.ts'

const runwire = useRunwire()
const { api } = runwire

const end = (more = {}) => ({ messageEnd: { model: 'claude-haiku-4-5', ...more } })
const use = (callId) => ({ toolUse: { callId, toolName: 'Bash', input: { command: 'ls' } } })
const statusOf = async (kind, id) => (await api.read(kind, id, 'status')).status

async function claimed(input = {}) {
  const local = await createLocalAgent(api, input)
  const task = await api.createTask({ agentId: local.agentId })
  return { ...local, task, claim: await local.daemon.claim() }
}

test("a daemon's run gives the events of any other, and repeats change nothing", async () => {
  const { daemon, claim, task, runtimeId } = await claimed()
  expect(await statusOf('task', task.id)).toBe('DISPATCHED')
  const first = [{ thinkingDelta: 'Hm' }, { textDelta: 'Let me ' }]
  for (const _ of [1, 2]) expect(await daemon.report(claim, 1, first)).toBe(false)
  expect(await statusOf('task', task.id)).toBe('RUNNING')
  await expect(daemon.report(claim, 3)).rejects.toMatchObject({ code: 'CONFLICT' })
  await daemon.report(claim, 2, [{ textDelta: 'look.' }, end({ stopReason: 'TOOL_USE' }), use('a')])
  await daemon.report(claim, 3)
  await daemon.report(claim, 4, [{ toolResult: { callId: 'a', output: 'a.ts' } }, { textDelta: 'One file.' }, end()])
  for (const finish of [{}, { error: 'Late' }]) expect(await daemon.finish(claim, finish)).toBe('COMPLETED')
  expect(await daemon.report(claim, 5, first)).toBe(true)

  expect(typesOf(await api.followTask(task.id).all())).toEqual([
    ...['TaskQueued', 'RunStarted', 'MessageAdded', 'ThinkingDelta', 'TextDelta', 'TextDelta', 'MessageAdded'],
    ...[
      'MessageAdded',
      'ToolCallStarted',
      'ToolCallFinished',
      'MessageAdded',
      'TextDelta',
      'MessageAdded',
      'TaskFinished',
    ],
  ])
  expect(await api.messages(task.session.id)).toMatchObject([
    { text: 'Work' },
    { text: 'Let me look.', stopReason: 'TOOL_USE', content: [{ text: 'Hm' }, {}] },
    { toolName: 'Bash', input: { command: 'ls' } },
    { output: 'a.ts' },
    { text: 'One file.', stopReason: 'END_TURN' },
  ])
  expect(await api.read('task', task.id, 'result runtime { id mode }')).toEqual({
    result: 'One file.',
    runtime: { id: runtimeId, mode: 'LOCAL' },
  })
})

test("a claim holds all that the work needs, and the session's next one its place", async () => {
  const skillIds = [
    await api.createSkill({ name: 'tea', content: 'Steep.', files: [{ path: 'a/b.md', content: 'B' }] }),
  ]
  const runtimeConfig = { permissionMode: 'acceptEdits', allowedTools: ['Bash(git diff *)'] }
  const { agentId, daemon } = await createLocalAgent(api, {
    instructions: 'Code well.',
    skillIds,
    runtimeConfig,
    maxCostUsd: 2,
  })
  const sessionId = await api.createSession({ agentId, immutableRules: ['Never push.'], model: 'anthropic/opus' })
  const waiting = daemon.claim(50)
  await api.send({ sessionId, text: 'Fix it', pageContext: 'Issue 7' })
  const claim = await waiting
  expect(claim).toMatchObject({
    sessionId,
    prompt: expect.stringMatching(/Issue 7.*Fix it$/s),
    instructions: expect.stringMatching(/^Code well\..*Never push\./s),
    model: 'anthropic/opus',
    runtimeConfig,
    maxCostUsd: 2,
    priorSessionId: null,
    skills: [
      {
        name: 'tea',
        files: [{ path: 'SKILL.md', content: expect.stringMatching(/^---\nname: .*Steep\./s) }, { path: 'a/b.md' }],
      },
    ],
  })
  await daemon.report(claim, 1, [], { workDir: '/work/a' })
  await daemon.report(claim, 2, [], { agentSessionId: 'abc' })
  await daemon.finish(claim, { result: 'Fixed.' })
  expect((await api.messages(sessionId)).at(-1).text).toBe('Fixed.')
  await api.send({ sessionId })
  expect(await daemon.claim()).toMatchObject({ priorSessionId: 'abc', priorWorkDir: '/work/a' })
})

test('claims that race keep to priority, pause and maxConcurrentTasks, which counts chat turns', async () => {
  const { agentId, daemon } = await createLocalAgent(api, { maxConcurrentTasks: 3 })
  expect(await statusOf('agent', agentId)).toBe('OFFLINE')
  const chat = await api.send({ agentId })
  const tasks = []
  for (const priority of [0, 5, -1, 0]) tasks.push(await api.createTask({ agentId, priority }))
  await api.updateAgent(agentId, { paused: true })
  expect(await daemon.claim()).toBeNull()
  await api.updateAgent(agentId, { paused: false })
  expect(await statusOf('agent', agentId)).toBe('IDLE')

  const claims = (await Promise.all(Array.from({ length: 8 }, () => daemon.claim()))).filter(Boolean)
  expect(claims.map(({ taskId }) => taskId).sort()).toEqual([chat.id, tasks[0].id, tasks[1].id].sort())
  const next = daemon.claim(50)
  await daemon.finish(claims[0])
  expect((await next).taskId).toBe(tasks[3].id)
})

test('a claim whose caller has hung up takes no task', async () => {
  const { agentId, daemon, secret } = await createLocalAgent(api)
  const hangUp = new AbortController()
  const request = fetch(`${api.url}/graphql`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', authorization: `Bearer ${secret}` },
    body: JSON.stringify({ query: 'mutation { claimTask(waitSeconds: 50) { claim { runId } } }' }),
    signal: hangUp.signal,
  }).catch(() => {})
  await expect.poll(() => statusOf('agent', agentId)).toBe('IDLE')
  hangUp.abort()
  await request
  await statusOf('agent', agentId)
  const task = await api.createTask({ agentId })
  expect((await daemon.claim()).taskId).toBe(task.id)
})

test.each([
  ['a cancel', ({ task }) => api.cancel(task.id), 'CANCELLED'],
  ['an error', ({ daemon, claim }) => daemon.finish(claim, { error: 'Exit 1' }), 'FAILED'],
  ['a finish', ({ daemon, claim }) => daemon.finish(claim), 'COMPLETED'],
])('%s closes the draft and the open call, and stops the daemon', async (_what, ending, status) => {
  const run = await claimed()
  await run.daemon.report(run.claim, 1, [{ textDelta: 'Before' }, use('a'), { textDelta: 'After' }])
  await ending(run)
  expect([await run.daemon.report(run.claim, 2), await run.daemon.finish(run.claim)]).toEqual([true, status])
  expect((await api.messages(run.task.session.id)).slice(1)).toMatchObject([
    { text: 'Before', stopReason: 'TOOL_USE' },
    { toolName: 'Bash' },
    { text: 'After' },
    { error: expect.stringMatching(/^Outcome unknown/) },
  ])
  // The history must do for a model too.
  await api.updateAgent(run.agentId, { runtimeId: null, model: runwire.standIn.script().id })
  await runwire.expectNextTurnWorks(run.task.session.id)
})

test.each([
  [{}, 'output[1]'],
  [{ textDelta: 'a', thinkingDelta: 'b' }, 'output[1]'],
  [{ toolResult: { callId: 'none', output: '' } }, 'output[1].toolResult.callId'],
  [end({ usage: { costUsd: -1 } }), 'output[1].messageEnd.usage.costUsd'],
])('the entry %j refuses its whole batch', async (entry, field) => {
  const { daemon, claim, task } = await claimed()
  await expect(daemon.report(claim, 1, [{ textDelta: 'Lost' }, entry])).rejects.toMatchObject({
    code: 'BAD_USER_INPUT',
    field,
  })
  await daemon.report(claim, 1, [{ textDelta: 'Kept' }])
  expect((await api.cancel(task.id)).status).toBe('CANCELLED')
  expect((await api.messages(task.session.id)).at(-1).text).toBe('Kept')
})

test("cost arrives with each message, the run's total replaces it, and a spent budget stops claims", async () => {
  const { owner } = await createTenant(runwire)
  const { agentId, daemon } = await createLocalAgent(owner)
  const task = await owner.createTask({ agentId })
  const claim = await daemon.claim()
  const usage = async () => (await owner.read('task', task.id, 'usage { outputTokens costUsd }')).usage
  await daemon.report(claim, 1, [end({ usage: { outputTokens: 200_000 } })])
  expect(await usage()).toEqual({ outputTokens: 200_000, costUsd: 1 })
  await daemon.report(claim, 2, [end({ model: 'unheard-of', usage: { outputTokens: 1 } })])
  await daemon.finish(claim, { usage: { outputTokens: 7, costUsd: 0.75 } })
  expect(await usage()).toEqual({ outputTokens: 7, costUsd: 0.75 })

  const budget = async (monthlyBudgetUsd) =>
    owner.mutate('updateWorkspace', { monthlyBudgetUsd }, '__typename', (await owner.gql('{ workspace { id } }')).id)
  await budget(0.5)
  const [held, chat] = [await owner.createTask({ agentId }), await owner.send({ agentId })]
  expect([await daemon.claim(), (await owner.settled(chat.id)).error.code]).toEqual([null, 'BUDGET_EXCEEDED'])
  await budget(0.9)
  expect((await daemon.claim()).taskId).toBe(held.id)
})

test('a run is stopped before its next model call once another has spent the budget', async () => {
  const { owner, id } = await createTenant(runwire)
  await owner.mutate('updateWorkspace', { monthlyBudgetUsd: 1 }, '__typename', id)
  const { agentId, daemon } = await createLocalAgent(owner, { maxConcurrentTasks: 2 })
  await Promise.all([1, 2].map(() => owner.createTask({ agentId })))
  const [dear, cheap] = [await daemon.claim(), await daemon.claim()]
  await daemon.report(dear, 1, [end({ usage: { outputTokens: 200_000 } })])
  expect(await daemon.finish(dear, { result: 'Paid for' })).toBe('COMPLETED')
  await daemon.report(cheap, 1, [end(), use('a'), { toolResult: { callId: 'a', output: 'fine' } }])
  expect((await owner.settled(cheap.taskId)).error.code).toBe('BUDGET_EXCEEDED')
})

test('a result after the last call joins the conversation, and an empty error is none', async () => {
  const { daemon, claim, task } = await claimed()
  const result = { toolResult: { callId: 'a', output: 'fine', error: '' } }
  await daemon.report(claim, 1, [end({ usage: { outputTokens: 50 } }), use('a'), result])
  expect(await daemon.finish(claim, { result: 'The answer', error: '', usage: { costUsd: 0.5 } })).toBe('COMPLETED')
  expect((await api.messages(task.session.id)).slice(-2)).toMatchObject([{ output: 'fine' }, { text: 'The answer' }])
  expect((await api.read('task', task.id, 'usage { outputTokens }')).usage).toEqual({ outputTokens: 50 })
})

test('timeoutSeconds ends a run that keeps reporting', async () => {
  const { daemon, claim, task } = await claimed({ timeoutSeconds: 1 })
  let batch = 0
  await expect.poll(() => daemon.report(claim, ++batch, [use(`call-${batch}`)]), { interval: 250 }).toBe(true)
  expect([(await api.settled(task.id)).error.code, (await api.results(task.session.id)).length]).toEqual([
    'TIMED_OUT',
    batch,
  ])
})

test('a runtime token calls only its three, on its own runs, and no other token calls them', async () => {
  const [own, other] = [await claimed(), await claimed()]
  const asDaemon = api.as(own.secret)
  for (const query of [
    '{ viewer { id } }',
    '{ models { id } }',
    `{ node(id: "${own.task.id}") { id } }`,
    `mutation { cancelTask(id: "${own.task.id}") { __typename } }`,
  ]) {
    await expect(asDaemon.gql(query)).rejects.toMatchObject({ code: 'FORBIDDEN' })
  }
  expect(await asDaemon.followTask(own.task.id).ended).toMatchObject([{ extensions: { code: 'FORBIDDEN' } }])
  await expect(own.daemon.report(other.claim, 1)).rejects.toMatchObject({ code: 'NOT_FOUND' })
  await expect(own.daemon.finish(other.claim)).rejects.toMatchObject({ code: 'NOT_FOUND' })

  await expect(api.remove('deleteRuntime', own.runtimeId)).rejects.toMatchObject({ code: 'CONFLICT' })
  await api.remove('deleteAgent', own.agentId)
  await api.remove('deleteRuntime', own.runtimeId)
  await expect(own.daemon.claim()).rejects.toMatchObject({ code: 'UNAUTHENTICATED' })
})

test("an agent's settings must fit its runtime, and its queued tasks move with it", async () => {
  const { agentId, runtimeId } = await createLocalAgent(api, { runtimeConfig: { permissionMode: 'plan' } })
  const [cloud] = await api.gql('{ runtimes { id mode online } }')
  expect(cloud).toMatchObject({ mode: 'CLOUD', online: true })
  for (const input of [
    { runtimeConfig: { temperature: 1 } },
    { runtimeConfig: { allowedTools: ['--flag'] } },
    { runtimeId: cloud.id },
  ]) {
    await expect(api.updateAgent(agentId, input)).rejects.toMatchObject({ code: 'BAD_USER_INPUT' })
  }
  const { owner } = await createTenant(runwire)
  for (const foreign of [runtimeId, cloud.id]) {
    await expect(owner.createAgent({ runtimeId: foreign })).rejects.toMatchObject({ code: 'NOT_FOUND' })
  }
  const task = await api.createTask({ agentId })
  await api.updateAgent(agentId, { runtimeId: cloud.id, runtimeConfig: null, model: runwire.standIn.script().id })
  expect(await api.settled(task.id, 'result runtime { id }')).toEqual({ result: 'ok', runtime: { id: cloud.id } })
})

test('what a daemon cannot do is refused at once', async () => {
  const { agentId, daemon } = await createLocalAgent(api)
  const { session } = await api.send({ agentId })
  await daemon.finish(await daemon.claim())
  const [{ id: replaceMessageId }] = await api.messages(session.id)
  const attempts = {
    outputSchema: () => api.createTask({ agentId, outputSchema: { type: 'object' } }),
    replaceMessageId: () => api.send({ sessionId: session.id, replaceMessageId }),
    frames: () =>
      api.gql(
        `mutation { addFrames(sessionId: "${session.id}", frames: [{ data: "R0lGODlhAQABAAAAADs=" }]) { __typename } }`,
      ),
    agentId: () =>
      api.gql(
        `mutation { importThread(agentId: "${agentId}", thread: { id: "a", messages: [], created: "2026-01-01T00:00:00+00:00", updated: "2026-01-01T00:00:00+00:00" }) { __typename } }`,
      ),
  }
  for (const [field, attempt] of Object.entries(attempts)) {
    await expect(attempt()).rejects.toMatchObject({
      code: 'BAD_USER_INPUT',
      field,
      message: expect.stringContaining('LOCAL'),
    })
  }
})

test('only a task that may write unasked delegates to a daemon', async () => {
  const { agentId: coder, daemon } = await createLocalAgent(api)
  const asks = calling(['delegate', { agent: coder, prompt: 'Code' }])
  const { agentId } = await runwire.agent([asks, 'ok', asks], { tools: ['delegate'] })
  const careful = await api.turn({ agentId })
  await api.decide((await api.read('task', careful.id, 'pendingToolUses { id }')).pendingToolUses[0].id, true)
  await api.settled(careful.id)
  expect(await api.results(careful.session.id)).toEqual([expect.stringContaining('FORBIDDEN')])

  await api.updateAgent(agentId, { writePolicy: 'ALLOW' })
  const free = await api.send({ agentId })
  await daemon.finish(await daemon.claim(50), { result: 'Coded' })
  await api.settled(free.id)
  expect(await api.results(free.session.id)).toEqual(['Coded'])
})
