import pg from 'pg'
import { metered } from '../process-usage.ts'
import { inTurn, together } from '../rounds.ts'
import { startNode } from '../subjects/runwire.ts'
import { printTable } from '../table.ts'

/** A live run streams 50 deltas a second for ten seconds. */
const order = { deltas: 500, rate: 50 }
const counters = `select pg_current_wal_lsn() - '0/0' as wal, pg_snapshot_xmax(pg_current_snapshot())::text as commits`

/** Clients are spread over the nodes, and any node takes any run, so on more nodes more runs are followed from another. */
async function measure(lab, nodeCount, runs) {
  const postgres = await lab.startPostgres()
  const nodes = await inTurn(nodeCount, () => startNode(lab, postgres))
  const agentId = await nodes[0].api.createAgent()
  const users = await together(runs, (index) => nodes[index % nodeCount].connect(agentId))
  const db = new pg.Client(postgres.url)
  await db.connect()
  lab.defer(() => db.end())
  await db.query('listen runwire')
  const seen = { notifications: 0, signals: 0 }
  db.on('notification', ({ payload }) => {
    seen.notifications++
    seen.signals += JSON.parse(payload).length - 1
  })
  const read = async () => ({ ...seen, ...(await db.query(counters)).rows[0] })
  const all = (asked) => Promise.all(users.map((user) => user.ask(asked)))
  await inTurn(3, () => all({ deltas: 10, rate: 50 }))

  const before = await read()
  const { cpuUs, seconds } = await metered([postgres.pid()], () => all(order))
  const after = await read()
  const runSeconds = (runs * order.deltas) / order.rate
  const each = (key) => (after[key] - before[key]) / runSeconds
  const figures = Object.fromEntries(['wal', 'commits', 'notifications', 'signals'].map((key) => [key, each(key)]))
  return { name: `${nodeCount} node${nodeCount > 1 ? 's' : ''}`, cpuMs: cpuUs / 1000 / runSeconds, ...figures, seconds }
}

export async function scale(lab) {
  const runs = lab.scaled(100)
  const columns = await inTurn(3, (index) => lab.briefly(() => measure(lab, 2 ** index, runs)))
  printTable(`What PostgreSQL does for each second of a live run, with ${runs} at once`, columns, [
    { label: 'CPU, ms', key: 'cpuMs' },
    { label: 'WAL, bytes', key: 'wal' },
    { label: 'Commits that write', key: 'commits' },
    { label: 'Notifications', key: 'notifications' },
    { label: 'Signals in them', key: 'signals' },
    { label: 'Wall time of all, s', key: 'seconds' },
  ])
}
