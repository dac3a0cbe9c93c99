import { execFileSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { cpSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { freePort } from '../../test/support/postgres-server.ts'
import { sseUser } from '../clients/sse-user.ts'
import { benchFile } from '../lab.ts'

const noTelemetry = { MASTRA_TELEMETRY_DISABLED: '1', LANGSMITH_TRACING: 'false' }

const mastraProtocol = {
  path: '/api/agents/bench/stream',
  bodyFor: (prompt) => ({
    messages: [{ role: 'user', content: prompt }],
    memory: { thread: randomUUID(), resource: randomUUID() },
  }),
  textIn: (event) => event.type === 'text-delta' && event.payload.text,
}

/** The peers live in a folder of their own, so that they are never dependencies of Runwire. */
export function installPeers({ peers, peerNode }) {
  cpSync(benchFile('peers'), peers, { recursive: true })
  execFileSync(
    'npm',
    ['install', '--prefix', peers, '--engine-strict', '--ignore-scripts', '--no-audit', '--no-fund'],
    {
      env: { ...process.env, PATH: dirname(peerNode) + delimiter + process.env.PATH },
      stdio: ['ignore', 'ignore', 'inherit'],
    },
  )
}

async function startPeer(lab, [file, ...args], protocol?) {
  const postgres = await lab.startPostgres()
  const env = { ...noTelemetry, DATABASE_URL: postgres.url, PORT: await freePort() }
  const { url, pid } = await lab.startServer([join(lab.options.peers, file), ...args], env, lab.options.peerNode)
  return { pid, pids: [pid, postgres.pid()], connect: () => sseUser(url, protocol) }
}

export const peers = [
  { name: 'LangGraph', start: (lab) => startPeer(lab, ['langgraph.js']) },
  { name: 'Mastra', start: (lab) => startPeer(lab, ['mastra.js'], mastraProtocol) },
  { name: 'Mastra durable', start: (lab) => startPeer(lab, ['mastra.js', 'durable'], mastraProtocol) },
]
