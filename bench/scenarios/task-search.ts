import { loadavg } from 'node:os'
import { setTimeout as sleep } from 'node:timers/promises'
import { tokenBy } from '../../test/access/support/tenant.ts'
import { RunwireUser } from '../clients/runwire-user.ts'
import { metered } from '../process-usage.ts'
import { inTurn, median, percentile } from '../rounds.ts'
import { cloneSession, copyId, openDatabase, settle } from '../seed.ts'
import { startRunwire } from '../subjects/runwire.ts'
import { printTable } from '../table.ts'

const vocabulary = 50_000
const first = 20
const document = `query ($query: String!, $agentId: ID, $status: [TaskStatus!]) {
  searchTasks(query: $query, agentId: $agentId, status: $status, first: ${first}) { id status prompt createdAt agent { name } }
}`

/** The made-up word of this rank, as SQL. */
const word = (rank) => `translate(reverse(((${rank})::int * 7919)::text), '0123456789', 'aeioulnrst')`

/** Words whose frequency falls with their rank, as in a real language. */
const words = (count) => `(
  select string_agg(${word('rank')}, ' ')
  from (select floor(exp(${Math.log(vocabulary)} * random())) as rank from generate_series(1, ${count})) as drawn
)`

const everyNth = (n, value, otherwise) => `case when copy % ${n} = 1 then '${value}' else ${otherwise} end`

async function fill(lab, runwire, size) {
  const { api } = runwire
  const db = await openDatabase(lab, runwire)
  const admin = await runwire.connect()
  const sessionId = await runwire.createSession()
  await admin.ask({ deltas: 10, width: 100 }, sessionId)
  const [task] = (await api.gql('{ tasks { nodes { id } } }')).nodes
  const agentId = await api.createAgent()
  const { member } = await api.mutate('addMember', { email: 'member@example.com' }, 'member { id user { id } }')
  const customer = await tokenBy(api, { endUser: { id: 'customer', agentIds: [runwire.agentId, agentId] } })
  const customerId = (await customer.gql('{ viewer { id } }')).id

  await db.query('select setseed(0.5)')
  await cloneSession(db, sessionId, size - 1, ['tasks'], {
    prompt: `'Please check order #' || copy || ' ' || ${words('5 + copy % 31')} || ${everyNth(10, ' 请查询订单的退款状态', "''")}`,
    result: `'The answer is ' || case when copy > ${size / 2} then 'formerly ' else '' end || ${words('10 + copy % 71')}`,
    result_at: 'null::int',
    issue_key: `case when copy % 5 = 0 then 'ORD-' || copy end`,
    status: everyNth(50, 'FAILED', 'status'),
    agent_id: everyNth(100, agentId, 'agent_id'),
    owner_id: everyNth(10_000, member.user.id, everyNth(9973, customerId, 'owner_id')),
  })
  const began = performance.now()
  while ((await db.query('select from task_search_queue limit 1')).rowCount > 0) await sleep(500)
  const seconds = (performance.now() - began) / 1000
  await settle(db)
  const { rows } = await db.query(`
    select ${word(1)} as commonest, ${word(2)} as second, ${word(3)} as third, ${word(2000)} as rare,
      pg_size_pretty(pg_total_relation_size('task_search')) as index, pg_size_pretty(pg_total_relation_size('tasks')) as tasks`)
  console.log(`\nIndexed in ${Math.round(seconds)} s. The index takes ${rows[0].index}, the tasks ${rows[0].tasks}.`)

  async function connect(caller) {
    const user = await RunwireUser.connect(caller, runwire.agentId)
    lab.defer(() => user.close())
    return user
  }
  const callers = {
    member: await connect(await tokenBy(api, { memberId: member.id })),
    endUser: await connect(customer),
  }
  return { ...rows[0], ...callers, admin, agentId, taskId: copyId(task.id, 17) }
}

export async function taskSearch(lab) {
  const size = lab.scaled(100_000, 2000)
  const runwire = await startRunwire(lab)
  const { admin, member, endUser, agentId, taskId, commonest, second, third, rare } = await fill(lab, runwire, size)
  const turn = () => admin.ask({ deltas: 10, width: 100 })
  const searches = [
    ['An id', admin, { query: taskId }],
    ['An issue key', admin, { query: 'ORD-1235' }],
    ['`order #17`', admin, { query: 'order #17' }],
    ['A rare word', admin, { query: rare }],
    ['A word that every task has', admin, { query: 'please' }],
    ['The same, straight after a turn', admin, { query: 'please' }, turn],
    ['Three very common words', admin, { query: `${third} ${commonest} ${second}` }],
    ['The start of a word that every task has', admin, { query: 'plea' }],
    ['One letter', admin, { query: 'a' }],
    ['Two letters', admin, { query: 'an' }],
    ['A word that only the older half have', admin, { query: 'formerly' }],
    ['Chinese, in a tenth of the tasks', admin, { query: '退款状态' }],
    ['A word that every task has, by agent', admin, { query: 'please', agentId }],
    ['The same, by status', admin, { query: 'please', status: ['FAILED', 'RUNNING'] }],
    ['The same, for a member who sees 10 tasks', member, { query: 'please' }],
    ['The same, for an end user who sees 10', endUser, { query: 'please' }],
    ['One letter, for that member', member, { query: 'a' }],
  ]
  const [p50, p95, cpu] = [{ name: 'p50 ms' }, { name: 'p95 ms' }, { name: 'CPU ms' }]
  for (const [label, user, variables, before] of searches) {
    async function sample() {
      await before?.()
      const began = performance.now()
      if ((await user.request(document, variables)).length === 0) throw new Error(`Nothing was found: ${label}.`)
      return performance.now() - began
    }
    await inTurn(lab.options.warmUps, sample)
    const { result: times, cpuUs } = await metered(runwire.pids, () => inTurn(10 * lab.options.rounds, sample))
    p50[label] = median(times)
    p95[label] = percentile(times, 0.95)
    cpu[label] = cpuUs / 1000 / times.length
  }
  const rows = searches.map(([label]) => ({ key: label, label, most: 100, ratio: false }))
  printTable(`searchTasks among ${size} tasks`, [p50, p95, cpu], rows)
  console.log(`\nThe load is ${loadavg()[0].toFixed(1)}.`)
}
