import { setTimeout as sleep } from 'node:timers/promises'
import { httpTools } from './backend.ts'
import { fields, follow, insist } from './client.ts'

/** There are this many agents and shared sessions for every 40 tasks that are open at a time. */
const [agentLimits, chatSessions] = [[2, 3, 5], 24]
const scaleOf = ({ atOnce }) => Math.ceil(atOnce / 40)

async function inLanes({ atOnce }, items, work) {
  const shared = items.values()
  const lane = async () => {
    for (const item of shared) await work(item)
  }
  await Promise.all(Array.from({ length: atOnce }, lane))
}

/** Makes the agents, and gives the sessions that chat turns share. */
export async function prepare(run, model, url) {
  const api = await run.cluster.anyApi(run.random('prepare'))
  // With a budget, every model call makes a reservation.
  const { id: workspaceId } = await api.gql('{ workspace { id } }')
  await api.mutate('updateWorkspace', { monthlyBudgetUsd: 1e6 }, '__typename', workspaceId)
  for (const name of httpTools) {
    const input = { name, description: name, inputSchema: { type: 'object' }, url, idempotent: true }
    await api.mutate('createHttpTool', input, 'secret')
  }
  const upload = await api.mutate(
    'createFile',
    { name: 'notes.txt', data: btoa('Tea is served at five.') },
    'file { id }',
  )
  run.fileId = upload.file.id
  for (const writePolicy of ['ALLOW', 'ASK']) {
    for (const maxConcurrentTasks of Array(scaleOf(run)).fill(agentLimits).flat()) {
      const id = await api.createAgent({
        model,
        tools: ['look', 'charge', 'remember', ...httpTools],
        writePolicy,
        maxConcurrentTasks,
      })
      run.history.agents.push({ id, writePolicy, maxConcurrentTasks })
    }
  }
  const { agents } = run.history
  const create = (_, index) => api.createSession({ agentId: agents[index % agents.length].id })
  return Promise.all(Array.from({ length: chatSessions * scaleOf(run) }, create))
}

function decide(run, random, toolUseId) {
  run.history.decisions[toolUseId] ??= random.chance(0.7)
  return insist(run, random, 'decideToolUse', (api) => api.decide(toolUseId, run.history.decisions[toolUseId]))
}

/** Sends one task, follows it to its end, and answers what it asks. `inputFor` gives a chat turn or a background task. */
async function carryOut(run, inputFor, closing = false) {
  const key = `key-${run.history.sends.length}`
  const random = run.random(`client ${key}`)
  const input = { ...inputFor(random), idempotencyKey: key, fileIds: random.chance(0.1) ? [run.fileId] : undefined }
  const send = { key, whenBusy: input.whenBusy, taskIds: [], cancelled: false, providerErrors: 0, closing }
  run.history.sends.push(send)
  const copies = random.chance(0.15) ? 2 : 1
  const cancelAfterMs = !closing && random.chance(0.08) ? random.between(1, 3000) : undefined

  const submit = () =>
    insist(run, random, 'send', async (api) => {
      const task = await (input.sessionId
        ? api.send({ ...input, text: key })
        : api.createTask({ ...input, prompt: key }))
      send.taskIds.push(task.id)
      return task
    })
  const [task] = await Promise.all(Array.from({ length: copies }, submit))
  if (!task) return

  const errands = []
  async function cancel() {
    await sleep(cancelAfterMs)
    send.cancelled = true
    run.count('cancel')
    await insist(run, random, 'cancelTask', (api) => api.cancel(task.id))
  }
  if (cancelAfterMs) errands.push(cancel())
  await follow(run, random, { sessionId: task.session.id, taskId: task.id }, (event) => {
    // For a call that waits for its callback, this is one more late decision.
    for (const { id } of event.toolUses ?? []) errands.push(decide(run, random, id))
    return event.__typename === 'TaskFinished'
  })
  await Promise.all(errands)
  run.progressed()
}

