import { setMaxListeners } from 'node:events'
import { ClaimTaskDocument } from '../client/daemon.generated.js'
import { hasCode, SetupError } from '../lib/errors.js'
import { atMost, deferred } from '../lib/wait.js'
import { untilAnswered } from './reporting/until-answered.js'
import { runClaim } from './run-claim.js'
import type { Claim, DaemonSettings } from './settings.js'

const waitSeconds = 25

/** How long a daemon that is stopping tries to tell the server of the runs that it has ended. */
const [lastWordsMs, hurriedLastWordsMs] = [10_000, 1000]

export class Daemon {
  private readonly runs = new Set<Promise<void>>()
  private readonly claiming = new AbortController()
  private readonly ending = new AbortController()
  private readonly hurrying = new AbortController()
  private readonly leaving = new AbortController()
  private readonly stopped = deferred()
  private readonly hurried = deferred()

  constructor(private readonly settings: DaemonSettings) {
    setMaxListeners(0, this.ending.signal, this.hurrying.signal, this.leaving.signal)
  }

  /** Claims and works until it is stopped or its token is refused. When it settles, no program of its own is left. */
  async run(): Promise<void> {
    try {
      await this.claimUntilStopped()
    } catch (error) {
      if (this.claiming.signal.aborted) return
      if (!hasCode(error, 'UNAUTHENTICATED') && !hasCode(error, 'FORBIDDEN')) throw error
      this.hurried.resolve()
      throw new SetupError(`The server refused RUNWIRE_TOKEN. ${error.message}`)
    } finally {
      await this.windDown()
    }
  }

  /** Claims no more, and ends the runs that outlast the grace period. */
  stop(): void {
    this.claiming.abort()
    this.stopped.resolve()
  }

  stopNow(): void {
    this.stop()
    this.hurrying.abort()
    this.hurried.resolve()
  }

  private async claimUntilStopped(): Promise<void> {
    const { signal } = this.claiming
    const patience = { signal, tryMs: (waitSeconds + 15) * 1000 }
    while (!signal.aborted) {
      if (this.runs.size >= this.settings.concurrency) {
        await Promise.race([...this.runs, this.stopped.promise])
        continue
      }
      const { claim } = (await untilAnswered(this.settings, ClaimTaskDocument, { waitSeconds }, patience)).claimTask
      // A claim that is never reported on is offered again.
      if (claim && !signal.aborted) this.start(claim)
    }
  }

  private start(claim: Claim): void {
    const log = this.settings.log.child({ taskId: claim.taskId })
    const signals = { end: this.ending.signal, hurry: this.hurrying.signal, leave: this.leaving.signal }
    const run = runClaim({ ...this.settings, log }, claim, signals)
      .catch((err: unknown) => log.warn({ err }, 'The end of a run could not be reported.'))
      .finally(() => this.runs.delete(run))
    this.runs.add(run)
  }

  private async windDown(): Promise<void> {
    const over = Promise.all(this.runs)
    const overOrHurried = Promise.race([over, this.hurried.promise])
    await atMost(this.settings.graceSeconds * 1000, overOrHurried)
    this.ending.abort(new Error('The daemon was stopped before the task had ended.'))
    await atMost(lastWordsMs, overOrHurried)
    await atMost(hurriedLastWordsMs, over)
    this.leaving.abort(new Error('The daemon stopped before the server answered.'))
    await over
  }
}
