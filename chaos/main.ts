import { randomInt } from 'node:crypto'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { program } from 'commander'
import { bundle } from '../test/support/bundle.ts'
import { startStandIn } from '../test/support/stand-in/stand-in.ts'
import { startBackend } from './backend.ts'
import { check } from './checker/check.ts'
import { Cluster } from './cluster.ts'
import { injectFaults } from './faults.ts'
import { emptyHistory } from './history.ts'
import { chaoticReply } from './model.ts'
import { randomFor } from './random.ts'
import { summary } from './summary.ts'
import { prepare, prepareEvals, readStored, sendClosingMessages, sendTasks, watchSessions } from './workload.ts'

/** When no task ends for this long, the clients give up, and the checker reports what is unfinished. */
const longestStallMs = 120_000

const positive = (text) =>
  /^[1-9]\d*$/.test(text) ? Number(text) : program.error(`"${text}" is not a number above 0.`)
const { seed, tasks, atOnce } = program
  .name('npm run chaos --')
  .option('--seed <number>', 'fixes the random choices', positive, randomInt(1, 1_000_000))
  .option('--tasks <number>', 'how many tasks to send', positive, 1000)
  .option('--at-once <number>', 'how many of them are open at a time', positive, 40)
  .parse()
  .opts()

const folder = mkdtempSync(join(tmpdir(), 'runwire-chaos-'))
const history = emptyHistory()
const standIn = await startStandIn()
await bundle({ node: 'chaos/runwire-node.js' }, folder)
const cluster = new Cluster(join(folder, 'node.mjs'), folder, history, standIn.env)

let leaving = false
async function leave(code, keepEvidence) {
  if (leaving) return
  leaving = true
  await cluster.close()
  if (keepEvidence) {
    writeFileSync(join(folder, 'history.json'), JSON.stringify(history))
    console.log(`The history and the nodes' logs are in ${folder}`)
  } else rmSync(folder, { recursive: true })
  process.exit(code)
}
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => leave(130, false))
process.on('uncaughtException', (error) => {
  if (!leaving) console.error(error)
  void leave(2, true)
})

const counted = []
const run = {
  cluster,
  history,
  atOnce,
  gaveUp: false,
  random: (label) => randomFor(seed, label),
  count: (name) => counted.push(name),
}
const stalled = new Promise((resolve) => {
  const timer = setTimeout(() => {
    run.gaveUp = true
    resolve()
  }, longestStallMs)
  let ended = 0
  run.progressed = () => {
    timer.refresh()
    if (++ended % 100 === 0 && ended <= tasks) console.log(`${ended} have ended.`)
  }
})

console.log(`Sending ${tasks} tasks to three nodes, with seed ${seed}.`)
const startedAt = Date.now()
await cluster.start()
const model = standIn.script()
model.fallback = chaoticReply(run)
setInterval(() => model.requests.splice(0), 1000)
const sessionIds = await prepare(run, model.id, await startBackend(run))
const evaluate = await prepareEvals(run, sessionIds)
const watching = watchSessions(run, sessionIds)

let sent = false
const faults = injectFaults(run, run.random('faults'), () => sent)
const evaluating = evaluate(() => sent)
await Promise.race([sendTasks(run, sessionIds, tasks), stalled])
sent = true
await faults
await Promise.race([evaluating, stalled])
await Promise.race([Promise.all([sendClosingMessages(run, sessionIds), watching]), stalled])

await readStored(run)
history.executions.push(...cluster.executions())
history.refusals = standIn.faults
const violations = check(history)
console.log(summary(history, counted, violations))
console.log(`Took ${Math.round((Date.now() - startedAt) / 1000)} s.`)
await leave(violations.length > 0 ? 1 : 0, violations.length > 0)
