import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { trySignal } from '../../lib/try-signal.js'
import { childEnvironment } from './environment.js'
import { type LiveProcess, processLister } from './process-table.js'

const [termMs, killMs] = [2000, 2000]

/**
 * A program and all that it starts. A descendant may make a group of its own and outlive its parent, so each is also
 * known by a mark in the environment that it inherits.
 */
export class ProcessTree {
  private known = new Set<number>()
  private ended: Promise<void> | undefined

  private constructor(
    readonly child: ChildProcessWithoutNullStreams,
    private readonly group: number,
    private readonly list: () => Promise<LiveProcess[]>,
  ) {}

  static async start(program: string, args: string[], cwd: string, env: NodeJS.ProcessEnv): Promise<ProcessTree> {
    const mark = randomUUID()
    const child = spawn(program, args, { cwd, env: { ...childEnvironment(env), AGENT_RUN_MARK: mark }, detached: true })
    if (child.pid) return new ProcessTree(child, child.pid, processLister(child.pid, mark))
    const [error] = await once(child, 'error')
    throw new Error(`The agent program could not be started: ${error.message}`)
  }

  /** SIGTERM, then SIGKILL for what is left after a while, or as soon as `hurry` aborts. */
  end(hurry: AbortSignal): Promise<void> {
    this.ended ??= this.endAll(hurry).catch(() => void trySignal(-this.group, 'SIGKILL'))
    return this.ended
  }

  private async endAll(hurry: AbortSignal): Promise<void> {
    let members = await this.members()
    for (const pid of members) trySignal(pid, 'SIGTERM')
    for (const until = performance.now() + termMs; members.length > 0 && performance.now() < until; ) {
      if (hurry.aborted) break
      await sleep(50)
      members = await this.members()
    }
    for (const until = performance.now() + killMs; members.length > 0 && performance.now() < until; ) {
      for (const pid of members) trySignal(pid, 'SIGKILL')
      await sleep(20)
      members = await this.members()
    }
  }

  private async members(): Promise<number[]> {
    const all = await this.list()
    const own = all.filter(({ pid, group, marked }) => marked || group === this.group || this.known.has(pid))
    this.known = new Set(own.map(({ pid }) => pid))
    // A set's iteration takes in what is added meanwhile, so this reaches every generation.
    for (const member of this.known) for (const { pid, parent } of all) if (parent === member) this.known.add(pid)
    return [...this.known]
  }
}
