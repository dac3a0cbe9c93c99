// The program of a helper process: it runs one function of the package at a time, for `Apart`.
import { Worker } from 'node:worker_threads'
import { messageOf, RunwireError } from '../errors.js'
import type { Call, Reply } from './apart.js'

// The heap's limit does not cover buffers, and the main thread may be too busy to look.
const watchdog = `
  const most = require('node:worker_threads').workerData
  setInterval(() => process.memoryUsage.rss() > most && process.kill(process.pid, 'SIGKILL'), 50)`
new Worker(watchdog, { eval: true, workerData: Number(process.argv[2]) }).unref()

async function run({ module, name, input }: Call): Promise<Reply> {
  try {
    return { result: await (await import(`../../${module}.js`))[name](input) }
  } catch (error) {
    if (!(error instanceof RunwireError)) return { fault: messageOf(error) }
    return { refusal: { code: error.code, message: error.message, details: error.details } }
  }
}

process.on('message', async (call: Call) => process.send?.(await run(call)))
process.on('disconnect', () => process.exit())
