import { cpSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { createServer } from '../../../src/index.ts'
import { Api } from '../../support/api.ts'
import { startServerProcess } from '../../support/processes.ts'
import { startStandIn } from '../../support/stand-in/stand-in.ts'
import { adminToken, createStore, onPostgres, scratchDir } from '../../support/store.ts'
import { allowPrivate, startReceiver } from '../../webhooks/support/receiver.ts'
import { tools } from './tools.js'

const releasedNode = fileURLToPath(new URL('released-node.js', import.meta.url))

/** A database with no tables, the services around it, and nodes of a release or of today to start on it. */
export async function createInstallation(release, moreEnv = {}) {
  const store = await createStore(process.env.DATABASE_URL)
  const [standIn, receiver] = [await startStandIn(), await startReceiver()]
  const env = { ...store.env, ...standIn.env, ...allowPrivate, RUNWIRE_SHUTDOWN_SECONDS: '0', ...moreEnv }
  if (!onPostgres) {
    // The release makes the whole data folder, with its secret.
    rmSync(join(env.RUNWIRE_DATA_DIR, 'database'), { recursive: true })
    delete env.RUNWIRE_SECRET
  }
  const cleanUps = [store.drop, standIn.close, receiver.close]
  const logs = []

  return {
    env,
    standIn,
    receiver,
    sql: store.sql,

    async startReleased(settings = {}) {
      const node = await startServerProcess({ ...env, ...settings }, [releasedNode, release])
      cleanUps.push(() => node.kill())
      return { api: new Api(node.url, adminToken), output: node.output, stop: () => node.kill('SIGTERM') }
    },

    async startToday() {
      const server = await createServer({ env, tools, logTo: { write: (line) => logs.push(JSON.parse(line)) } })
      const api = new Api(server.url, adminToken)
      cleanUps.push(() => api.closeStreams().then(server.stop))
      return api
    },

    /** The settings that lead to a copy of the database. No node may have it open. */
    async copy() {
      if (!onPostgres) {
        const folder = scratchDir()
        cpSync(env.RUNWIRE_DATA_DIR, folder, { recursive: true })
        return { RUNWIRE_DATA_DIR: folder }
      }
      const name = new URL(env.DATABASE_URL).pathname.slice(1)
      await store.sql(`create database ${name}_copy template ${name}`)
      cleanUps.push(() => store.sql(`drop database ${name}_copy with (force)`))
      return { DATABASE_URL: Object.assign(new URL(env.DATABASE_URL), { pathname: `/${name}_copy` }).href }
    },

    /** It fails if the provider refused a request, or if a node of today logged an error. */
    async close() {
      for (const cleanUp of cleanUps.toReversed()) await cleanUp()
      const faults = [...standIn.faults, ...logs.filter(({ level }) => level === 'error')]
      if (faults.length > 0) throw new Error(JSON.stringify(faults, null, 2))
    },
  }
}
