import { anyOf, query } from '../db/query.js'
import { resync } from '../db/signals.js'
import { RunEnded, type RunIds } from '../events/run-stream.js'
import { ShuttingDown } from '../jobs/dispatcher.js'
import type { Job } from '../jobs/jobs.js'
import { hasCode, RunwireError } from '../lib/errors.js'
import { newId } from '../lib/ids.js'
import { deferred, outlastOutage } from '../lib/wait.js'
import { ProviderError } from '../models/provider.js'
import { discardDraft } from '../sessions/messages/drafts.js'
import { ActiveRun } from '../sessions/runs/active-run.js'
import { closeRun, runClosed } from '../sessions/runs/close-run.js'
import { type Assignment, openRun } from '../sessions/runs/open-run.js'
import { type EarlyEnd, endTaskEarly } from '../sessions/tasks/ending.js'
import { runAgentLoop } from './agent-loop.js'
import type { Work, WorkerCore } from './core.js'

function failureOf(cause: unknown, { log }: Work): EarlyEnd {
  if (cause instanceof ProviderError) return { status: 'FAILED', code: 'PROVIDER_ERROR', message: cause.message }
  if (cause instanceof RunwireError) return { status: 'FAILED', code: cause.code, message: cause.message }
  log.error({ err: cause }, 'A run hit an internal error')
  return { status: 'FAILED', code: 'INTERNAL', message: "An internal error ended the task. See the server's log." }
}

/** Puts the task back in line without counting the run as lost. */
const handOver = ({ run }: Work) =>
  run.write(async (session, task) => {
    await discardDraft(session, task, 'The server is shutting down.')
    closeRun(session)
    session.changeTask(task, { status: 'QUEUED', jobId: null })
  })

async function conclude(work: Work, cause: unknown): Promise<void> {
  if (cause instanceof ShuttingDown) return handOver(work)
  if (cause instanceof RunEnded) throw cause
  // With the database away there is nothing to conclude. The job comes back, and another run carries on.
  if (hasCode(cause, 'UNAVAILABLE')) throw cause
  const failure = failureOf(cause, work)
  await work.run.write((session, task) => endTaskEarly(session, task, failure))
  work.log.warn(failure, 'A task failed')
}

async function workUntilOver(work: Work): Promise<void> {
  const { run, assignment } = work
  const { timeoutSeconds } = assignment.agent
  const timeOut = () => run.interrupt(new RunwireError('TIMED_OUT', `The task ran for over ${timeoutSeconds} seconds.`))
  const timer = setTimeout(timeOut, Math.max(0, timeoutSeconds * 1000 - assignment.workedMs))
  try {
    await runAgentLoop(work)
  } catch (error) {
    await conclude(work, run.signal.aborted ? run.signal.reason : error)
  } finally {
    clearTimeout(timer)
  }
}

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
    const ids = { ...job.data, runId: newId('run') }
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
  private async openAndWork(
    job: Job<'run'>,
    ids: RunIds,
    signal: AbortSignal,
    eager: boolean,
  ): Promise<{ error: unknown } | undefined> {
    const { core } = this
    const run = new ActiveRun(core, core.writer, ids)
    const stop = () => (signal.reason instanceof ShuttingDown ? run.interrupt(signal.reason) : run.abandon())
    signal.addEventListener('abort', stop)
    if (signal.aborted) stop()
    this.active.set(ids.runId, run)

    const assigned = deferred<Assignment | undefined>()
    const open = async () => {
      let opens = 0
      const assignment = await core.db.transaction(async (tx) => {
        // After a deadlock, the work has begun on what was rolled back.
        if (eager && opens++ > 0) throw new RunwireError('UNAVAILABLE', 'The opening of a run has to start again.')
        const read = await openRun(core, tx, job, ids.runId, core.models.defaultModel)
        // In the next turn of the event loop, by when the commit has been sent.
        if (eager) setImmediate(assigned.resolve, read)
        return read
      })
      run.confirmOpened()
      assigned.resolve(assignment)
      if (assignment)
        core.meter.runOpened(
          assignment.firstRun ? (Date.now() - assignment.task.createdAt.getTime()) / 1000 : undefined,
        )
    }
    const working = assigned.promise
      .then((assignment) => assignment && workUntilOver({ core, run, assignment, log: core.log.child(ids) }))
      .then(
        () => undefined,
        (error: unknown) => (error instanceof RunEnded ? undefined : { error }),
      )
    try {
      await open()
      return await working
    } finally {
      assigned.resolve(undefined)
      signal.removeEventListener('abort', stop)
      this.active.delete(ids.runId)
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
