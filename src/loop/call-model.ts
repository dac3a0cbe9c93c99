import { budgetFor } from '../context/budget.js'
import type { ContextOptions } from '../context/build-context.js'
import { promptOf } from '../context/prompt.js'
import { recipeOf } from '../context/recipe.js'
import type { RefusedImages } from '../models/images.js'
import { ProviderError, type ToolSpec, type WebSearch } from '../models/provider.js'
import { readResult } from '../tools/read-result.js'
import { attemptWithRetries, prepareToRepeat, type Response } from './attempt.js'
import { fitContext } from './compact.js'
import { Cures } from './cures.js'
import type { Calling, ModelTraits } from './loop.js'

/** Time for a local server to come back, should the tools have crashed it. */
const crashWaitMs = 2000

export type Offer = Pick<ContextOptions, 'tools' | 'guidance'>

export interface ModelAnswer extends Response {
  prefix: string
  unsealed: boolean
  refusedImages: RefusedImages | undefined
  offeredTools: boolean
}

const specOf = ({ name, description, inputSchema }: ToolSpec) => ({ name, description, inputSchema })

/** A fallback that cannot search answers without. A tool of the agent's own by that name takes the search's place. */
function webSearchFor({ assignment, model }: Calling, traits: ModelTraits, tools: ToolSpec[]): WebSearch | undefined {
  const { webSearch } = assignment.agent.runtimeConfig
  if (!webSearch || tools.some(({ name }) => name === 'web_search')) return undefined
  if (traits.searchesWeb) return webSearch === true ? {} : webSearch
  if (model.id !== assignment.model) return undefined
  throw new ProviderError(`${model.id} cannot search the web as the agent's webSearch asks (turn that off).`, 'none')
}

/** Streams one model's response to the log. After a refusal it tries what may cure it, from a shorter request to plain chat. */
export async function callModel(loop: Calling, offer: Offer, forbidTools: boolean): Promise<ModelAnswer> {
  const { assignment, model } = loop
  const { task, agent } = assignment
  const traits = await model.traits()
  const webSearch = webSearchFor(loop, traits, offer.tools)
  const budget = budgetFor(assignment, model.id, traits.facts)
  const { chatOnlyFallback = traits.isLocal } = agent.runtimeConfig
  const cures = new Cures(loop, budget, chatOnlyFallback)
  const { tried } = cures
  if (chatOnlyFallback && traits.facts.supportsTools === false) tried.add('dropTools')

  for (;;) {
    const { refusedImages, refusedTokens } = cures
    const options = {
      tools: offer.tools.map(specOf),
      guidance: offer.guidance,
      readOn: specOf(readResult),
      dropTools: tried.has('dropTools'),
      budget: budget.tokens,
      toolOutputChars: loop.toolOutputChars,
      images: { model: model.id, limits: traits.imageLimits, refused: refusedImages },
    }
    const { context, confirm } = await fitContext(loop, budget, options, refusedTokens)
    cures.refusedTokens = undefined
    const { sections, compacted } = context
    const settings = tried.has('dropSettings') ? {} : budget.settings
    const setup = { options, settings, answerTokens: budget.answerTokens, webSearch }
    const unseal = tried.has('unseal')
    const omissions = {
      unseal: unseal || undefined,
      forbidTools: forbidTools || undefined,
      dropSchema: tried.has('dropSchema') || undefined,
    }
    const { request, prefix } = promptOf(context, setup, omissions, task.outputSchema)
    const recipe = recipeOf(assignment, context, setup, { ...omissions, prefix })

    try {
      const call = { request, recipe, sections, budget: budget.tokens, compacted, streamed: true }
      const response = await attemptWithRetries(loop, call, (failure) => cures.blamesTools(failure, request))
      await confirm?.()
      return { ...response, prefix, unsealed: unseal, refusedImages, offeredTools: request.tools.length > 0 }
    } catch (error) {
      if (!(error instanceof ProviderError)) throw error
      const mayHaveCrashed = error.remedy === 'retry' && cures.blamesTools(error, request)
      await cures.choose(error, request, context)
      await prepareToRepeat(loop, error, mayHaveCrashed ? crashWaitMs : 0)
    }
  }
}
