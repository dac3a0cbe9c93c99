import { spawnSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { calling } from '../../support/replies.ts'
import { useRunwire } from '../../support/runwire.ts'
import { scratchDir } from '../../support/store.ts'

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url))

export const referenceServer = (name, ...args) => ({
  command: process.execPath,
  args: [pathOf(`../../../node_modules/@modelcontextprotocol/server-${name}/dist/index.js`), ...args],
})

export const unrulyServer = (mode, JOURNAL, env = {}) => ({
  command: process.execPath,
  args: [pathOf('unruly-server.js'), mode],
  env: { JOURNAL, ...env },
})

export function configFile(mcpServers = {}) {
  const path = join(scratchDir(), 'mcp.json')
  writeFileSync(path, JSON.stringify({ mcpServers }))
  return path
}

/** A place in the config, such as `${NAME}`. */
export const place = (inside) => `\${${inside}}`

export const asMcpEnv = (values) => Object.entries(values).map(([name, value]) => ({ name, value }))

/** A process that has ended but that nobody has reaped does not count. */
const isRunning = (pid) => /^\s*[^\sZ]/.test(spawnSync('ps', ['-o', 'stat=', '-p', pid]).stdout.toString())

/** `useRunwire` with an MCP config that tests rewrite. */
export function useMcp(env = {}) {
  const path = configFile()
  const runwire = useRunwire({ env: { RUNWIRE_MCP_CONFIG: path, ...env } })
  const { api } = runwire
  const journalPath = `${path}.journal`

  const mcp = {
    runwire,
    api,
    path,
    reload: (through = api) => through.gql('mutation { reloadMcp { servers } }'),

    /** Replaces the config, and empties the journal. */
    configure(mcpServers) {
      writeFileSync(journalPath, '')
      return mcp.reconfigure(mcpServers)
    },

    reconfigure(mcpServers) {
      writeFileSync(path, JSON.stringify({ mcpServers }))
      return mcp.reload()
    },

    unruly: (mode = 'plain', env = {}) => unrulyServer(mode, journalPath, env),

    /** What the unruly servers noted of one MCP method, or of their `start`. */
    journal: (method) =>
      readFileSync(journalPath, 'utf8')
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line))
        .filter((entry) => entry.method === method),

    running: () =>
      mcp
        .journal('start')
        .map(({ pid }) => pid)
        .filter(isRunning),

    status: () => api.gql('{ mcpStatus { configured connections { server sessionId connected toolCount error } } }'),

    async session(values = {}, agent = {}) {
      const { agentId, model } = await runwire.agent([], { tools: ['mcp__*'], writePolicy: 'ALLOW', ...agent })
      const id = await api.createSession({ agentId, mcpEnv: asMcpEnv(values) })
      const results = async () =>
        (await api.messages(id))
          .filter(({ __typename }) => __typename === 'ToolResult')
          .map(({ output, error }) => (error === null ? output : { error }))
      return {
        id,
        model,
        results,
        offered: () => (model.requests.at(-1).tools ?? []).map(({ name }) => name),
        status: async () => (await mcp.status()).connections.filter(({ sessionId }) => sessionId === id),
        /** One turn, with a step for each call, which must complete. Gives the calls' results. */
        async turn(...calls) {
          model.add(...calls.map((call) => calling(call)))
          const task = await api.turn({ sessionId: id })
          if (task.status !== 'COMPLETED') throw new Error(`The task did not complete: ${JSON.stringify(task)}`)
          return calls.length > 0 ? (await results()).slice(-calls.length) : []
        },
        /** Starts a turn with this call, and does not wait for it. */
        send(call) {
          model.add(calling(call))
          return api.send({ sessionId: id })
        },
      }
    },
  }
  return mcp
}
