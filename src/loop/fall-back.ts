import { mayPass, ProviderError } from '../models/provider.js'
import { callModel, type ModelAnswer, type Offer } from './call-model.js'
import type { Loop } from './loop.js'

/** The first failure decides what becomes of the task. The others are told beside it. */
function together([first, ...others]: [model: string, failure: ProviderError][]): ProviderError | undefined {
  if (!first || others.length === 0) return first?.[1]
  const { message, remedy, retryAfterMs, outage } = first[1]
  const more = others.map(([model, failure]) => `The fallback ${model} failed too. ${failure.message}`)
  return Object.assign(new ProviderError([message, ...more].join('\n'), remedy, retryAfterMs), { outage })
}

/** Gives the answer of the first of the task's models that is up. A bad request to its own model is not passed on. */
export async function callModels(loop: Loop, offer: Offer, forbidTools: boolean): Promise<ModelAnswer> {
  const { assignment, models, sink, log } = loop
  const failures: [string, ProviderError][] = []
  for (const model of models) {
    const known = model.whyPassedOver()
    if (known) {
      failures.push([model.id, known])
      continue
    }
    const fallback = model === models[0] ? null : model.id
    if (fallback !== assignment.task.fallbackModel) await sink.useFallback(fallback)
    assignment.task.fallbackModel = fallback
    try {
      return await callModel({ ...loop, model }, offer, forbidTools)
    } catch (error) {
      if (!(error instanceof ProviderError) || !(fallback || mayPass(error))) throw error
      failures.push([model.id, error])
      if (model !== models.at(-1))
        log.warn({ model: model.id, reason: error.message }, 'A model failed, and its fallback is tried')
    }
  }
  throw together(failures)
}
