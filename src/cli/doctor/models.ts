import type { Embedder } from '../../models/embedder.js'
import type { ModelRequest } from '../../models/provider.js'
import { demoModel, type Models } from '../../models/registry.js'
import { ResponseBuilder } from '../../models/response-builder.js'
import { costOf, isPriced } from '../../usage/prices.js'
import type { Report } from './finding.js'

const patienceSeconds = 60
const answerTokens = 16
const aCall = { inputTokens: 10, outputTokens: answerTokens, cacheReadTokens: 0, cacheWriteTokens: 0 }

/** The default, else a model that the config names, else the cheapest that the provider lists. */
async function modelOf(models: Models, name: string, report: Report): Promise<string | undefined> {
  const isOwn = (id: string) => id.startsWith(`${name}/`) && !id.includes('embed')
  const chosen = [models.defaultModel, ...models.configured.keys()].find(isOwn)
  if (chosen) return chosen
  const ids = (await models.list()).map(({ id }) => id).filter(isOwn)
  const costs = await Promise.all(ids.map(async (id) => (await costOf(models, id, aCall)) ?? Number.POSITIVE_INFINITY))
  if (ids.length > 0) return ids[costs.indexOf(Math.min(...costs))]

  // Only a call tells what is wrong with a server whose list cannot be read, whatever model it names.
  const signal = AbortSignal.timeout(10_000)
  const unlisted = await models
    .resolve(`${name}/`)
    .provider.listModels?.(signal)
    .then(
      () => false,
      () => true,
    )
  const text = `Not called, since it lists no models. Name one: runwire doctor ${name}/MODEL`
  if (!unlisted) report({ level: 'warning', subject: name, text })
  return unlisted ? `${name}/MODEL` : undefined
}

export async function modelsToCheck(models: Models, providers: string[], report: Report): Promise<string[]> {
  const text = `None is set up, so ${demoModel} answers. Set ANTHROPIC_API_KEY or OPENAI_API_KEY, or name one in the config.`
  if (providers.length === 0) report({ level: 'warning', subject: 'Providers', text })
  return (await Promise.all(providers.map((name) => modelOf(models, name, report)))).flatMap((id) => id ?? [])
}

export async function checkModel(models: Models, id: string, report: Report): Promise<void> {
  const fault = models.faultOf(id)
  if (fault) throw new Error(`A model's id ${fault}.`)
  const { provider, model } = models.resolve(id)
  const signal = AbortSignal.timeout(patienceSeconds * 1000)
  const began = performance.now()
  const facts = await models.factsForCall(id, signal)
  const request: ModelRequest = {
    model,
    facts,
    system: '',
    tools: [],
    forbidTools: false,
    turns: [{ role: 'user', parts: [{ type: 'text', text: 'Reply with the one word OK.' }] }],
    settings: { maxTokens: answerTokens },
    answerTokens,
  }
  const response = new ResponseBuilder(() => {})
  await provider.respond(request, response, signal).catch((error: unknown) => {
    throw signal.aborted ? new Error(`It did not answer within ${patienceSeconds} s.`) : error
  })
  const seconds = ((performance.now() - began) / 1000).toFixed(1)
  const window = `${facts.contextTokens.toLocaleString('en')} tokens`
  report({ level: 'ok', subject: id, text: `Answered in ${seconds} s. Its window is taken to be ${window}.` })

  const warn = (text: string) => report({ level: 'warning', subject: id, text })
  const key = `models['${id}']`
  if (!(await models.factsOf(id)).contextTokens) warn(`That window is a guess. Set ${key}.contextTokens in the config.`)
  if (!isPriced(facts)) warn(`Its price is not known, so budgets assume a high one. Set ${key}.price in the config.`)
  if (!response.usage) warn('It counted no tokens, so its usage will be estimated.')
  if (facts.supportsTools === false) warn('It cannot call tools.')
}

export async function checkEmbedder(embedder: Embedder, report: Report): Promise<void> {
  const { vectors } = await embedder.embed(['OK'], AbortSignal.timeout(patienceSeconds * 1000))
  report({ level: 'ok', subject: embedder.id, text: `Gave an embedding of ${vectors[0]?.length} numbers.` })
}
