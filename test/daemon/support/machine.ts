import { execFileSync, spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { onTestFinished } from 'vitest'
import { Client } from '../../../src/client/client.ts'
import { Daemon } from '../../../src/daemon/daemon.ts'
import { createLog } from '../../../src/lib/log.ts'
import { createLocalAgent } from '../../runtimes/support/fake-daemon.ts'
import { taskFields } from '../../support/api.ts'
import { scratchDir } from '../../support/store.ts'

export const program = fileURLToPath(new URL('claude.js', import.meta.url))

export const script = (...steps) => JSON.stringify(steps)

export const isAlive = (pid) => /^\s*[^Z\s]/.test(spawnSync('ps', ['-o', 'stat=', '-p', pid]).stdout.toString())

export const git = (folder, ...args) =>
  execFileSync('git', ['-C', folder, '-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
    encoding: 'utf8',
    stdio: 'pipe',
  }).trim()

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), content)
  }
  return folder
}

export function createRepo(files = { 'README.md': 'Hello' }) {
  const repo = writeFiles(realpathSync(scratchDir()), files)
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Begin']]) git(repo, ...args)
  return repo
}

/** A runtime with one agent, a root for its daemon, and what the stand-in has seen. */
export async function createMachine(api, agent = {}) {
  const local = await createLocalAgent(api, agent)
  const [home, root] = [realpathSync(scratchDir()), realpathSync(scratchDir())]
  const env = { PATH: process.env.PATH, STAND_IN_HOME: home, RUNWIRE_URL: api.url, RUNWIRE_TOKEN: local.secret }
  const lines = (name) =>
    existsSync(join(home, name)) ? readFileSync(join(home, name), 'utf8').split('\n').slice(0, -1) : []
  const machine = {
    ...local,
    home,
    root,
    env,
    starts: () => lines('starts').map((line) => JSON.parse(line)),
    pids: () => lines('pids'),
    release: (name) => writeFileSync(join(home, name), ''),
    give: (prompt, more = {}) => api.createTask({ agentId: local.agentId, prompt, ...more }),

    /** The task once it has ended, with what the stand-in saw last. */
    async work(prompt = 'Work', more = {}) {
      const { id } = await machine.give(prompt, more)
      const task = await api.settled(id, `${taskFields} usage { costUsd inputTokens outputTokens }`)
      return { ...task, seen: machine.starts().at(-1) }
    },

    /** In this process, until the test ends. */
    startDaemon({ url = api.url, ...settings } = {}) {
      const daemon = new Daemon({
        ...{ client: new Client(url, local.secret), log: createLog('silent'), root, program, env },
        ...{ concurrency: 2, graceSeconds: 0, cap: { permissionMode: 'acceptEdits', allowedTools: [] } },
        ...settings,
      })
      const ended = daemon.run()
      onTestFinished(() => daemon.stopNow() ?? ended)
      return { stop: () => daemon.stop() ?? ended }
    },
  }
  return machine
}

export async function startMachine(api, agent = {}, settings = {}) {
  const machine = await createMachine(api, agent)
  return { ...machine, ...machine.startDaemon(settings) }
}
