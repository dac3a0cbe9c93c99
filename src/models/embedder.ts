import { z } from 'zod'
import { messageOf } from '../lib/errors.js'
import { connectionFailed, quote } from './failures.js'
import type { HttpApi } from './http.js'
import { splitModelId } from './registry.js'
import { countOf } from './token-counts.js'

/** The service answered with an error. `mayBlameInput` if other texts might be taken. */
export class EmbeddingRefused extends Error {
  constructor(
    message: string,
    readonly mayBlameInput: boolean,
  ) {
    super(message)
  }
}

const answerShape = z.object({
  data: z.array(z.object({ index: z.int().optional(), embedding: z.array(z.number()) })),
  usage: z.record(z.string(), z.unknown()).nullish(),
})

export interface Embeddings {
  /** One of length 1 for each text. */
  vectors: number[][]
  /** As the service counted, or else an estimate. */
  tokens: number
}

/** llama.cpp answers 500 to an input that is too long. */
const inputStatuses = [400, 413, 422, 500]

function ofLengthOne(vector: number[]): number[] {
  const length = Math.sqrt(vector.reduce((sum, value) => sum + value * value, 0)) || 1
  // Postgres refuses a real that is too small to hold.
  return vector.map((value) => Number((value / length).toFixed(8)))
}

/** One embedding model, behind OpenAI's protocol, which Ollama speaks too. */
export class Embedder {
  constructor(
    /** `provider/model`. */
    readonly id: string,
    private readonly api: HttpApi,
  ) {}

  /** No text may be empty. It makes one request, with no retries. */
  async embed(texts: string[], signal: AbortSignal): Promise<Embeddings> {
    const { endpoint } = this.api
    const body = { model: splitModelId(this.id).model, input: texts, encoding_format: 'float' }
    const response = await this.api.send('embeddings', body, signal).catch((error: unknown) => {
      throw connectionFailed(endpoint, error)
    })
    if (!response.ok) {
      const message = `${endpoint.name} answered ${response.status}: ${quote(endpoint, await response.text())}`
      throw new EmbeddingRefused(message, inputStatuses.includes(response.status))
    }
    const { data, usage } = await response
      .json()
      .then(answerShape.parse)
      .catch((error: unknown) => {
        throw new EmbeddingRefused(`${endpoint.name} sent no embeddings: ${quote(endpoint, messageOf(error))}`, false)
      })
    const width = data[0]?.embedding.length
    if (data.length !== texts.length || !width || data.some(({ embedding }) => embedding.length !== width)) {
      throw new EmbeddingRefused(`${endpoint.name} did not send one embedding of one size for each text.`, false)
    }
    const vectors = data.sort((a, b) => (a.index ?? 0) - (b.index ?? 0)).map(({ embedding }) => ofLengthOne(embedding))
    return {
      vectors,
      tokens: countOf(usage?.prompt_tokens ?? usage?.total_tokens) || Math.ceil(texts.join('').length / 3),
    }
  }
}
