import type { Database } from '../db/database.js'
import { type Lane, mostSlowTries, Overdue } from '../db/driver.js'
import type { Transaction } from '../db/transaction.js'
import type { DeltaWriter } from '../events/delta-writer.js'
import { type RunIds, type RunStream, runEnded } from '../events/run-stream.js'
import { outlastOutage } from '../lib/wait.js'
import type { SessionCore } from '../sessions/core.js'
import { LockedSession } from '../sessions/locked-session.js'
import type { TaskState } from '../sessions/session-state.js'

type Change = (session: LockedSession, task: TaskState) => void | Promise<void>

/** A worker's hold on a run. All that the run stores goes through it: in order, once, and only while it is current. */
export class ActiveRun {
  readonly stream: RunStream
  private readonly controller = new AbortController()
  private lastWrite: Promise<unknown> = Promise.resolve()
  private writes = 0
  private over = false

  constructor(
    private readonly core: SessionCore,
    /** It takes the turns of the task's requester. */
    readonly db: Database,
    writer: DeltaWriter,
    readonly ids: RunIds,
    readonly lane: Lane,
  ) {
    this.stream = writer.open(ids, (error) => this.interrupt(error))
  }

  /** Aborts when the model call and the tools should stop. Its reason says why. */
  get signal(): AbortSignal {
    return this.controller.signal
  }

  /** Stops the work in hand. The run may still write. */
  interrupt(reason: unknown): void {
    this.controller.abort(reason)
  }

  /** The run is no longer this worker's. */
  abandon(): void {
    this.over = true
    this.stream.fail(runEnded)
  }

  /** Repeats work for as long as the database is away, and a few times if it is only slow. */
  async patiently<T>(work: () => Promise<T>): Promise<T> {
    for (let tries = 1; ; tries++) {
      try {
        return await outlastOutage(work, () => this.over || this.core.db.closed)
      } catch (error) {
        if (!(error instanceof Overdue) || tries === mostSlowTries || this.over) throw error
      }
    }
  }

  /**
   * Applies a change after the run's deltas so far and its earlier writes, or throws RunEnded. It outlasts an outage, so `change`
   * may be called more than once, but it is committed once. It must not alter anything outside its transaction.
   * With `grouped` it must keep the rules of `Database.grouped`.
   */
  write(change: Change, { grouped = false } = {}): Promise<void> {
    const written = this.lastWrite.then(async () => {
      await this.stream.drain()
      const number = ++this.writes
      await this.patiently(() => this.apply(number, change, grouped))
    })
    this.lastWrite = written.catch(() => {})
    return written
  }

  private apply(number: number, change: Change, grouped: boolean): Promise<void> {
    const work = async (tx: Transaction) => {
      const session = await LockedSession.lock(this.core, tx, this.ids.sessionId)
      if (!session?.head || session.state.currentRunId !== this.ids.runId) throw runEnded
      if (session.state.lastWrite >= number) return
      session.change({ lastWrite: number })
      await change(session, session.head)
    }
    return grouped ? this.db.grouped(this.ids.sessionId, work, this.lane) : this.db.transaction(work, this.lane)
  }
}
