import { appendFileSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { Api } from '../test/support/api.ts'
import { startPostgres } from '../test/support/postgres-server.ts'
import { startProcess } from '../test/support/processes.ts'

const token = 'chaos-operator-token'
const longestShutdownMs = 60_000

/** Three nodes on a PostgreSQL of their own, and the ways to hurt them. */
export class Cluster {
  nodes = [1, 2, 3].map((number) => ({ name: `node-${number}` }))
  #postgres
  #closed = false
  #lastTurn = Promise.resolve()

  constructor(
    readonly program,
    readonly folder,
    readonly history,
    readonly env,
  ) {}

  async start() {
    writeFileSync(this.#executionsFile, '')
    await this.#inTurn(async () => {
      this.#postgres = await startPostgres()
    })
    for (const node of this.nodes) await this.#startNode(node)
  }

  /** A client of any node that has a port open, frozen or not. */
  async anyApi(random) {
    for (; ; await sleep(100)) {
      const open = this.nodes.filter(({ url }) => url)
      if (open.length > 0) return new Api(random.pick(open).url, token)
    }
  }

  async kill(node) {
    node.askedToEnd = true
    await node.process.kill('SIGKILL')
    await this.#startNode(node)
  }

  async terminate(node) {
    node.askedToEnd = true
    const overdue = setTimeout(() => node.process.kill('SIGKILL'), longestShutdownMs)
    const { code, signal } = await node.process.kill('SIGTERM')
    clearTimeout(overdue)
    if (code !== 0) this.history.crashes.push(`${node.name} ended with ${code ?? signal} after SIGTERM`)
    await this.#startNode(node)
  }

  async freeze(node, ms) {
    node.process.child.kill('SIGSTOP')
    await sleep(ms)
    node.process.child.kill('SIGCONT')
  }

  restartDatabase(mode, downMs) {
    return this.#inTurn(async () => {
      await this.#postgres.stop(mode)
      await sleep(downMs)
      await this.#postgres.start()
    })
  }

  executions() {
    const lines = readFileSync(this.#executionsFile, 'utf8').split('\n')
    return lines.filter(Boolean).map((line) => JSON.parse(line))
  }

  async close() {
    this.#closed = true
    await Promise.all(this.nodes.map((node) => node.process?.kill('SIGKILL')))
    await this.#lastTurn
    await this.#postgres?.remove()
  }

  get #executionsFile() {
    return join(this.folder, 'executions.jsonl')
  }

  /** A node refuses to start without its database, so starts and restarts of the database take turns. */
  #inTurn(work) {
    const done = this.#lastTurn.then(() => (this.#closed ? undefined : work()))
    this.#lastTurn = done.catch(() => {})
    return done
  }

  #startNode(node) {
    return this.#inTurn(async () => {
      node.askedToEnd = false
      node.process = startProcess([this.program], {
        ...this.env,
        PORT: '0',
        DATABASE_URL: this.#postgres.url,
        RUNWIRE_DATA_DIR: this.folder,
        RUNWIRE_ADMIN_TOKEN: token,
        RUNWIRE_SECRET: 'chaos-installation-secret',
        RUNWIRE_ALLOWED_HOSTS: '127.0.0.1',
        RUNWIRE_SHUTDOWN_SECONDS: '1',
        RUNWIRE_OUTAGE_WAIT_SECONDS: '10',
        RUNWIRE_MODEL_RETRIES: String(this.history.modelRetries),
        EXECUTIONS_FILE: this.#executionsFile,
      })
      node.process.exited.then(({ code, signal, stderr }) => {
        node.url = undefined
        appendFileSync(join(this.folder, `${node.name}.log`), stderr)
        if (node.askedToEnd || this.#closed) return
        this.history.crashes.push(`${node.name} ended by itself with ${code ?? signal}: ${stderr.slice(-500)}`)
      })
      node.url = (await node.process.printed(/(\S+) is serving/))[1]
    })
  }
}
