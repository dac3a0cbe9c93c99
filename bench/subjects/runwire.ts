import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { Api } from '../../test/support/api.ts'
import { runwireBin } from '../../test/support/processes.ts'
import { RunwireUser } from '../clients/runwire-user.ts'
import { model } from '../lab.ts'

const token = 'the-token-of-a-benchmark'
let profileCount = 0

function profileFlags({ scenario, options }, kind) {
  if (!options.profile) return []
  const name = `${scenario}-${kind}-${++profileCount}.cpuprofile`
  return ['--cpu-prof', `--cpu-prof-dir=${options.profile}`, `--cpu-prof-name=${name}`]
}

/** `runwire serve` with its default settings, on this PostgreSQL or else on the embedded database. */
export async function startNode(lab, postgres, role = 'all', env = {}) {
  const dataDir = mkdtempSync(join(tmpdir(), 'runwire-bench-'))
  lab.defer(() => rmSync(dataDir, { recursive: true, force: true }))
  const server = await lab.startServer(
    [...profileFlags(lab, postgres ? role : 'embedded'), lab.program ?? runwireBin, 'serve'],
    {
      PORT: '0',
      DATABASE_URL: postgres?.url,
      RUNWIRE_DATA_DIR: dataDir,
      RUNWIRE_ROLE: role,
      RUNWIRE_ADMIN_TOKEN: token,
      RUNWIRE_SECRET: 'the-secret-of-a-benchmark',
      RUNWIRE_MODEL: `anthropic/${model}`,
      RUNWIRE_SHUTDOWN_SECONDS: '0',
      ...env,
    },
  )
  const api = new Api(server.url, token)
  return {
    ...server,
    api,
    async connect(agentId?) {
      const user = await RunwireUser.connect(api, agentId)
      lab.defer(() => user.close())
      return user
    },
    /** The protocol does not acknowledge a subscription, so this asks the node's metrics. */
    async subscribed(count) {
      const deadline = performance.now() + 60_000
      while ((await api.metric('runwire_subscriptions')) !== count) {
        if (performance.now() > deadline) throw new Error(`The node did not come to ${count} subscriptions.`)
        await sleep(20)
      }
    },
  }
}

/** One node with a database and an agent of its own. */
export async function startRunwire(lab, { embedded = false, role = 'all', env = {} } = {}) {
  const postgres = embedded ? undefined : await lab.startPostgres()
  const node = await startNode(lab, postgres, role, env)
  const agentId = await node.api.createAgent({ instructions: 'Answer.' })
  return {
    ...node,
    postgres,
    agentId,
    pids: postgres ? [node.pid, postgres.pid()] : [node.pid],
    connect: () => node.connect(agentId),
    createSession: () => node.api.createSession({ agentId }),
  }
}
