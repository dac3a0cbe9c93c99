import { setTimeout as sleep } from 'node:timers/promises'
import { inTurn, median } from '../rounds.ts'
import { startNode, startRunwire } from '../subjects/runwire.ts'
import { printTable } from '../table.ts'

const order = { deltas: 250, rate: 50 }
const leaseSeconds = 10

const deltaArrives = (reply, wanted) =>
  Promise.race([
    new Promise((resolve) => {
      reply.onDelta = (index) => index === wanted && resolve()
    }),
    reply.done.then(() => Promise.reject(new Error(`The answer ended before delta ${wanted} came.`))),
  ])

export async function recovery(lab) {
  const { rounds } = lab.options
  const runwire = await startRunwire(lab, { role: 'api' })
  const user = await runwire.connect()
  const startWorker = () => startNode(lab, runwire.postgres, 'worker')
  let survivor = await startWorker()
  // No lease is taken back until the database has been up for the length of one.
  await sleep(leaseSeconds * 1000)

  const seconds = await inTurn(rounds, async (round) => {
    const workers = [survivor, await startWorker()]
    const sessionId = await runwire.createSession()
    const reply = user.follow(sessionId)(order)
    // The time since the last heartbeat matters, so each round kills at another point of the stream.
    await Promise.all([deltaArrives(reply, Math.floor((200 * (round + 0.5)) / rounds)), user.send(order, sessionId)])
    if (await workers[0].api.metric('runwire_active_runs')) workers.reverse()
    survivor = workers[0]

    const killedAt = performance.now()
    await Promise.all([workers[1].kill('SIGKILL'), deltaArrives(reply, 0)])
    const elapsed = (performance.now() - killedAt) / 1000
    await reply.done
    return elapsed
  })
  printTable(
    `From kill -9 of a worker in mid-stream to the first delta from another, with the default lease`,
    [{ name: 'Runwire', median: median(seconds), longest: Math.max(...seconds) }],
    [
      { label: 'Median, s', key: 'median' },
      { label: 'Longest, s', key: 'longest' },
    ],
  )
}
