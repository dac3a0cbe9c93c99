import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'
import { startPostgres } from '../test/support/postgres-server.ts'

export const benchFile = (path) => fileURLToPath(new URL(path, import.meta.url))

export const model = 'claude-sonnet-5-5'

/** A scenario's options, and everything that it has started. */
export class Lab {
  providerUrl
  /** The `runwire` command that nodes are started with, if it is not this build's. */
  program
  #stops = []
  #stopping = Promise.resolve()

  constructor(
    readonly scenario,
    readonly options,
  ) {}

  scaled(size, least = 1) {
    return Math.max(least, Math.round(size * this.options.scale))
  }

  defer(stop) {
    this.#stops.push(stop)
  }

  /** Stops what was started, last first, down to the first `keep` things. */
  stop(keep = 0) {
    // A signal can come while a stop is under way, and must wait for it.
    this.#stopping = this.#stopping.then(async () => {
      while (this.#stops.length > keep) await Promise.resolve().then(this.#stops.pop()).catch(console.error)
    })
    return this.#stopping
  }

  /** Whatever the work starts is stopped after it. */
  async briefly(work) {
    const keep = this.#stops.length
    try {
      return await work()
    } finally {
      await this.stop(keep)
    }
  }

  async startProvider() {
    this.providerUrl = (await this.startServer([benchFile('servers/provider.js')])).url
  }

  /** Each subject has its own, so that none is charged for another's background work. */
  async startPostgres() {
    const starting = startPostgres({ fsync: 'on', synchronous_commit: 'on' })
    this.defer(async () => (await starting).remove())
    return starting
  }

  /** A plain Node process, once it has printed its address. Its warnings and errors are passed on. */
  async startServer(args, env = {}, node = process.execPath) {
    const provider = { ANTHROPIC_BASE_URL: this.providerUrl, ANTHROPIC_API_KEY: 'stand-in', MODEL: model }
    const child = spawn(node, args, { env: { NODE_ENV: 'production', ...provider, ...env } })
    const exited = once(child, 'close')
    const kill = (signal) => {
      child.kill(signal)
      return exited
    }
    this.defer(() => kill('SIGTERM'))
    createInterface(child.stderr).on('line', (line) => line.includes('"level":"info"') || console.error(line))
    const url = await new Promise((resolve, reject) => {
      createInterface(child.stdout).on('line', (line) => {
        const address = line.match(/http:\/\/[\d.]+:\d+/)
        if (address) resolve(address[0])
      })
      exited.then(() => reject(new Error(`${args.join(' ')} ended before it served.`)), reject)
    })
    return { url, pid: child.pid, kill }
  }
}
