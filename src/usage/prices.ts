import type { ModelFacts } from '../models/facts.js'
import { loadLibrary } from '../models/library.js'
import type { Price } from '../models/options.js'
import type { Prompt } from '../models/provider.js'
import { type CallUsage, defaultSearches, inputTokensOf } from '../models/provider.js'
import type { Models } from '../models/registry.js'

/** What Anthropic and OpenAI charge for a thousand. */
const usualSearchPrice = 10

/** Above the list prices of all but the dearest models. */
export const assumedPrice: Price = { input: 10, output: 50, cacheRead: 1, cacheWrite: 12.5 }
export const assumedEmbeddingPrice: Price = { input: 0.2, output: 0 }

export interface Charge {
  /** Null if the model's price is not known. */
  costUsd: number | null
  /** What budgets count in its place. */
  assumedUsd: number | null
}

function costAt(price: Price, usage: CallUsage): number {
  const { input, output, cacheRead = input, cacheWrite = input, webSearches = usualSearchPrice } = price
  const forInput = usage.inputTokens * input + usage.cacheReadTokens * cacheRead + usage.cacheWriteTokens * cacheWrite
  return (forInput + usage.outputTokens * output) / 1e6 + ((usage.webSearches ?? 0) * webSearches) / 1000
}

async function listedCost({ providerId, model }: NonNullable<ModelFacts['listing']>, usage: CallUsage) {
  const counts = {
    // The library counts cached tokens as part of the input.
    input_tokens: inputTokensOf(usage),
    cache_read_tokens: usage.cacheReadTokens,
    cache_write_tokens: usage.cacheWriteTokens,
    output_tokens: usage.outputTokens,
  }
  const found = (await loadLibrary()).calcPrice(counts, model, { providerId })
  if (!found) return null
  const perThousand = Number(found.model_price.web_searches_kcount) || usualSearchPrice
  return found.total_price + ((usage.webSearches ?? 0) * perThousand) / 1000
}

export const isPriced = ({ price, listing }: ModelFacts) => Boolean(price ?? listing)

/** The operator's price comes first, then what the provider charged or lists, then the price library. */
export async function costOf(models: Models, modelId: string, usage: CallUsage): Promise<number | null> {
  const { price, listing } = await models.factsOf(modelId)
  if (usage.chargedUsd !== undefined && !models.configured.get(modelId)?.price) return usage.chargedUsd
  return price ? costAt(price, usage) : listing ? listedCost(listing, usage) : null
}

/** The most that a request can cost: none of it is read from the cache, and the answer takes all its room. */
export async function mostCostOf(
  models: Models,
  modelId: string,
  inputTokens: number,
  { answerTokens, webSearch }: Prompt,
) {
  const webSearches = webSearch ? (webSearch.maxUses ?? defaultSearches) : 0
  // The estimate of the input may be low, and each search makes the provider count it again.
  const cacheWriteTokens = Math.ceil(inputTokens * 1.5 * (1 + webSearches))
  const usage = { inputTokens: 0, cacheReadTokens: 0, cacheWriteTokens, outputTokens: answerTokens, webSearches }
  return (await costOf(models, modelId, usage)) ?? costAt(assumedPrice, usage)
}

/** `assumed` is given if a budget applies. */
export async function chargeFor(models: Models, modelId: string, usage: CallUsage, assumed?: Price): Promise<Charge> {
  const costUsd = await costOf(models, modelId, usage)
  return { costUsd, assumedUsd: costUsd === null && assumed ? costAt(assumed, usage) : null }
}
