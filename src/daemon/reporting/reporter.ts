import { setTimeout as sleep } from 'node:timers/promises'
import {
  FinishRunDocument,
  type FinishRunInput,
  ReportRunDocument,
  type ReportRunInput,
  type RunOutputInput,
} from '../../client/daemon.generated.js'
import { hasCode, messageOf } from '../../lib/errors.js'
import { atMost, deferred } from '../../lib/wait.js'
import type { Claim, DaemonSettings } from '../settings.js'
import { Outbox } from './outbox.js'
import { untilAnswered } from './until-answered.js'

export type Ending = Omit<FinishRunInput, 'runId'>
type Place = Pick<ReportRunInput, 'agentSessionId' | 'workDir'>

/** Lets deltas gather, so that a run makes about 20 requests a second at most. */
const gatherMs = 50

/** Tells the server of one run: numbered batches, one at a time, and heartbeats when there is nothing to tell. */
export class Reporter {
  private readonly stopping = new AbortController()
  /** Aborts when the server wants no more of this run. */
  readonly stopped = this.stopping.signal
  private readonly outbox = new Outbox()
  private place: Place | undefined
  private batch = 0
  private finishing = false
  private failure: unknown
  private sending: Promise<void> | undefined
  private stirred = deferred()
  private eased = deferred()

  constructor(
    private readonly settings: Pick<DaemonSettings, 'client' | 'log'>,
    private readonly claim: Claim,
    private readonly leave: AbortSignal,
  ) {}

  /** Until this is answered the task may go to another daemon, so nothing may be done before. */
  async begin(): Promise<void> {
    await this.report()
    this.sending = this.keepReporting()
  }

  add(entry: RunOutputInput): void {
    if (this.stopped.aborted) return
    this.outbox.add(entry)
    this.stirred.resolve()
  }

  note(place: Place): void {
    this.place = { ...this.place, ...place }
    this.stirred.resolve()
  }

  /** Settles once there is room for more output. */
  async room(): Promise<void> {
    while (this.outbox.isFull && !this.stopped.aborted) await this.eased.promise
  }

  /** Sends what is left, then the ending. Gives the task's status, unless the task is gone. */
  async finish(ending: Ending): Promise<string | undefined> {
    this.finishing = true
    this.stirred.resolve()
    await this.sending
    const refused = this.failure && { error: `The server refused a report. ${messageOf(this.failure)}` }
    const input = { runId: this.claim.runId, ...(refused || ending) }
    try {
      return (await untilAnswered(this.settings, FinishRunDocument, { input }, this.patience)).finishRun.status
    } catch (error) {
      if (!hasCode(error, 'NOT_FOUND')) throw error
      return undefined
    }
  }

  private async keepReporting(): Promise<void> {
    while (!this.stopped.aborted) {
      if (this.outbox.isEmpty && !this.place) {
        if (this.finishing) return
        this.stirred = deferred()
        await atMost((this.claim.leaseSeconds * 1000) / 5, this.stirred.promise)
      }
      await this.report()
      if (!this.finishing && !this.outbox.isFull) await sleep(gatherMs)
    }
  }

  private async report(): Promise<void> {
    const input = { runId: this.claim.runId, batch: ++this.batch, output: this.outbox.takeBatch(), ...this.place }
    this.place = undefined
    try {
      const { stop } = (await untilAnswered(this.settings, ReportRunDocument, { input }, this.patience)).reportRun
      if (stop) this.stopping.abort(new Error('The server has ended the run.'))
    } catch (error) {
      this.failure = error
      this.stopping.abort(error)
    }
    this.eased.resolve()
    this.eased = deferred()
  }

  /** A reply that never comes is given up while there is still time to ask again within the lease. */
  private get patience() {
    return { signal: this.leave, tryMs: (this.claim.leaseSeconds * 1000) / 2 }
  }
}
