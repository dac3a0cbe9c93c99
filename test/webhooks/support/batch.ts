// A partner's batch, as the tests run it small and the benchmark runs it large.
import assert from 'node:assert/strict'

const senders = 8
const outputSchema = {
  type: 'object',
  properties: { item: { type: 'integer' } },
  required: ['item'],
  additionalProperties: false,
}

/** Gives the tasks' ids, by item. The model must answer `Item 7.` with `{"item":7}`. */
export async function sendBatch(api, agentId, size) {
  const ids = []
  let next = 0
  async function sendSome() {
    while (next < size) {
      const item = next++
      const task = { prompt: `Item ${item}.`, idempotencyKey: `${agentId}-${item}`, metadata: { item }, outputSchema }
      ids[item] = (await api.mutate('createTask', { agentId, ...task }, 'task { id }')).task.id
    }
  }
  await Promise.all(Array.from({ length: senders }, sendSome))
  return ids
}

/** Verifies every request, and keeps the payloads by task. */
export class Heard {
  byTask = new Map()
  #read = 0

  constructor(readonly receiver) {}

  async of(count) {
    while (this.byTask.size < count) {
      const payload = await this.receiver.payload(this.#read++)
      this.byTask.set(payload.data.taskId, payload)
    }
  }
}

async function readTasks(api, agentId) {
  const tasks = []
  const fields = 'nodes { id status output runs { startedAt endedAt lost } } pageInfo { hasNextPage endCursor }'
  for (let pageInfo = { hasNextPage: true, endCursor: null }; pageInfo.hasNextPage; ) {
    const page = await api.read(
      'agent',
      agentId,
      `tasks(first: 200, after: ${JSON.stringify(pageInfo.endCursor)}) { ${fields} }`,
    )
    tasks.push(...page.tasks.nodes)
    pageInfo = page.tasks.pageInfo
  }
  return tasks
}

function mostAtOnce(runs) {
  const steps = runs.flatMap(({ startedAt, endedAt }) => [
    [Date.parse(startedAt), 1],
    [Date.parse(endedAt), -1],
  ])
  let [open, most] = [0, 0]
  for (const [, change] of steps.sort((one, other) => one[0] - other[0] || one[1] - other[1])) {
    open += change
    most = Math.max(most, open)
  }
  return most
}

/** Throws unless the two sendings gave one task, one right result and one notice for each item, within the limit. */
export async function checkBatch(api, agentId, [ids, idsAgain], { byTask, receiver }) {
  assert.deepEqual(idsAgain, ids, 'The same keys gave other tasks.')
  const tasks = new Map((await readTasks(api, agentId)).map((task) => [task.id, task]))
  assert.equal(tasks.size, ids.length, 'The agent has another number of tasks than was sent.')
  for (const [item, id] of ids.entries()) {
    const [{ status, output }, { type, data }] = [tasks.get(id), byTask.get(id)]
    assert.deepEqual([status, output, type, data.metadata], ['COMPLETED', { item }, 'task.completed', { item }])
  }
  const deliveryIds = new Set(receiver.requests.map(({ headers }) => headers['webhook-id']))
  assert.equal(deliveryIds.size, ids.length, 'A task was announced under two ids.')

  const runs = [...tasks.values()].flatMap((task) => task.runs)
  assert.ok(
    runs.every(({ endedAt }) => endedAt),
    'A run has not ended.',
  )
  const { maxConcurrentTasks } = await api.read('agent', agentId, 'maxConcurrentTasks')
  const peak = mostAtOnce(runs)
  assert.ok(peak <= maxConcurrentTasks, `${peak} tasks ran at once, and the limit is ${maxConcurrentTasks}.`)
  return { peak, lostRuns: runs.filter(({ lost }) => lost).length, repeats: receiver.requests.length - ids.length }
}
