import { sql } from 'kysely'
import type { Database } from '../db/database.js'
import { groupBy } from '../lib/collections.js'
import { messageOf } from '../lib/errors.js'
import type { Log } from '../lib/log.js'
import { type Embedder, EmbeddingRefused } from '../models/embedder.js'
import type { Models } from '../models/registry.js'
import { monthlyBudgetSpent } from '../usage/budget.js'
import { recordEmbedding } from '../usage/embeddings.js'
import { ExactVectors } from './exact-vectors.js'
import type { Match, VectorSearch } from './match.js'
import { PgVector } from './pgvector.js'
import type { Scope } from './scope.js'

const patienceMs = 3000
/** After a failure, searches do without the service for this long, so that they do not each wait for it. */
const restMs = 5000

export interface OwnedText {
  workspaceId: string
  text: string
}

/** Search by embeddings. It is an extra: when it fails, or the budget is spent, a search goes by words alone. */
export class Meaning {
  private restingUntil = 0

  private constructor(
    private readonly db: Database,
    private readonly models: Models,
    readonly embedder: Embedder,
    readonly vectors: VectorSearch,
    private readonly log: Log,
  ) {}

  static async open(db: Database, models: Models, embedder: Embedder, cacheBytes: number, log: Log): Promise<Meaning> {
    const vectors = (await PgVector.find(db, embedder.id, log)) ?? new ExactVectors(db, embedder.id, cacheBytes)
    return new Meaning(db, models, embedder, vectors, log)
  }

  /** Each workspace is charged for its share of the texts. */
  async embed(texts: readonly OwnedText[], signal: AbortSignal): Promise<number[][]> {
    const { db, models, embedder } = this
    const lengthOf = (some: readonly OwnedText[]) => some.reduce((sum, { text }) => sum + text.length, 0)
    const { vectors, tokens } = await embedder.embed(
      texts.map(({ text }) => text),
      signal,
    )
    for (const [workspaceId, own] of groupBy(texts, (one) => one.workspaceId))
      await recordEmbedding(db, models, workspaceId, embedder.id, (tokens * lengthOf(own)) / lengthOf(texts))
    return vectors
  }

  /** Undefined if the service fails, or the workspace's budget is spent. */
  async embedQuery(workspaceId: string, text: string): Promise<number[] | undefined> {
    if (performance.now() < this.restingUntil) return undefined
    if (await this.db.first(sql`select where ${monthlyBudgetSpent(sql`${workspaceId}`)}`)) return undefined
    const [vector] = await this.embed([{ workspaceId, text }], AbortSignal.timeout(patienceMs)).catch(
      (error: unknown) => {
        this.log.warn({ reason: messageOf(error) }, 'A query could not be embedded, so the search went by words alone')
        if (!(error instanceof EmbeddingRefused && error.mayBlameInput)) this.restingUntil = performance.now() + restMs
        return []
      },
    )
    return vector
  }

  async match(scope: Scope, text: string, count: number): Promise<Match[]> {
    const { workspaceId } = scope
    const anyEmbedded = sql`select from knowledge_docs where embedded_with = ${this.embedder.id} and workspace_id = ${workspaceId} limit 1`
    const vector = (await this.db.first(anyEmbedded)) ? await this.embedQuery(workspaceId, text) : undefined
    if (!vector) return []
    return this.vectors.nearest(scope, vector, count).catch((err: unknown) => {
      this.log.warn({ err }, 'Vectors could not be searched, so the search went by words alone')
      return []
    })
  }
}
