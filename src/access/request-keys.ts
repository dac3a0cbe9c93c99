import { sql } from 'kysely'
import type { Database } from '../db/database.js'
import type { Transaction } from '../db/transaction.js'
import { RunwireError } from '../lib/errors.js'
import { sha256 } from '../lib/secrets.js'

interface KeyedRequest {
  userId: string
  mutation: string
  key: string | null | undefined
  /** The id of what the request is about to make. */
  targetId: string
  inputHash?: string
}

export const keyConflict = (message = 'This idempotencyKey was used with other input.') =>
  new RunwireError('CONFLICT', message, { field: 'idempotencyKey' })

/** Takes a request's idempotency key. Gives the id of what an earlier request with that key made, if there was one. */
export async function claimKey(tx: Transaction, request: KeyedRequest): Promise<string | undefined> {
  const { userId, mutation, key, targetId, inputHash = null } = request
  if (!key) return undefined
  // Hashed, since a key may name an end user. The update changes nothing. It makes a repeat wait for the first request, and then read its row.
  const first = await tx.one(sql<{ targetId: string; inputHash: string | null }>`
    insert into request_keys (user_id, mutation, key, target_id, input_hash)
    values (${userId}, ${mutation}, ${sha256(key)}, ${targetId}, ${inputHash})
    on conflict (user_id, mutation, key) do update set key = excluded.key
    returning target_id, input_hash`)
  if (first.inputHash !== inputHash) throw keyConflict()
  return first.targetId === targetId ? undefined : first.targetId
}

/** What an earlier request with this key made, if there was one. It takes no key. */
export async function findKeyed(tx: Transaction, { userId, mutation, key, inputHash }: Omit<KeyedRequest, 'targetId'>) {
  if (!key) return undefined
  const first = await tx.first(sql<{ targetId: string; inputHash: string }>`
    select target_id, input_hash from request_keys where user_id = ${userId} and mutation = ${mutation} and key = ${sha256(key)}`)
  if (first && first.inputHash !== inputHash) throw keyConflict()
  return first?.targetId
}

/** For a mutation whose answer holds a secret: that cannot be shown twice, so a repeat is refused. */
export async function refuseRepeat(tx: Transaction, request: KeyedRequest): Promise<void> {
  const madeId = await claimKey(tx, request)
  if (madeId) throw keyConflict(`This request already made ${madeId}, and its secret is shown only once.`)
}

export async function forgetOldKeys(db: Database): Promise<void> {
  await db.upkeep.all(sql`delete from request_keys where created_at < now() - interval '1 day'`)
}
