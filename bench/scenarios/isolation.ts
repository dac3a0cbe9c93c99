import { setTimeout as sleep } from 'node:timers/promises'
import { RunwireUser } from '../clients/runwire-user.ts'
import { inTurn, median, percentile, together } from '../rounds.ts'
import { startRunwire } from '../subjects/runwire.ts'
import { printTable } from '../table.ts'

const order = { deltas: 2, rate: 50 }
const atOnce = 40
const words = Array.from({ length: 2000 }, (_, index) => `word${index.toString(36)}`)
const prose = (count) =>
  Array.from({ length: count }, () => words[Math.floor(Math.random() ** 3 * words.length)]).join(' ')
const search = 'query ($query: String!) { searchKnowledge(query: $query) { score } }'

async function workspace(api, name) {
  const workspaceId = (await api.mutate('createWorkspace', { name }, 'workspace { id }')).workspace.id
  const owner = api.as((await api.mutate('createToken', { name, workspaceId }, 'secret')).secret)
  const agentId = await owner.createAgent({ tools: [], maxConcurrentTasks: 50 })
  const { secret } = await owner.mutate('createToken', { name, endUser: { id: name, agentIds: [agentId] } }, 'secret')
  return { owner, agentId, customer: api.as(secret) }
}

/** Each gives one piece of a flood, which is repeated by `lanes` at once. */
async function floodsOf(lab, { owner, agentId, customer }) {
  for (let part = 0; part < lab.scaled(10); part++) {
    const files = Array.from({ length: 200 }, (_, index) => ({ path: `${part}-${index}.md`, content: prose(200) }))
    await owner.mutate('loadKnowledge', { files }, 'created')
  }
  await inTurn(20, (index) =>
    owner.mutate(
      'createEvalCase',
      { agentId, name: `${index}`, prompt: 'Hi', checks: [{ lacks: 'no' }] },
      '__typename',
    ),
  )
  const agentVersionId = (await owner.read('agent', agentId, 'version { id }')).version.id
  const [member, endUser] = [await RunwireUser.connect(owner, agentId), await RunwireUser.connect(customer, agentId)]
  lab.defer(() => [member, endUser].map((one) => one.close()))
  const upload = { method: 'POST', headers: { authorization: `Bearer ${owner.token}` } }
  const table = Array.from({ length: 500 }, (_, row) => `${row},${prose(5)}`).join('\n')
  const createTask = `mutation { createTask(input: { agentId: "${agentId}", prompt: "Item 1.", waitSeconds: 55 }) { task { id } } }`
  return {
    Turns: { lanes: atOnce, piece: () => endUser.ask(order) },
    Searches: { lanes: atOnce, piece: () => member.request(search, { query: prose(8) }) },
    Uploads: {
      lanes: 15,
      piece: async () =>
        (await fetch(`${owner.url}/files?name=a.csv`, { ...upload, body: `id,${prose(3)}\n${table}` })).text(),
    },
    Evals: {
      lanes: 10,
      async piece() {
        const { id } = (await owner.mutate('startEval', { agentVersionId }, 'eval { id }')).eval
        await owner.gql(`{ eval(id: "${id}", waitSeconds: 55) { id } }`)
      },
    },
    Batches: { lanes: 100, piece: () => member.request(createTask) },
  }
}

export async function isolation(lab) {
  // The rate limits would end a flood early, and spare the scheduler its work.
  const env = { RUNWIRE_MAX_END_USER_REQUESTS_PER_MINUTE: '10000000', RUNWIRE_MAX_REQUESTS_PER_MINUTE: '10000000' }
  const { api } = await startRunwire(lab, { env })
  const [quiet, loud] = [await workspace(api, 'Quiet'), await workspace(api, 'Loud')]
  const floods = await floodsOf(lab, loud)
  const user = await RunwireUser.connect(quiet.customer, quiet.agentId)
  lab.defer(() => user.close())
  const turns = lab.scaled(100, 10)
  const sample = (count) =>
    inTurn(count, () => sleep(60 + 40 * Math.random()).then(async () => (await user.ask(order)).firstDeltaMs))
  const column = (name, times, more = {}) => ({ name, p50: median(times), p99: percentile(times, 0.99), ...more })

  await inTurn(15, () => together(20, () => user.ask(order)))
  await sleep(3000)
  const columns = [column('At rest', await sample(turns))]
  for (const [name, { lanes, piece }] of Object.entries(floods)) {
    let [over, pieces] = [false, 0]
    const flood = together(lanes, async () => {
      for (; !over; pieces++) await piece()
    })
    await sample(10)
    const [began, before] = [performance.now(), pieces]
    const times = await sample(turns)
    columns.push(column(name, times, { rate: ((pieces - before) * 1000) / (performance.now() - began) }))
    over = true
    await flood
  }
  printTable(`An end user's first delta while another workspace floods the node, ${turns} turns each`, columns, [
    { label: 'p50 ms', key: 'p50' },
    { label: 'p99 ms', key: 'p99' },
    { label: "The flood's requests a second", key: 'rate', ratio: false },
  ])
}
