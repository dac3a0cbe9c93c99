import { execFile } from 'node:child_process'
import { existsSync, mkdirSync, realpathSync } from 'node:fs'
import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { promisify } from 'node:util'
import { z } from 'zod'
import { Client } from '../client/client.js'
import { Daemon } from '../daemon/daemon.js'
import { gitIn } from '../daemon/directories/git.js'
import { prune } from '../daemon/directories/prune.js'
import { childEnvironment } from '../daemon/processes/environment.js'
import type { DaemonSettings } from '../daemon/settings.js'
import { allowedToolRule, permissionModes } from '../lib/claude-permissions.js'
import { messageOf, SetupError } from '../lib/errors.js'
import { createLog } from '../lib/log.js'
import { serverUrl } from './connect.js'
import { onStopSignals } from './stop-signals.js'

const { env } = process
const root = z.string().min(1).default(join(homedir(), '.runwire-work'))
const amount = (most: number) => z.string().trim().min(1).transform(Number).pipe(z.number().min(0).max(most))

const daemonFlags = z.object({
  root,
  repo: z.string().min(1).optional(),
  program: z.string().min(1),
  concurrency: amount(100).pipe(z.int().min(1)),
  graceSeconds: amount(86_400),
  permissionMode: z.enum(permissionModes),
  allowedTools: z
    .array(z.string().regex(allowedToolRule, 'must be rules such as Read or "Bash(git diff *)", one an argument'))
    .default([]),
})

const pruneFlags = z.object({ root, days: amount(100_000), force: z.boolean().optional() })

function parseFlags<Schema extends z.ZodType>(schema: Schema, flags: object): z.output<Schema> {
  const { success, data, error } = schema.safeParse(flags)
  if (success) return data
  const flag = String(error.issues[0]?.path[0]).replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)
  throw new SetupError(`--${flag}: ${error.issues[0]?.message}`)
}

/** A fault that every task would meet stops the daemon before it claims one. */
async function check(what: string, attempt: () => unknown): Promise<void> {
  try {
    await attempt()
  } catch (error) {
    throw new SetupError(`${what}: ${messageOf(error).trim()}`)
  }
}

async function readSettings(given: object): Promise<DaemonSettings> {
  const { permissionMode, allowedTools, ...flags } = parseFlags(daemonFlags, given)
  const url = serverUrl(env)
  const token = env.RUNWIRE_TOKEN?.trim()
  if (!token) throw new SetupError('Set RUNWIRE_TOKEN to a runtime token, which createRuntime gives.')
  if (process.platform === 'win32') throw new SetupError('The daemon needs process groups. On Windows, run it in WSL.')

  // The program starts in another directory, where a relative path would mean something else.
  const program = flags.program.includes('/') ? resolve(flags.program) : flags.program
  const repo = flags.repo && resolve(flags.repo)
  await check('Claude Code does not start. Install it, or set --program', () =>
    promisify(execFile)(program, ['--version'], { env: childEnvironment(env), timeout: 60_000 }),
  )
  if (repo)
    await check('--repo must be a git repository with a commit', () =>
      gitIn(repo, env)('rev-parse', '--verify', 'HEAD'),
    )
  await check('--root cannot be created', () => mkdirSync(flags.root, { recursive: true, mode: 0o700 }))
  return {
    ...flags,
    client: new Client(url, token),
    log: createLog('info'),
    root: realpathSync(flags.root),
    repo,
    program,
    cap: { permissionMode, allowedTools },
    env,
  }
}

export async function runDaemon(flags: object): Promise<void> {
  const settings = await readSettings(flags)
  const { log } = settings
  const daemon = new Daemon(settings)
  const stop = () => {
    log.info(`Stopping. Runs have ${settings.graceSeconds} s; another signal ends them now.`)
    daemon.stop()
  }
  onStopSignals(stop, () => daemon.stopNow())
  // The programs have groups of their own, so a terminal that closes does not end them.
  process.on('SIGHUP', () => daemon.stopNow())
  process.stderr.on('error', () => {})
  log.info({ root: settings.root, ...settings.cap }, 'Asking the server for tasks.')
  await daemon.run()
}

export async function pruneWorkDirs(flags: object): Promise<void> {
  const options = parseFlags(pruneFlags, flags)
  if (!existsSync(options.root)) throw new SetupError(`There is no ${options.root}.`)
  let removed = 0
  for await (const { path, keptBecause } of prune({ ...options, root: realpathSync(options.root), env })) {
    process.stdout.write(keptBecause ? `Kept ${path}: ${keptBecause}\n` : `Removed ${path}\n`)
    if (!keptBecause) removed++
  }
  process.stdout.write(`Work directories removed: ${removed}\n`)
}
