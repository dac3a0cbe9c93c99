import { tick } from '../automation/triggers/ticks.js'
import { fanOut } from '../automation/webhooks/fan-out.js'
import { sendDue } from '../automation/webhooks/send.js'
import { checkPresence } from '../catalog/presence.js'
import { givingWay } from '../db/views.js'
import { Dispatcher } from '../jobs/dispatcher.js'
import { Slots } from '../jobs/slots.js'
import { reclaimActiveJobs, supervise } from '../jobs/supervisor.js'
import { embedPending } from '../knowledge/embed.js'
import { keepMessagesIndexed } from '../memory/index-messages.js'
import { embedSomeOfMemory } from '../memory/vectors.js'
import { answerParent } from '../sessions/tasks/delegation.js'
import { probeModel, resumeHeld } from '../sessions/tasks/outage-hold.js'
import { keepTasksIndexed } from '../sessions/tasks/search-index.js'
import { expireWait } from '../sessions/tasks/waiting.js'
import type { WorkerCore } from './core.js'
import { checkLease } from './daemons/leases.js'
import { Runner } from './runner.js'

export interface WorkerOptions {
  concurrency: number
  /** Runs about once a minute, on one node. */
  keepUp(signal: AbortSignal): Promise<void>
  advanceEval(evalId: string): Promise<void>
}

export interface Worker {
  activeRuns(): number
  /** Lets runs finish for `graceMs`, then hands the rest to other workers. */
  stop(graceMs: number): Promise<void>
}

export async function startWorker(
  core: WorkerCore,
  { concurrency, keepUp, advanceEval }: WorkerOptions,
): Promise<Worker> {
  const { db, jobs, log } = core
  if (db.embedded) await reclaimActiveJobs(jobs)
  await db.transaction(async (tx) => jobs.send(tx, 'upkeep', {}))
  const runner = new Runner(core)
  const dispatcher = new Dispatcher(
    db,
    jobs,
    {
      run: {
        concurrency,
        slots: new Slots(core.limits.endUserRuns.value),
        handle: (job, signal) => runner.handle(job, signal),
        open: (tx, job, fetched) => runner.openWithin(tx, job, fetched),
      },
      inputTimeout: { concurrency: 4, handle: (job) => expireWait(core, job.data) },
      probeModel: { concurrency: 2, handle: (job) => probeModel(core, job.data, core.outageWaitSeconds) },
      modelBack: { concurrency: 2, handle: (job) => resumeHeld(core, job.data) },
      childEnded: { concurrency: 8, handle: (job) => answerParent(core, job.data) },
      eval: { concurrency: 1, handle: (job) => advanceEval(job.data.evalId) },
      daemonLease: { concurrency: 8, handle: (job) => checkLease(core, job.data) },
      presence: { concurrency: 4, handle: (job) => checkPresence(core, job.data) },
      tick: { concurrency: 4, handle: (job) => tick(core, job.data) },
      notice: { concurrency: 32, handle: (job) => fanOut(core, job) },
      webhook: { concurrency: 128, handle: (job, signal) => sendDue(core, job, signal) },
      embed: { concurrency: 1, handle: (job, signal) => embedPending(core, job.data, signal, embedSomeOfMemory) },
      upkeep: { concurrency: 1, handle: (_job, signal) => keepUp(signal) },
    },
    log,
  )
  dispatcher.start()
  const stopping = new AbortController()
  const supervising = supervise(db, jobs, log, stopping.signal)
  const indexing = [
    keepTasksIndexed(givingWay(db, 'task search'), log, stopping.signal),
    keepMessagesIndexed({ ...core, db: givingWay(db, 'message search') }, stopping.signal),
  ]
  return {
    activeRuns: () => runner.activeCount,
    async stop(graceMs) {
      stopping.abort()
      await Promise.all([dispatcher.stop(graceMs), supervising, ...indexing])
    },
  }
}
