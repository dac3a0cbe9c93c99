import { join } from 'node:path'
import pg from 'pg'
import { test as base } from 'vitest'
import { createServer } from '../../../src/index.ts'
import { Api } from '../../support/api.ts'
import { nodeFlags } from '../../support/node-flags.ts'
import { inSessionMode, needsPgbouncer, pgbouncer, startPgbouncer } from '../../support/pgbouncer.ts'
import { startPostgres } from '../../support/postgres-server.ts'
import { startProcess } from '../../support/processes.ts'
import { startStandIn } from '../../support/stand-in/stand-in.ts'
import { adminToken, createStore, onPostgres } from '../../support/store.ts'
import { startProxy } from './postgres-proxy.ts'
import { startToolDesk } from './tool-desk.ts'

export const leaseMs = 10_000

const nodeWithTools = [join(process.env.TEST_SCRATCH, 'node-with-tools.mjs')]

/** Real processes on one database of their own. Closing it fails if a node crashed or logged an error. */
class Cluster {
  #processes = []
  #cleanUps = []
  #logLines = []

  constructor(
    readonly store,
    readonly standIn,
    readonly tools,
    readonly pooler,
  ) {}

  async start(role = 'all', env = {}, args = nodeWithTools) {
    const started = startProcess([...nodeFlags, ...args], this.#settings(role, env))
    this.#processes.push(started)
    const [url] = await started.printed(/http:\/\/[\d.]+:\d+/)
    const api = new Api(url, adminToken)
    this.#cleanUps.push(() => api.closeStreams())
    return {
      ...started,
      api,
      freeze: () => started.child.kill('SIGSTOP'),
      thaw: () => started.child.kill('SIGCONT'),
      readiness: async () => (await fetch(`${url}/readyz`)).status,
    }
  }

  /** The client of an API node in this process, which starts far sooner. It is for a test that leaves that node alone. */
  async startApi(env = {}) {
    const logTo = { write: (line) => this.#logLines.push(line) }
    const server = await createServer({ env: this.#settings('api', env), logTo })
    const api = new Api(server.url, adminToken)
    this.#cleanUps.push(() => api.closeStreams().then(server.stop))
    return api
  }

  #settings(role, env) {
    const own = { DATABASE_URL: this.#databaseUrl, TOOL_DESK_URL: this.tools.url, RUNWIRE_ROLE: role }
    const settings = { ...this.store.env, ...this.standIn.env, ...own, ...env }
    if (!this.pooler) return settings
    const listenUrl = inSessionMode(settings.RUNWIRE_LISTEN_URL ?? settings.DATABASE_URL)
    return { ...settings, RUNWIRE_PREPARED_STATEMENTS: 'false', RUNWIRE_LISTEN_URL: listenUrl }
  }

  get #databaseUrl() {
    return this.pooler?.url ?? this.store.env.DATABASE_URL
  }

  async proxy() {
    const proxy = await startProxy(this.#databaseUrl)
    this.#cleanUps.push(proxy.close)
    return proxy
  }

  /** A node whose every connection to the database goes through its `proxy`. */
  async startBehindProxy(role, env = {}) {
    const proxy = await this.proxy()
    return { ...(await this.start(role, { DATABASE_URL: proxy.url, ...env })), proxy }
  }

  /** A new agent that may use both tools, and whose model gives these replies. */
  async agent(api, replies = [], input = {}) {
    const model = this.standIn.script(...replies)
    const agentId = await api.createAgent({ model: model.id, tools: ['look', 'pay'], writePolicy: 'ALLOW', ...input })
    return { agentId, model }
  }

  /** Sends a message to a new agent, and follows its task. */
  async ask(api, ...replies) {
    const { agentId, model } = await this.agent(api, replies)
    const { id, session } = await api.send({ agentId })
    return { id, sessionId: session.id, model, stream: api.followTask(id) }
  }

  /** Spares a test the wait for a dead or frozen worker's leases. Call it before another worker takes any. */
  expireLeases() {
    return this.store.sql(`update pgboss.job set heartbeat_on = now() - interval '1 minute' where state = 'active'`)
  }

  /** Takes the session's lock, as a slow transaction would, and gives the function that frees it. */
  async lockSession(sessionId) {
    const client = new pg.Client(this.store.env.DATABASE_URL)
    await client.connect()
    this.#cleanUps.push(() => client.end())
    await client.query('begin')
    await client.query('select from sessions where id = $1 for no key update', [sessionId])
    return () => client.query('rollback')
  }

  async close() {
    const ends = await Promise.all(this.#processes.map((started) => started.kill()))
    for (const cleanUp of this.#cleanUps) await cleanUp()
    this.standIn.close()
    this.tools.close()
    await this.pooler?.close()
    await this.store.drop()
    const faults = [
      ...this.standIn.faults,
      ...ends.filter(({ code }) => code).map(({ code, stderr }) => `A node exited with ${code}: ${stderr}`),
      ...[...this.#logLines, ...ends.flatMap(({ stderr }) => stderr.split('\n'))].filter((line) =>
        line.includes('"level":"error"'),
      ),
    ]
    if (faults.length > 0) throw new Error(faults.join('\n'))
  }
}

/** With THROUGH_PGBOUNCER set, every test's nodes reach PostgreSQL through a PgBouncer. */
async function useCluster(use, serverUrl?, isPooled = onPostgres && process.env.THROUGH_PGBOUNCER) {
  const store = await createStore(serverUrl)
  const pooler = isPooled ? await startPgbouncer(store.env.DATABASE_URL) : undefined
  const cluster = new Cluster(store, await startStandIn(), await startToolDesk(), pooler)
  await use(cluster)
  await cluster.close()
}

const needsPostgres = 'This needs PostgreSQL: set DATABASE_URL, or run npm run test:postgres.'

export const test = base.extend({
  async cluster({ skip }, use) {
    skip(!onPostgres, needsPostgres)
    await useCluster(use)
  },
})

export const testThroughPgbouncer = base.extend({
  async cluster({ skip }, use) {
    skip(!onPostgres, needsPostgres)
    skip(!pgbouncer, needsPgbouncer)
    await useCluster(use, undefined, true)
  },
})

/** Its cluster's database has no tables yet. */
export const testOnEmptyDatabase = base.extend({
  async cluster({ skip }, use) {
    skip(!onPostgres, needsPostgres)
    await useCluster(use, process.env.DATABASE_URL)
  },
})

/** Its cluster may be on the embedded database, which takes one node. */
export const testOnEitherDatabase = base.extend({
  cluster: ({ task: _ }, use) => useCluster(use),
})

/** Its cluster is on a server of its own, `postgres`, which it may stop. */
export const testOnOwnPostgres = base.extend({
  async postgres({ skip }, use) {
    skip(!onPostgres, needsPostgres)
    const postgres = await startPostgres()
    await use(postgres)
    await postgres.remove()
  },
  cluster: ({ postgres }, use) => useCluster(use, postgres.url),
})
