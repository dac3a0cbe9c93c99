import { sql } from 'kysely'
import type { Database } from '../db/database.js'
import { newId } from '../lib/ids.js'
import type { Models } from '../models/registry.js'
import { assumedEmbeddingPrice, chargeFor } from './prices.js'
import { insertUsage, perCount } from './records.js'

/** Records a workspace's share of a call to an embedding model. */
export async function recordEmbedding(
  db: Database,
  models: Models,
  workspaceId: string,
  model: string,
  tokens: number,
) {
  const usage = { ...perCount(() => 0), inputTokens: Math.ceil(tokens) }
  const { costUsd, assumedUsd } = await chargeFor(models, model, usage, assumedEmbeddingPrice)
  const hasBudget = sql`select from workspaces where id = ${workspaceId} and monthly_budget_usd is not null`
  const counted = assumedUsd !== null && (await db.first(hasBudget)) ? assumedUsd : null
  await db.all(insertUsage({ id: newId('message'), workspaceId, model, ...usage, costUsd, assumedUsd: counted }))
}
