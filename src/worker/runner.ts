import { anyOf, query } from '../db/query.js'
import { resync } from '../db/signals.js'
import { RunEnded, type RunIds } from '../events/run-stream.js'
import { ShuttingDown } from '../jobs/dispatcher.js'
import type { Job } from '../jobs/jobs.js'
import { RunwireError } from '../lib/errors.js'
import { newId } from '../lib/ids.js'
import { deferred, outlastOutage } from '../lib/wait.js'
import { ActiveRun } from '../sessions/runs/active-run.js'
import { runClosed } from '../sessions/runs/close-run.js'
import { type Assignment, openRun } from '../sessions/runs/open-run.js'
import type { WorkerCore } from './core.js'
import { workUntilOver } from './work-until-over.js'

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

  async handle(job: Job<'run'>, signal: AbortSignal): Promise<void> {
    // One id serves every try, since a try whose answer was lost may have opened the run.
    const ids = { sessionId: job.data.sessionId, taskId: job.data.taskId, runId: newId('run') }
    let tries = 0
    const failure = await outlastOutage(
      () => this.openAndWork(job, ids, signal, tries++ === 0 && job.retryCount === 0),
      () => signal.aborted || this.core.db.closed,
    )
    if (failure) throw failure.error
  }

  /**
   * With `eager`, the model is called while the opening still commits. Nothing is written and no tool starts until it
   * has, so if it fails, all that is lost is that call. It throws a failure to open, and returns one of the work.
   */
  private async openAndWork(job: Job<'run'>, ids: RunIds, signal: AbortSignal, eager: boolean) {
    const { core } = this
    const run = new ActiveRun(core, core.writer, ids, job.data.lane)
    const release = this.hold(run, signal)
    const assigned = deferred<Assignment | undefined>()
    const working = assigned.promise
      .then((assignment) => assignment && workUntilOver({ core, run, assignment, log: core.log.child(ids) }))
      .catch((error: unknown) => (error instanceof RunEnded ? undefined : { error }))
    try {
      const assignment = await this.open(job, ids.runId, eager ? assigned.resolve : undefined)
      run.confirmOpened()
      assigned.resolve(assignment)
      return await working
    } finally {
      assigned.resolve(undefined)
      release()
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

  private async open(job: Job<'run'>, runId: string, beginEarly?: (assignment: Assignment | undefined) => void) {
    const { core } = this
    let opens = 0
    const assignment = await core.db.transaction(async (tx) => {
      // After a deadlock, the work has begun on what was rolled back.
      if (beginEarly && opens++ > 0) throw new RunwireError('UNAVAILABLE', 'The opening of a run has to start again.')
      const read = await openRun(core, tx, job, runId, core.models.defaultModel)
      // In the next turn of the event loop, by when the commit has been sent.
      if (beginEarly) setImmediate(beginEarly, read)
      return read
    }, job.data.lane)
    if (assignment) {
      const { firstRun, task } = assignment
      core.meter.runOpened(firstRun ? (Date.now() - task.createdAt.getTime()) / 1000 : undefined)
    }
    return assignment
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