export function sendTasks(run, sessionIds, count) {
  function inputFor(random) {
    if (random.chance(0.6)) {
      return {
        sessionId: random.pick(sessionIds),
        whenBusy: random.chance(0.12) ? 'INTERRUPT' : random.chance(0.4) ? 'STEER' : 'ENQUEUE',
      }
    }
    const issueKey = random.chance(0.6) ? `issue-${random.between(1, 5)}` : undefined
    return { agentId: random.pick(run.history.agents).id, issueKey, priority: random.between(0, 2) }
  }
  return inLanes(run, Array.from({ length: count }), () => run.gaveUp || carryOut(run, inputFor))
}

/** Gives what runs one eval after another until `isOver`, and before each forks a busy session and publishes a version. */
export async function prepareEvals(run, sessionIds) {
  const random = run.random('evals')
  const ask = (name, request) => insist(run, random, name, request)
  const { id: agentId } = run.history.agents.at(-1)
  const cases = 6
  const api = await run.cluster.anyApi(random)
  for (let number = 0; number < cases; number++) {
    const input = { agentId, name: `case-${number}`, prompt: `case-${number}`, checks: [{ avoidsTool: 'ship' }] }
    await api.mutate('createEvalCase', input, '__typename')
  }
  const { version } = await api.read('agent', agentId, 'version { id }')

  return async (isOver) => {
    while (!isOver() && !run.gaveUp) {
      const id = random.pick(sessionIds)
      const fork = await ask('forkSession', (api) =>
        api.gql(`mutation { forkSession(id: "${id}") { session { id } } }`),
      )
      if (fork) run.history.forkIds.push(fork.session.id)
      const instructions = `Edition ${run.history.evals.length}.`
      await ask('updateAgent', (api) => api.updateAgent(random.pick(run.history.agents).id, { instructions }))
      const started = await ask('startEval', (api) =>
        api.mutate('startEval', { agentVersionId: version.id }, 'eval { id }'),
      )
      let state = { finished: !started }
      while (state && !state.finished)
        state = await ask('eval', (api) =>
          api.gql(`{ eval(id: "${started.eval.id}", waitSeconds: 2) { id finished passed failed errored } }`),
        )
      if (started) run.history.evals.push({ id: started.eval.id, ...state, cases })
      run.count('eval')
    }
  }
}

/** Follows each shared session from its first event to the end of its closing message. */
export function watchSessions(run, sessionIds) {
  const watch = (sessionId, index) => {
    let closingTaskId = null
    return follow(run, run.random(`watcher ${index}`), { sessionId }, ({ __typename, taskId, message }) => {
      if (
        message?.__typename === 'UserMessage' &&
        run.history.sends.some(({ key, closing }) => closing && key === message?.text)
      )
        closingTaskId = taskId
      return __typename === 'TaskFinished' && taskId === closingTaskId
    })
  }
  return Promise.all(sessionIds.map(watch))
}

/** Sends one more message to every session, which the model answers plainly. */
export function sendClosingMessages(run, sharedIds) {
  const sessionIds = new Set([
    ...sharedIds,
    ...run.history.forkIds,
    ...run.history.streams.map(({ sessionId }) => sessionId),
  ])
  return inLanes(run, [...sessionIds], (sessionId) => carryOut(run, () => ({ sessionId, whenBusy: 'REJECT' }), true))
}

export async function readStored({ cluster, history, random }) {
  const api = await cluster.anyApi(random('read'))
  const query = `query ($after: String) { tasks(first: 100, after: $after) { pageInfo { hasNextPage endCursor } nodes {
    id idempotencyKey source status result error { code message } createdAt completedAt
    agent { id } session { id } runs { number startedAt endedAt lost } } } }`
  for (let page = { hasNextPage: true }; page.hasNextPage; ) {
    const { nodes, pageInfo } = await api.gql(query, { after: page.endCursor })
    history.tasks.push(...nodes)
    page = pageInfo
  }
  for (const id of new Set(history.tasks.map(({ session }) => session.id))) {
    const log = []
    for (let more = true; more; ) {
      const { events } = await api.read('session', id, `events(after: ${log.at(-1)?.sequence ?? 0}) { ${fields} }`)
      log.push(...events)
      more = events.length > 0
    }
    history.logs[id] = log
  }
}
