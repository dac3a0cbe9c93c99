import { readBlobs } from '../blobs/blobs.js'
import { unique } from '../lib/collections.js'
import { RunwireError } from '../lib/errors.js'
import type { LoopModel } from '../loop/loop.js'
import { ProviderError, shownImages } from '../models/provider.js'
import { readBudget, unpriced } from '../usage/budget.js'
import type { Work } from './core.js'

async function checkBudget({ core, run, assignment }: Work): Promise<void> {
  const { task, model, modelByMember } = assignment
  const { capped, spent } = await run.patiently(() => readBudget(core.db, task.id))
  if (spent) throw new RunwireError('BUDGET_EXCEEDED', spent)
  // The cap may have been set after the model was chosen.
  if (capped && modelByMember && !(await core.prices.knows(model)))
    throw new RunwireError('BUDGET_EXCEEDED', unpriced(model))
}

/** The task's model, behind its budgets and the node's metrics. */
export function modelFor(work: Work): LoopModel {
  const { core, run, assignment } = work
  const { provider, model } = core.models.resolve(assignment.model)
  let mayBeCapped = assignment.capped
  /** The base64 of the last request's images, by id. The next request mostly has the same. */
  let imageData = new Map<string, string>()
  return {
    imageLimits: provider.imageLimits?.(model),
    retries: core.modelRetries,
    contextTokens: () => core.models.contextTokensOf(assignment.model),

    async prepare(request) {
      if (mayBeCapped) await checkBudget(work)
      mayBeCapped = true
      const ids = unique(shownImages(request.turns).map(({ id }) => id))
      imageData = new Map([...imageData].filter(([id]) => ids.includes(id)))
      const missing = ids.filter((id) => !imageData.has(id))
      const blobs = missing.length > 0 ? await run.patiently(() => readBlobs(core.db, run.ids.sessionId, missing)) : []
      for (const { id, base64 } of blobs) imageData.set(id, base64)
      if (imageData.size < ids.length) throw new ProviderError('An image is no longer stored.', 'dropImages')
      return { ...request, model, imageData }
    },

    async respond(request, response) {
      work.calledAt = performance.now()
      try {
        const stop = await provider.respond(request, response, run.signal)
        core.meter.modelCalled('completed', response.usage)
        return stop
      } catch (error) {
        core.meter.modelCalled(run.signal.aborted ? 'interrupted' : 'failed', response.usage)
        throw error
      }
    },
  }
}
