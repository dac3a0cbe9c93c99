import { budgetAfterRefusal, budgetFor } from '../context/budget.js'
import { newImages } from '../context/images.js'
import { repair } from '../context/repair.js'
import type { RefusedImages } from '../models/images.js'
import { ProviderError, shownImages, type ToolSpec } from '../models/provider.js'
import { attemptWithRetries, prepareToRepeat, type Response } from './attempt.js'
import { fitContext } from './compact.js'
import type { Loop } from './loop.js'

/** Time for a local server to come back, should the tools have crashed it. */
const crashWaitMs = 2000

export interface ModelAnswer extends Response {
  prefix: string
  unsealed: boolean
  refusedImages: RefusedImages | undefined
  offeredTools: boolean
}

/** A server that crashes on an image says only 500, however often it is asked. */
const mayBlameImages = ({ remedy, status, retryAfterMs }: ProviderError) =>
  remedy === 'dropImages' || (remedy === 'retry' && status === 500 && retryAfterMs === undefined)

/**
 * Streams one response to the log. Each cure for a refusal, from a shorter request to plain chat, is tried once.
 * Images are left out in two steps: the new ones, then all.
 */
export async function callModel(loop: Loop, available: ToolSpec[], forbidTools: boolean): Promise<ModelAnswer> {
  const { assignment } = loop
  const { model, task, agent } = assignment
  const offered = available.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }))
  const { chatOnlyFallback = model.startsWith('ollama/') } = agent.runtimeConfig
  const budget = budgetFor(assignment, await loop.model.contextTokens())
  const tried = new Set<ProviderError['remedy']>()
  let refusedTokens: number | undefined
  let refusedImages: RefusedImages | undefined

  for (;;) {
    const options = {
      tools: offered,
      dropTools: tried.has('dropTools'),
      budget: budget.tokens,
      toolOutputChars: loop.toolOutputChars,
      images: { model, limits: loop.model.imageLimits, refused: refusedImages },
    }
    const { context, confirm } = await fitContext(loop, budget, options, refusedTokens)
    const { preamble, summary, exchanges, sections, tokens, compacted } = context
    refusedTokens = undefined
    const { system, tools } = preamble
    const { settings, answerTokens } = budget
    const unseal = tried.has('unseal')
    const { turns, prefix } = repair(exchanges, {
      preamble: JSON.stringify([model, settings, system, tools]),
      summary,
      unseal,
    })
    const outputSchema = (!tried.has('dropSchema') && task.outputSchema) || undefined
    const images = shownImages(turns)
    const request = { system, tools, forbidTools, turns, settings, answerTokens, outputSchema }

    // A provider that names a time to come back has not stumbled over the tools.
    const mayDropTools = chatOnlyFallback && task.iterations === 0 && tools.length > 0
    const blamesTools = ({ remedy, retryAfterMs }: ProviderError) =>
      mayDropTools && retryAfterMs === undefined && ['dropTools', 'retry', 'none'].includes(remedy)
    try {
      const call = { request, sections, budget: budget.tokens, compacted, streamed: true }
      const response = await attemptWithRetries(loop, call, blamesTools)
      await confirm?.()
      return { ...response, prefix, unsealed: unseal, refusedImages, offeredTools: tools.length > 0 }
    } catch (error) {
      if (!(error instanceof ProviderError)) throw error
      if (images.length > 0 && mayBlameImages(error) && !blamesTools(error)) {
        const showsNew = newImages(assignment.history, model).some((image) => images.includes(image))
        refusedImages = showsNew && !refusedImages ? 'new' : 'all'
        await prepareToRepeat(loop, error, 0)
        continue
      }
      const remedy = blamesTools(error) ? 'dropTools' : error.remedy
      if (remedy === 'dropTools' && !mayDropTools) {
        throw new ProviderError(`${error.message} (take the agent's tools away, or set chatOnlyFallback)`, 'none')
      }
      if (remedy === 'retry' || remedy === 'none' || tried.has(remedy)) throw error
      tried.add(remedy)
      if (remedy === 'shorten') {
        budget.tokens = budgetAfterRefusal(budget, tokens, error.overflow)
        budget.learned = true
        refusedTokens = tokens
      }
      await prepareToRepeat(loop, error, error.remedy === 'retry' ? crashWaitMs : 0)
    }
  }
}
