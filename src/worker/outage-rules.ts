import { backoffMs } from '../lib/wait.js'
import type { LoopModel } from '../loop/loop.js'
import type { Work } from './core.js'

/** A provider that asks for a longer wait is out of quota, and the run ends rather than hold its worker. */
const longestRetryWaitMs = 60_000
/** For a task that has something better to do than wait. */
const longestQuickWaitMs = 2000

export function mayWait({ core, assignment, inBackground = false }: Work): boolean {
  const { heldSince } = assignment.task
  return inBackground && (heldSince ? Date.now() - heldSince.getTime() : 0) < core.outageWaitSeconds * 1000
}

/**
 * When a task tries a model again, and when it passes it over. A task that has a fallback, or may wait in the queue,
 * tries once more and trusts what other tasks have found. Any other has only this model, and makes all its retries.
 */
export function outageRules(
  work: Work,
  model: string,
  hasFallback: boolean,
): Pick<LoopModel, 'retryWaitMs' | 'whyPassedOver'> {
  const { core, assignment } = work
  const { outages } = core.models
  const { task } = assignment
  /** A task that was held has been let go to find out whether the model is back. */
  const isProbe = () => task.heldSince !== null
  return {
    whyPassedOver: () => ((hasFallback || mayWait(work)) && !isProbe() ? outages.whyResting(model) : undefined),

    retryWaitMs(failure, retries) {
      const failsForAll = outages.failed(model, task.id)
      const waitMs = failure.retryAfterMs ?? backoffMs(retries, 500, 8000)
      const mayRetry = failure.remedy === 'retry' && retries < core.modelRetries && waitMs <= longestRetryWaitMs
      const isDown = failure.outage || failsForAll || isProbe()
      const goesElsewhere = hasFallback || (isDown && mayWait(work))
      const isQuick = retries === 0 && waitMs <= longestQuickWaitMs && !failsForAll && !isProbe()
      if (mayRetry && (isQuick || !goesElsewhere)) return waitMs
      failure.outage = isDown
      if (isDown) outages.markDown(model, failure)
      return undefined
    },
  }
}
