import { metered } from '../process-usage.ts'
import { alternate, percentile, together } from '../rounds.ts'
import { startCompared } from '../subjects/compared.ts'
import { printTable } from '../table.ts'

/** All runs start at once, each from a user who is already connected, in a new session. */
async function measureRuns(lab, runs, order) {
  const subjects = await startCompared(lab)
  for (const subject of subjects) subject.users = await together(runs, subject.connect)
  lab.defer(() => subjects.flatMap(({ users }) => users).map((user) => user.close()))
  const deltas = runs * order.deltas

  return alternate(subjects, lab.options, async ({ pids, users }) => {
    const { result, seconds, cpuUs } = await metered(pids, () => Promise.all(users.map((user) => user.ask(order))))
    const delays = result.flatMap((reply) => reply.delays)
    return {
      seconds,
      cpu: cpuUs / deltas,
      perSecond: deltas / seconds,
      p50: percentile(delays, 0.5),
      p99: percentile(delays, 0.99),
      joined: deltas / result.reduce((sum, reply) => sum + reply.messages, 0),
    }
  })
}

const cpu = { label: 'CPU for each delta, server and PostgreSQL, µs', key: 'cpu' }
const wallTime = { label: 'Wall time, s', key: 'seconds' }
const joined = { label: 'Deltas in each message to the client', key: 'joined', ratio: false }

export async function paced(lab) {
  const runs = lab.scaled(100)
  printTable(`${runs} runs of 200 deltas at 50 a second`, await measureRuns(lab, runs, { deltas: 200, rate: 50 }), [
    { ...cpu, goal: 1.6 },
    { ...wallTime, goal: 1.15 },
    { label: 'Delay of a delta, p50 ms', key: 'p50' },
    { label: 'Delay of a delta, p99 ms', key: 'p99' },
    joined,
  ])
}

export async function unpaced(lab) {
  const runs = lab.scaled(20)
  printTable(`${runs} runs of 1,000 unpaced deltas`, await measureRuns(lab, runs, { deltas: 1000 }), [
    { ...wallTime, goal: 1.5 },
    { label: 'Deltas a second', key: 'perSecond' },
    cpu,
    joined,
  ])
}
