import { setTimeout as sleep } from 'node:timers/promises'
import type { Database } from '../db/database.js'
import { groupBy } from '../lib/collections.js'
import { hasCode } from '../lib/errors.js'
import type { Log } from '../lib/log.js'
import { type Jobs, jobSent } from './jobs.js'

const lookEveryMs = 1000
const slowLookMs = 2000
const upkeepEveryMs = 60_000

/** Takes jobs back from workers that have gone silent, and keeps one upkeep job queued. Runs until `signal` aborts. */
export async function supervise(db: Database, jobs: Jobs, log: Log, signal: AbortSignal): Promise<void> {
  // An outage silences healthy workers too, so after one they get a whole lease to be heard again.
  let holdUntil = 0
  const hold = () => {
    jobs.holdJudgement()
    holdUntil = jobs.hearingAllAt
  }
  let upkeepAt = performance.now() + upkeepEveryMs
  while (!signal.aborted) {
    try {
      const asked = performance.now()
      const { anyLeaseExpired, databaseUpSeconds } = await jobs.inspect()
      if (performance.now() - asked > slowLookMs) hold()
      const steady = performance.now() > holdUntil && (db.embedded || databaseUpSeconds > jobs.leaseSeconds)
      const upkeepDue = performance.now() > upkeepAt
      if (steady && (anyLeaseExpired || upkeepDue)) {
        await jobs.supervise()
        db.signals.raise(jobSent, 'run')
      }
      if (steady && upkeepDue) {
        upkeepAt = performance.now() + upkeepEveryMs
        await db.transaction(async (tx) => jobs.send(tx, 'upkeep', {}, { afterSeconds: upkeepEveryMs / 2000 }))
      }
    } catch (err) {
      if (hasCode(err, 'UNAVAILABLE')) hold()
      else log.error({ err }, 'Supervising jobs failed')
    }
    await sleep(lookEveryMs, undefined, { signal }).catch(() => {})
  }
}

/** The embedded database has one process, so a job that is active at its start has surely lost its worker. */
export async function reclaimActiveJobs(jobs: Jobs): Promise<void> {
  for (const [name, group] of groupBy(await jobs.activeJobs(), (job) => job.name)) await jobs.giveBack(name, group)
}
