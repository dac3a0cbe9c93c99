import { anyOf, query } from '../db/query.js'
import { resync } from '../db/signals.js'
import { RunEnded } from '../events/run-stream.js'
import { ShuttingDown } from '../jobs/dispatcher.js'
import type { Job } from '../jobs/jobs.js'
import { hasCode, RunwireError } from '../lib/errors.js'
import { newId } from '../lib/ids.js'
import { outlastOutage } from '../lib/wait.js'
import { ProviderError } from '../models/provider.js'
import { discardDraft } from '../sessions/messages/drafts.js'
import { ActiveRun } from '../sessions/runs/active-run.js'
import { closeRun, runClosed } from '../sessions/runs/close-run.js'
import { openRun } from '../sessions/runs/open-run.js'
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
  // With the database away there is nothing to conclude. The job comes back, and another run carries on.
  if (cause instanceof RunEnded || hasCode(cause, 'UNAVAILABLE')) throw cause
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
    const { core } = this
    const ids = { ...job.data, runId: newId('run') }
    const run = new ActiveRun(core, core.writer, ids)
    const log = core.log.child(ids)
    signal.addEventListener('abort', () =>
      signal.reason instanceof ShuttingDown ? run.interrupt(signal.reason) : run.abandon(),
    )
    this.active.set(ids.runId, run)
    try {
      const assignment = await outlastOutage(
        () => core.db.transaction((tx) => openRun(core, tx, job, ids.runId, core.models.defaultModel)),
        () => signal.aborted,
      )
      if (!assignment) return
      core.meter.runOpened(assignment.firstRun ? (Date.now() - assignment.task.createdAt.getTime()) / 1000 : undefined)
      log.debug('A run began')
      await workUntilOver({ core, run, assignment, log })
    } catch (error) {
      if (!(error instanceof RunEnded)) throw error
    } finally {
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
