import { type ChildProcess, fork } from 'node:child_process'
import { constants, getPriority, setPriority } from 'node:os'
import pLimit from 'p-limit'
import { RunwireError } from '../errors.js'
import type { Limits } from '../limit.js'
import { packageFile } from '../package-file.js'

export interface Call {
  /** Its path under `src/`, without the extension. */
  module: string
  name: string
  input: unknown
}

export interface Reply {
  result?: unknown
  refusal?: Pick<RunwireError, 'code' | 'message' | 'details'>
  fault?: string
}

const processesAtOnce = 2
const idleMs = 10_000
const waitingPerUser = 20

/** Runs work on untrusted files in helper processes, where it can neither stall the server nor take its memory. */
export class Apart {
  private readonly inTurn = pLimit(processesAtOnce)
  /** A user has one call at work at most, so that their pile of files waits behind itself. */
  private readonly users = new Map<string, pLimit.Limit>()
  private readonly idle = new Map<ChildProcess, NodeJS.Timeout>()
  private readonly all = new Set<ChildProcess>()

  constructor(private readonly limits: Limits) {}

  async run<Work extends (input: never) => unknown>(
    userId: string,
    call: Call & { input: Parameters<Work>[0] },
  ): Promise<Awaited<ReturnType<Work>>> {
    const own = this.users.get(userId) ?? pLimit(1)
    if (own.pendingCount >= waitingPerUser)
      throw new RunwireError('RATE_LIMITED', 'Too many of your files wait to be read.', { retryAfterSeconds: 5 })
    this.users.set(userId, own)
    try {
      const { result, refusal, fault } = await own(() => this.inTurn(() => this.ask(call)))
      if (refusal) throw new RunwireError(refusal.code, refusal.message, refusal.details)
      if (fault !== undefined) throw new Error(`${call.name} failed in a helper process: ${fault}`)
      return result as Awaited<ReturnType<Work>>
    } finally {
      setImmediate(() => own.activeCount + own.pendingCount === 0 && this.users.delete(userId))
    }
  }

  stop(): void {
    for (const child of this.all) child.kill('SIGTERM')
  }

  private ask(call: Call): Promise<Reply> {
    const { fileSeconds, fileMemoryBytes } = this.limits
    const [child = this.start()] = this.idle.keys()
    clearTimeout(this.idle.get(child))
    this.idle.delete(child)
    return new Promise<Reply>((resolve, reject) => {
      const timer = setTimeout(() => {
        reject(fileSeconds.refusal('The time that the file takes to read in seconds'))
        child.kill('SIGKILL')
      }, fileSeconds.value * 1000)
      const onExit = (_code: unknown, signal: string | null) => {
        clearTimeout(timer)
        const ranOut = signal === 'SIGKILL' || signal === 'SIGABRT'
        reject(
          ranOut
            ? fileMemoryBytes.refusal('The memory that the file takes to read in bytes')
            : new RunwireError('UNAVAILABLE', 'Reading the file was cut short. Try again.'),
        )
      }
      child.once('close', onExit).once('message', (reply: Reply) => {
        clearTimeout(timer)
        child.off('close', onExit)
        // One that has grown would leave the next file too little.
        const restMs = reply.fault === undefined && !reply.refusal ? idleMs : 0
        const retire = () => this.idle.delete(child) && child.kill()
        this.idle.set(child, setTimeout(retire, restMs).unref())
        if (restMs === 0) retire()
        resolve(reply)
      })
      child.send(call, () => {})
    })
  }

  private start(): ChildProcess {
    const most = this.limits.fileMemoryBytes.value
    const child = fork(packageFile('dist/lib/apart/process.js'), [String(most)], {
      execArgv: [`--max-old-space-size=${Math.ceil((most * 0.6) / 2 ** 20)}`],
      // It needs none of the server's secrets.
      env: { TZ: 'UTC' },
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    })
    this.all.add(child)
    child.on('error', () => {}).once('close', () => [this.all, this.idle].map((known) => known.delete(child)))
    // Only a little lower, or on a busy machine no file would be read in time.
    if (child.pid) setPriority(child.pid, Math.min(getPriority() + 4, constants.priority.PRIORITY_LOW))
    return child
  }
}
