import type { Database } from '../db/database.js'
import { anyOf, query } from '../db/query.js'
import { resync } from '../db/signals.js'
import type { Transaction } from '../db/transaction.js'
import { sharedAs } from '../db/views.js'
import { RunEnded } from '../events/run-stream.js'
import { ShuttingDown } from '../jobs/dispatcher.js'
import type { Job } from '../jobs/jobs.js'
import { hasCode } from '../lib/errors.js'
import { newId } from '../lib/ids.js'
import { outlastOutage } from '../lib/wait.js'
import { runClosed } from '../sessions/runs/close-run.js'
import { type Assignment, lockJobTask, openRun } from '../sessions/runs/open-run.js'
import { endTaskEarly } from '../sessions/tasks/ending.js'
import { ActiveRun } from './active-run.js'
import type { WorkerCore } from './core.js'
import { failureOf, workUntilOver } from './work-until-over.js'

const mostOpenings = 3

/** Turns run jobs into runs, and stops a run as soon as it is closed anywhere. */
export class Runner {
  private readonly active = new Map<string, ActiveRun>()

  constructor(private readonly core: WorkerCore) {
    core.db.signals.on(runClosed, (runId) => this.active.get(runId)?.abandon())
    // Should this fail too, the run's next write finds out.
    core.db.signals.on(resync, () => void this.abandonClosedRuns().catch(() => {}))
  }

  get activeCount(): number {
    return this.active.size
  }

  handle(job: Job<'run'>, signal: AbortSignal): Promise<void> {
    // One id serves every try, since a try whose answer was lost may have opened the run.
    const runId = newId('run')
    return this.work(job, runId, signal, () => this.open(job, runId, signal))
  }

  /** Opens a chat turn's run in the transaction that accepts it, which saves the turn a commit. */
  async openWithin(tx: Transaction, job: Job<'run'>, fetched: Promise<boolean>) {
    const runId = newId('run')
    const assignment = await openRun(this.core, tx, {
      job,
      runId,
      defaultModel: this.core.models.defaultModel,
      fetched,
    })
    return assignment && ((signal: AbortSignal) => this.work(job, runId, signal, async () => assignment))
  }

  private async work(job: Job<'run'>, runId: string, signal: AbortSignal, open: () => Promise<Assignment | undefined>) {
    const { core } = this
    const ids = { sessionId: job.data.sessionId, taskId: job.data.taskId, runId }
    const run = new ActiveRun(core, this.databaseFor(job), core.writer, ids, job.data.lane)
    const release = this.hold(run, signal)
    try {
      const assignment = await open()
      if (!assignment) return
      core.meter.runOpened(assignment.firstRun ? (Date.now() - assignment.task.createdAt.getTime()) / 1000 : undefined)
      await workUntilOver({ core, run, assignment, log: core.log.child(ids) })
    } catch (error) {
      if (!(error instanceof RunEnded)) throw error
    } finally {
      release()
    }
  }

  private databaseFor({ data }: Job<'run'>): Database {
    return sharedAs(this.core.db, data.party ?? '')
  }

  /** It outlasts an outage. A task whose run cannot be opened for another reason fails, or its job would return for ever. */
  private async open(job: Job<'run'>, runId: string, signal: AbortSignal): Promise<Assignment | undefined> {
    const { core } = this
    const patiently = <Result>(work: (tx: Transaction) => Promise<Result>) =>
      outlastOutage(
        () => this.databaseFor(job).grouped(job.data.sessionId, work, job.data.lane),
        () => signal.aborted || core.db.closed,
      )
    for (let tries = 1; ; tries++) {
      try {
        return await patiently((tx) => openRun(core, tx, { job, runId, defaultModel: core.models.defaultModel }))
      } catch (error) {
        if (hasCode(error, 'UNAVAILABLE')) throw error
        if (tries < mostOpenings) continue
        const failure = failureOf(error, core.log.child(job.data))
        await patiently(async (tx) => {
          const held = await lockJobTask(core, tx, job, runId)
          if (held) await endTaskEarly(held.session, held.task, failure)
        })
        return undefined
      }
    }
  }

  /** Until the returned function is called, the run stops when its job is lost or it is closed elsewhere. */
  private hold(run: ActiveRun, signal: AbortSignal): () => void {
    const stop = () => (signal.reason instanceof ShuttingDown ? run.interrupt(signal.reason) : run.abandon())
    signal.addEventListener('abort', stop)
    if (signal.aborted) stop()
    this.active.set(run.ids.runId, run)
    return () => {
      signal.removeEventListener('abort', stop)
      this.active.delete(run.ids.runId)
      run.abandon()
    }
  }

  private async abandonClosedRuns(): Promise<void> {
    if (this.active.size === 0) return
    const runs = query
      .selectFrom('runs')
      .select('id')
      .where('id', '=', anyOf([...this.active.keys()]))
    for (const { id } of await this.core.db.all(runs.where('endedAt', 'is not', null))) this.active.get(id)?.abandon()
  }
}
