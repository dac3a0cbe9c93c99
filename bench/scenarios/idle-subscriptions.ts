import { setTimeout as sleep } from 'node:timers/promises'
import { residentMb } from '../process-usage.ts'
import { alternate, together } from '../rounds.ts'
import { cloneSession, copyId, openDatabase } from '../seed.ts'
import { startRunwire } from '../subjects/runwire.ts'
import { printTable } from '../table.ts'

const batch = 100

async function measure(lab, count, perSocket) {
  const runwire = await startRunwire(lab)
  const sessionId = await runwire.createSession()
  await cloneSession(await openDatabase(lab, runwire), sessionId, count, [])
  await (await runwire.connect()).ask({ deltas: 20 })
  const settledMb = () => sleep(lab.scaled(10_000, 500)).then(() => residentMb(runwire.pid))

  const before = await settledMb()
  for (let open = 0; open < count; open += batch) {
    const users = await together(batch / perSocket, runwire.connect)
    for (let index = 0; index < batch; index++) users[index % users.length].follow(copyId(sessionId, open + index + 1))
    await runwire.subscribed(open + batch)
  }
  const after = await settledMb()
  await runwire.subscribed(count)
  return { before, after, each: ((after - before) * 1024) / count }
}

export async function idleSubscriptions(lab) {
  const count = lab.scaled(10_000 / batch) * batch
  const layouts = [batch, 1].map((perSocket) => ({ name: `On ${count / perSocket} sockets`, perSocket }))
  const columns = await alternate(layouts, { ...lab.options, warmUps: 0 }, ({ perSocket }) =>
    lab.briefly(() => measure(lab, count, perSocket)),
  )
  printTable(`${count} idle subscriptions, each to a session of its own`, columns, [
    { label: 'Resident memory before, MB', key: 'before', ratio: false },
    { label: 'Resident memory with them, MB', key: 'after', ratio: false },
    { label: 'For each subscription, KB', key: 'each', ratio: false, most: 50 },
  ])
}
