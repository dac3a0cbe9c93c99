import { execFileSync } from 'node:child_process'
import { availableParallelism, cpus, loadavg } from 'node:os'
import { join, resolve } from 'node:path'
import { Argument, InvalidArgumentError, program } from 'commander'
import { postgresBin } from '../test/support/postgres-server.ts'
import { Lab } from './lab.ts'
import { batch } from './scenarios/batch.ts'
import { fanOut } from './scenarios/fan-out.ts'
import { files, messageSearch } from './scenarios/files.ts'
import { firstDelta } from './scenarios/first-delta.ts'
import { growth } from './scenarios/growth.ts'
import { idleSubscriptions } from './scenarios/idle-subscriptions.ts'
import { isolation } from './scenarios/isolation.ts'
import { limits } from './scenarios/limits.ts'
import { memory } from './scenarios/memory.ts'
import { recovery } from './scenarios/recovery.ts'
import { scale } from './scenarios/scale.ts'
import { search } from './scenarios/search.ts'
import { slowSubscriber } from './scenarios/slow-subscriber.ts'
import { storage } from './scenarios/storage.ts'
import { paced, unpaced } from './scenarios/streaming.ts'
import { taskSearch } from './scenarios/task-search.ts'
import { installPeers } from './subjects/peers.ts'

const scenarios = {
  paced,
  unpaced,
  'first-delta': firstDelta,
  memory,
  'fan-out': fanOut,
  'idle-subscriptions': idleSubscriptions,
  'slow-subscriber': slowSubscriber,
  growth,
  recovery,
  batch,
  isolation,
  storage,
  scale,
  limits,
  search,
  files,
  'message-search': messageSearch,
  'task-search': taskSearch,
}

const numberThat = (holds, problem) => (text) => {
  if (!holds(Number(text))) throw new InvalidArgumentError(problem)
  return Number(text)
}
const count = numberThat((value) => Number.isInteger(value) && value > 0, 'It must be a whole number above 0.')
const factor = numberThat((value) => value > 0, 'It must be a number above 0.')
const path = (text) => resolve(text)

program
  .name('npm run bench --')
  .description('Measures Runwire beside a bare relay. Needs Linux and PostgreSQL.')
  .addArgument(new Argument('[scenarios...]', 'default: all').choices(Object.keys(scenarios)))
  .option('--rounds <count>', 'measured rounds, of which the median is shown', count, 3)
  .option('--warm-ups <count>', 'unmeasured rounds before them', count, 5)
  .option('--scale <factor>', 'multiplies the loads, such as 0.05 for a quick check', factor, 1)
  .option('--embedded', 'also compare Runwire on its embedded database')
  .option('--peers <dir>', 'also compare LangGraph and Mastra, installed into this folder', path)
  .option('--peer-node <path>', 'the Node binary for the peers, 22 or later', path, process.execPath)
  .option(
    '--scifact <dir>',
    'holds corpus.jsonl, queries.jsonl and qrels.tsv',
    path,
    path('../shared/fixtures/retrieval/scifact'),
  )
  .option('--release <commit>', 'in the batch scenario, also compare this commit of Runwire')
  .option('--profile <dir>', 'write a .cpuprofile of each Runwire process, which slows it', path)
  .parse()

const options = program.opts()
const versionOf = (binary) => execFileSync(binary, ['--version'], { encoding: 'utf8' }).trim()

console.log(`${availableParallelism()} cores of ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}`)
console.log(`Node ${process.version}, ${versionOf(join(postgresBin ?? '', 'postgres'))} with fsync on`)
console.log(`Medians of ${options.rounds} rounds at scale ${options.scale}`)
if (options.peers) {
  console.log(`Peers on Node ${versionOf(options.peerNode)}`)
  installPeers(options)
}

let lab: Lab | undefined
// PostgreSQL would outlive this process, so every way out stops it first.
for (const event of ['SIGINT', 'SIGTERM', 'uncaughtException']) {
  process.on(event, async (cause) => {
    console.error(cause)
    await lab?.stop()
    process.exit(1)
  })
}

for (const name of program.args.length > 0 ? program.args : Object.keys(scenarios)) {
  console.log(`\n## ${name}`)
  const began = performance.now()
  lab = new Lab(name, options)
  await lab.startProvider()
  await scenarios[name](lab)
  await lab.stop()
  console.log(`\nTook ${Math.round((performance.now() - began) / 1000)} s.`)
}
