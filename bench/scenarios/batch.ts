import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { buildRelease } from '../../test/compatibility/support/build-release.ts'
import { checkBatch, Heard, sendBatch } from '../../test/webhooks/support/batch.ts'
import { allowPrivate, startReceiver } from '../../test/webhooks/support/receiver.ts'
import { metered } from '../process-usage.ts'
import { inTurn, median, percentile } from '../rounds.ts'
import { startNode, startRunwire } from '../subjects/runwire.ts'
import { printTable } from '../table.ts'

const maxConcurrentTasks = 50
const order = { deltas: 2, rate: 50 }
const betweenTurnsMs = 100
const longestSilenceMs = 60_000

async function chatTurn(user) {
  await sleep(betweenTurnsMs)
  return (await user.ask(order)).firstDeltaMs
}

/** Rejects once no webhook has come for too long, so that a lost one fails the run instead of hanging it. */
async function watchProgress({ byTask }) {
  for (let before = -1; byTask.size > before; await sleep(longestSilenceMs, undefined, { ref: false }))
    before = byTask.size
  throw new Error(`The webhooks stopped coming after ${byTask.size} tasks.`)
}

async function measure(lab, name, size) {
  const { api, postgres, connect, pids } = await startRunwire(lab, { role: 'api', env: allowPrivate })
  const workers = await inTurn(2, () => startNode(lab, postgres, 'worker', allowPrivate))
  const user = await connect()

  async function startPartner() {
    const agentId = await api.createAgent({ instructions: 'Extract.', maxConcurrentTasks })
    const receiver = await startReceiver()
    lab.defer(receiver.close)
    const heard = new Heard(await receiver.register(api, { agentIds: [agentId] }))
    return { agentId, heard, until: (count) => Promise.race([heard.of(count), watchProgress(heard)]) }
  }

  const [warmUp, warmUpSize] = [await startPartner(), lab.scaled(1000, 100)]
  await Promise.all([sendBatch(api, warmUp.agentId, warmUpSize), warmUp.until(warmUpSize)])
  await api.remove('deleteWebhook', warmUp.heard.receiver.id)
  const { agentId, heard, until } = await startPartner()
  const idle = (await inTurn(40, () => chatTurn(user))).slice(10)

  const began = performance.now()
  const sending = inTurn(2, () => sendBatch(api, agentId, size))
  const [whileSent, whileWorked] = [[], []]
  let [turns, over] = [whileSent, false]
  async function chat() {
    while (!over) turns.push(await chatTurn(user))
  }
  async function work() {
    const killAt = Math.round(size * 0.8)
    const { cpuUs, seconds } = await metered([...pids, ...workers.map(({ pid }) => pid)], () => until(killAt))
    const [first, second] = await Promise.all(workers.map((worker) => worker.api.metric('runwire_active_runs')))
    await workers[first >= second ? 0 : 1].kill('SIGKILL')
    // The dead worker's tasks hold their slots for a lease, so from here on the machine is partly idle.
    over = true
    await until(size)
    const wall = (performance.now() - began) / 1000
    return { wall, rate: size / wall, steadyRate: killAt / seconds, cpuMs: cpuUs / 1000 / killAt }
  }
  const sent = sending.then(() => {
    turns = whileWorked
  })
  const [timing] = await Promise.all([work(), chat(), sent])

  const checked = await checkBatch(api, agentId, await sending, heard)
  const turnsOf = { Idle: idle, 'While tasks are sent': whileSent, 'While they run': whileWorked }
  const columns = Object.entries(turnsOf)
    .filter(([, times]) => times.length > 0)
    .map(([name, times]) => ({ name, p50: median(times), p95: percentile(times, 0.95), count: times.length }))
  printTable(`${name}: a chat turn's time to its first delta`, columns, [
    { label: 'p50 ms', key: 'p50' },
    { label: 'p95 ms', key: 'p95' },
    { label: 'Turns', key: 'count', ratio: false },
  ])
  return { name, ...timing, ...checked }
}

export async function batch(lab) {
  const [size, { release }, columns] = [lab.scaled(5000, 100), lab.options, []]
  if (release) {
    lab.program = join(await buildRelease(release), 'bin/runwire.js')
    columns.push(await lab.briefly(() => measure(lab, release, size)))
    lab.program = undefined
  }
  columns.push(await measure(lab, 'Runwire', size))
  printTable(
    `${size} tasks sent twice, through two workers and one kill -9: each has its result and a verified webhook`,
    columns,
    [
      { label: 'From the first request to the last webhook, s', key: 'wall' },
      { label: 'Tasks a second', key: 'rate' },
      { label: 'Tasks a second until the kill', key: 'steadyRate' },
      { label: 'CPU for each of those, ms', key: 'cpuMs' },
      { label: 'Most at once', key: 'peak', most: maxConcurrentTasks },
      { label: 'Runs lost to the kill', key: 'lostRuns' },
      { label: 'Webhooks that came again', key: 'repeats' },
    ],
  )
}
