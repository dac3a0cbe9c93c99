import { z } from 'zod'
import { messageOf } from '../lib/errors.js'
import { connectionFailed, type Endpoint, quote } from './failures.js'

/** The service answered with an error. `mayBlameInput` if other texts might be taken. */
export class EmbeddingRefused extends Error {
  constructor(
    message: string,
    readonly mayBlameInput: boolean,
  ) {
    super(message)
  }
}

const answerShape = z.object({ data: z.array(z.object({ index: z.int().optional(), embedding: z.array(z.number()) })) })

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
    private readonly endpoint: Endpoint,
    private readonly baseUrl: string,
  ) {}

  /** A vector of length 1 for each text. No text may be empty. It makes one request, with no retries. */
  async embed(texts: string[], signal: AbortSignal): Promise<number[][]> {
    const { endpoint } = this
    const response = await fetch(`${this.baseUrl}/embeddings`, {
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        ...(endpoint.apiKey && { authorization: `Bearer ${endpoint.apiKey}` }),
      },
      body: JSON.stringify({ model: this.id.replace(/^\w+\//, ''), input: texts, encoding_format: 'float' }),
      signal,
    }).catch((error: unknown) => {
      throw connectionFailed(endpoint, error)
    })
    if (!response.ok) {
      const message = `${endpoint.name} answered ${response.status}: ${quote(endpoint, await response.text())}`
      throw new EmbeddingRefused(message, inputStatuses.includes(response.status))
    }
    const { data } = await response
      .json()
      .then(answerShape.parse)
      .catch((error: unknown) => {
        throw new EmbeddingRefused(`${endpoint.name} sent no embeddings: ${quote(endpoint, messageOf(error))}`, false)
      })
    const width = data[0]?.embedding.length
    if (data.length !== texts.length || !width || data.some(({ embedding }) => embedding.length !== width)) {
      throw new EmbeddingRefused(`${endpoint.name} did not send one embedding of one size for each text.`, false)
    }
    return data.sort((a, b) => (a.index ?? 0) - (b.index ?? 0)).map(({ embedding }) => ofLengthOne(embedding))
  }
}
