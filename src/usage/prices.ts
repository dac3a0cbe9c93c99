import { z } from 'zod'
import type { Usage } from '../models/provider.js'

/** US dollars for a million tokens. Cached tokens cost as much as input unless they have prices of their own. */
export const priceShape = z.strictObject({
  input: z.number().min(0),
  output: z.number().min(0),
  cacheRead: z.number().min(0).optional(),
  cacheWrite: z.number().min(0).optional(),
})

const oneToken: Usage = { inputTokens: 1, outputTokens: 1, cacheReadTokens: 0, cacheWriteTokens: 0 }

/** The operator's prices, then the list prices of the genai-prices library. */
export class Prices {
  private readonly own: Map<string, z.output<typeof priceShape>>

  constructor(own: Record<string, z.output<typeof priceShape>>) {
    this.own = new Map(Object.entries({ 'offline/demo': { input: 0, output: 0 }, ...own }))
  }

  /** Null if the model's price is unknown. */
  async costOf(modelId: string, usage: Usage): Promise<number | null> {
    const { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens } = usage
    const own = this.own.get(modelId)
    if (own) {
      const { input, output, cacheRead = input, cacheWrite = input } = own
      return (
        (inputTokens * input + outputTokens * output + cacheReadTokens * cacheRead + cacheWriteTokens * cacheWrite) /
        1e6
      )
    }
    const [providerId, ...name] = modelId.split('/')
    if (providerId !== 'anthropic' && providerId !== 'openai') return null
    const { calcPrice } = await import('@pydantic/genai-prices')
    const counts = {
      // The library counts cached tokens as part of the input.
      input_tokens: inputTokens + cacheReadTokens + cacheWriteTokens,
      cache_read_tokens: cacheReadTokens,
      cache_write_tokens: cacheWriteTokens,
      output_tokens: outputTokens,
    }
    return calcPrice(counts, name.join('/'), { providerId })?.total_price ?? null
  }

  async knows(modelId: string): Promise<boolean> {
    return (await this.costOf(modelId, oneToken)) !== null
  }
}
