import { readBlobs } from '../blobs/blobs.js'
import { unique } from '../lib/collections.js'
import type { LoopModel } from '../loop/loop.js'
import type { ModelFacts } from '../models/facts.js'
import { type Prompt, ProviderError, shownImages } from '../models/provider.js'
import { budgetCheck } from './budget-check.js'
import type { Work } from './core.js'
import { traceModelCall } from './model-span.js'
import { outageRules } from './outage-rules.js'

/** Gives the reader of a request's images, as base64 by id. It keeps the last request's, since the next mostly has the same. */
function imageReader({ core, run }: Work) {
  let imageData = new Map<string, string>()
  return async ({ turns }: Prompt) => {
    const ids = unique(shownImages(turns).map(({ id }) => id))
    imageData = new Map([...imageData].filter(([id]) => ids.includes(id)))
    const missing = ids.filter((id) => !imageData.has(id))
    const blobs = missing.length > 0 ? await run.patiently(() => readBlobs(core.db, run.ids.sessionId, missing)) : []
    for (const { id, base64 } of blobs) imageData.set(id, base64)
    if (imageData.size < ids.length) throw new ProviderError('An image is no longer stored.', 'dropImages')
    return imageData
  }
}

/** The task's model and its fallbacks, behind its budgets and the node's metrics. */
export function modelsFor(work: Work): LoopModel[] {
  const { core, run, assignment } = work
  const { models, meter } = core
  const [checkBudget, readImages] = [budgetCheck(work), imageReader(work)]
  const ids = unique([assignment.model, ...assignment.agent.fallbackModels])
  return ids.map((id) => {
    let facts: ModelFacts = {}
    return {
      id,
      ...outageRules(work, id, id !== ids.at(-1)),

      async traits() {
        const { provider, model } = models.resolve(id)
        const known = await models.factsForCall(id, run.signal)
        facts = known
        const { webSearch } = assignment.agent.runtimeConfig
        const hasSearch = provider.searchesWeb?.(typeof webSearch === 'object' ? webSearch : {})
        return {
          facts: known,
          imageLimits: known.supportsImages === false ? undefined : provider.imageLimits?.(model),
          searchesWeb: Boolean(hasSearch) && known.supportsWebSearch !== false,
          isLocal: provider.measureWindow !== undefined,
        }
      },

      async prepare(prompt, inputTokens) {
        await checkBudget(id, facts, prompt, inputTokens)
        return { ...prompt, model: models.resolve(id).model, facts, imageData: await readImages(prompt) }
      },

      async respond(request, response) {
        work.calledAt = performance.now()
        const start = Date.now()
        try {
          const stop = await models.resolve(id).provider.respond(request, response, run.signal)
          meter.modelCalled('completed', response.usage)
          models.outages.succeeded(id)
          traceModelCall(work, id, { request, response, start, stop })
          return stop
        } catch (error) {
          meter.modelCalled(run.signal.aborted ? 'interrupted' : 'failed', response.usage)
          traceModelCall(work, id, { request, response, start, error })
          throw error
        }
      },
    }
  })
}
