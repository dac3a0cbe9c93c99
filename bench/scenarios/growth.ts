import { setTimeout as sleep } from 'node:timers/promises'
import { alternate, inTurn, medians } from '../rounds.ts'
import { cloneSession, cloneTurn, openDatabase } from '../seed.ts'
import { promptFor } from '../servers/delta-text.js'
import { startRunwire } from '../subjects/runwire.ts'
import { printTable } from '../table.ts'

const pageSize = 50

async function timed(work) {
  const began = performance.now()
  const result = await work()
  return [performance.now() - began, result]
}

function expectCount(what, found, wanted) {
  if (found !== wanted) throw new Error(`There are ${found} ${what}, and there should be ${wanted}.`)
}

// Each of these fills a new installation to a size, and gives a function that takes one sample.

async function longSession({ api, createSession }, db, user, size) {
  const order = { deltas: 10, width: 100, promptLength: 1000 }
  const sessionId = await createSession()
  await user.ask(order, sessionId)
  await cloneTurn(db, sessionId, size / 2 - 1)
  expectCount('messages', (await api.read('session', sessionId, 'messages { totalCount }')).messages.totalCount, size)
  // Time for the history to be summarized.
  await inTurn(10, () => user.ask(order, sessionId))
  return async () => ({ turn: (await user.ask(order, sessionId)).totalMs })
}

async function longLists({ createSession }, db, user, size) {
  const sessionId = await createSession()
  await user.ask({ deltas: 10, width: 100 }, sessionId)
  await cloneSession(db, sessionId, size - 1, ['tasks'])

  const pages = []
  for (const [list, fields] of [
    ['tasks', 'id status prompt createdAt agent { name }'],
    ['sessions', 'id title status updatedAt agent { name }'],
  ]) {
    const end = await user.request(`{ ${list}(last: ${pageSize + 1}) { totalCount pageInfo { startCursor } } }`)
    expectCount(list, end.totalCount, size)
    const query = `query ($after: String) {
      ${list}(first: ${pageSize}, after: $after) { nodes { ${fields} } pageInfo { hasNextPage endCursor } }
    }`
    pages.push({ key: `${list}First`, query }, { key: `${list}Last`, query, after: end.pageInfo.startCursor })
  }
  return async () => {
    const sample = {}
    for (const { key, query, after } of pages) {
      const [ms, page] = await timed(() => user.request(query, { after }))
      expectCount('rows in the page', page.nodes.length, pageSize)
      sample[key] = ms
    }
    return sample
  }
}

/** The agent has one slot, and its tasks run until they are cancelled. A sample adds one task and removes one. */
async function longQueue({ api, agentId }, db, user, size) {
  const input = { agentId, prompt: promptFor({ deltas: 3600, rate: 1 }) }
  const createTask = 'mutation ($input: CreateTaskInput!) { createTask(input: $input) { task { session { id } } } }'
  const cancelTask = 'mutation ($id: ID!) { cancelTask(id: $id) { task { status } } }'
  await api.updateAgent(agentId, { maxConcurrentTasks: 1 })
  const [, { task }] = await inTurn(2, () => user.request(createTask, { input }))
  await cloneSession(db, task.session.id, size - 1, ['tasks', 'messages', 'events'])
  expectCount('queued tasks', (await api.gql('{ tasks(status: [QUEUED]) { totalCount } }')).totalCount, size)

  async function runningTask() {
    for (;;) {
      const { rows } = await db.query(
        `select id, status from tasks where agent_id = $1 and completed_at is null and status in ('DISPATCHED', 'RUNNING')`,
        [agentId],
      )
      expectCount('admitted tasks', rows.length, 1)
      await sleep(10)
      if (rows[0].status === 'RUNNING') return rows[0].id
    }
  }
  return async () => {
    const id = await runningTask()
    const [queue] = await timed(() => user.request(createTask, { input }))
    const [admit] = await timed(() => user.request(cancelTask, { id }))
    return { queue, admit }
  }
}

function compareSizes(lab, fill, tenth, unit, labels) {
  return lab.briefly(async () => {
    const subjects = await inTurn(2, async (index) => {
      const size = tenth * 10 ** index
      const runwire = await startRunwire(lab)
      const sample = await fill(runwire, await openDatabase(lab, runwire), await runwire.connect(), size)
      return { name: `${size} ${unit}`, sample }
    })
    const samples = lab.scaled(20, 3)
    const columns = await alternate(subjects, lab.options, async ({ sample }) => medians(await inTurn(samples, sample)))
    const rows = Object.entries(labels).map(([key, label]) => ({ key, label: `${label}, p50 ms`, goal: 2 }))
    printTable(`Ten times the ${unit}`, columns, rows)
  })
}

export async function growth(lab) {
  await compareSizes(lab, longSession, lab.scaled(500) * 2, 'messages', { turn: 'A whole turn' })
  await compareSizes(lab, longLists, lab.scaled(10_000, pageSize + 1), 'rows', {
    tasksFirst: 'The first page of tasks',
    tasksLast: 'The last page of tasks',
    sessionsFirst: 'The first page of sessions',
    sessionsLast: 'The last page of sessions',
  })
  await compareSizes(lab, longQueue, lab.scaled(1000), 'queued tasks', {
    queue: 'createTask, with no free slot',
    admit: 'cancelTask, which admits the next',
  })
}
