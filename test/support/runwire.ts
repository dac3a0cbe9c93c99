import { afterAll, afterEach, beforeAll, expect } from 'vitest'
import { createServer } from '../../src/index.ts'
import { Api } from './api.ts'
import { startStandIn } from './stand-in/stand-in.ts'
import { adminToken, createStore } from './store.ts'

/**
 * Gives the tests of a file one server in this process, on a database of its own, and a stand-in for the provider.
 * `config` makes further options from the stand-in. A test fails if the stand-in refused a request as invalid, or if the server logged an error.
 */
export function useRunwire({ env = {}, tools = [], config = () => ({}) } = {}) {
  const logTo = { write: (line) => runwire.logs.push(JSON.parse(line)) }
  const runwire = {
    api: new Api(undefined, adminToken),
    logs: [],
    store: undefined,
    standIn: undefined,
    server: undefined,

    async start(moreEnv = {}) {
      const settings = {
        ...runwire.store.env,
        ...runwire.standIn.env,
        RUNWIRE_SHUTDOWN_SECONDS: '0',
        ...env,
        ...moreEnv,
      }
      runwire.server = await createServer({ env: settings, tools, logTo, ...config(runwire.standIn) })
      runwire.api.url = runwire.server.url
    },

    /** `meanwhile` runs while the server is down, when `store.sql` works on either database. */
    async restart(moreEnv = {}, meanwhile = async () => {}) {
      await runwire.server.stop()
      const result = await meanwhile()
      await runwire.start(moreEnv)
      return result
    },

    /** A new agent whose model gives these replies. */
    async agent(replies = [], input = {}) {
      const model = runwire.standIn.script(...replies)
      return { model, agentId: await runwire.api.createAgent({ model: model.id, ...input }) }
    },

    /** Whatever came before, the session must take another message. */
    async expectNextTurnWorks(sessionId) {
      expect(await runwire.api.turn({ sessionId, text: 'And now?' })).toMatchObject({
        status: 'COMPLETED',
        error: null,
      })
    },
  }

  beforeAll(async () => {
    runwire.store = await createStore()
    runwire.standIn = await startStandIn()
    await runwire.start()
  })
  afterEach(async () => {
    await runwire.api.closeStreams()
    const errors = runwire.logs.splice(0).filter(({ level }) => level === 'error')
    const faults = runwire.standIn.faults.splice(0)
    if (errors.length + faults.length > 0) throw new Error(JSON.stringify({ errors, faults }, null, 2))
  })
  afterAll(async () => {
    await runwire.server?.stop()
    runwire.standIn?.close()
    await runwire.store?.drop()
  })
  return runwire
}

const anyObject = { type: 'object' }

/** A tool for `useRunwire`. */
export const tool = (name, run, rest = {}) => ({
  name,
  description: `The ${name} tool.`,
  inputSchema: anyObject,
  run,
  ...rest,
})
