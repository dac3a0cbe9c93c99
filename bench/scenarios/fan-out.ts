import { metered } from '../process-usage.ts'
import { alternate, inTurn, percentile } from '../rounds.ts'
import { startNode, startRunwire } from '../subjects/runwire.ts'
import { printTable } from '../table.ts'

const order = { deltas: 200, rate: 50 }

export async function fanOut(lab) {
  const perNode = lab.scaled(500)
  const runwire = await startRunwire(lab)
  const nodes = [runwire, await startNode(lab, runwire.postgres)]
  const sessionId = await runwire.createSession()
  const sender = await runwire.connect()
  const followers = await inTurn(perNode * 2, async (index) => (await nodes[index % 2].connect()).follow(sessionId))
  for (const node of nodes) await node.subscribed(perNode)

  const columns = await alternate([{ name: 'Runwire' }], lab.options, async () => {
    const { result, seconds, cpuUs } = await metered([...runwire.pids, nodes[1].pid], () =>
      Promise.all([sender.send(order, sessionId), ...followers.map((nextReply) => nextReply(order).done)]),
    )
    const replies = result.slice(1)
    const delays = replies.flatMap((reply) => reply.delays)
    return {
      seconds,
      p50: percentile(delays, 0.5),
      p99: percentile(delays, 0.99),
      perMessage: cpuUs / replies.reduce((sum, reply) => sum + reply.messages, 0),
      perDelta: cpuUs / delays.length,
    }
  })
  printTable(`${perNode * 2} sockets on two nodes follow one run of 200 deltas at 50 a second`, columns, [
    { label: 'Delay of a delta, p50 ms', key: 'p50' },
    { label: 'Delay of a delta, p99 ms', key: 'p99' },
    { label: 'CPU for each delivered message, nodes and PostgreSQL, µs', key: 'perMessage' },
    { label: 'CPU for each delivered delta (a message may join several), µs', key: 'perDelta' },
    { label: 'Wall time, s', key: 'seconds' },
  ])
}
