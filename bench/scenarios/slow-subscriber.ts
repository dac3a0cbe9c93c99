import { residentMb } from '../process-usage.ts'
import { alternate } from '../rounds.ts'
import { startRunwire } from '../subjects/runwire.ts'
import { printTable } from '../table.ts'

/** A new server each time, since a process keeps memory that it once needed. */
async function measure(lab, order, stalls) {
  const runwire = await startRunwire(lab)
  const [fast, slow] = [await runwire.connect(), await runwire.connect()]
  await fast.ask({ ...order, deltas: Math.ceil(order.deltas / 10) })
  const sessionId = await runwire.createSession()
  const nextReply = fast.follow(sessionId)
  const slowReply = stalls ? slow.follow(sessionId)(order) : undefined
  await runwire.subscribed(stalls ? 2 : 1)
  slow.socket.pause()

  const samples = [residentMb(runwire.pid)]
  const sampler = setInterval(() => samples.push(residentMb(runwire.pid)), 20)
  lab.defer(() => clearInterval(sampler))
  const [reply] = await Promise.all([nextReply(order).done, fast.send(order, sessionId)])
  const growth = Math.max(...samples) - samples[0]

  slow.socket.resume()
  await slowReply?.done
  return { growth, seconds: reply.totalMs / 1000 }
}

export async function slowSubscriber(lab) {
  // Far more than the kernel buffers for a socket, so that the server has to deal with the rest.
  const order = { deltas: lab.scaled(100_000), width: 200 }
  const cases = [
    { name: 'Alone', stalls: false },
    { name: 'Beside a stalled client', stalls: true },
  ]
  const columns = await alternate(cases, { ...lab.options, warmUps: 0 }, ({ stalls }) =>
    lab.briefly(() => measure(lab, order, stalls)),
  )
  const megabytes = (order.deltas * order.width) / 1e6
  printTable(`An unpaced stream of ${megabytes} MB. The stalled client reads all of it afterwards`, columns, [
    { label: "The fast client's time, s", key: 'seconds' },
    { label: "Peak growth of the server's resident memory, MB", key: 'growth' },
  ])
}
