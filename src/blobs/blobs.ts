import { sql } from 'kysely'
import type { Executor } from '../db/executor.js'
import { anyOf, query } from '../db/query.js'
import type { Transaction } from '../db/transaction.js'
import { newId } from '../lib/ids.js'

declare module '../db/query.js' {
  interface Tables {
    blobs: { id: string; ownerId: string; mediaType: string; bytes: Uint8Array }
  }
}

/** Stores bytes that never change, until their owner, such as a session, is erased. Gives their id. */
export function storeBlob(tx: Transaction, ownerId: string, mediaType: string, bytes: Buffer): string {
  const id = newId('blob')
  tx.write(query.insertInto('blobs').values({ id, ownerId, mediaType, bytes }))
  return id
}

/** Of those that a session owns, or has through its files. */
export const readBlobs = (db: Executor, ownerId: string, ids: readonly string[]) =>
  db.all(
    query
      .selectFrom('blobs')
      .select(['id', sql<string>`replace(encode(bytes, 'base64'), chr(10), '')`.as('base64')])
      .where(
        sql<boolean>`(owner_id = ${ownerId} or owner_id in (select file_id from file_uses where session_id = ${ownerId}))`,
      )
      .where('id', '=', anyOf(ids)),
  )

export const eraseBlobs = (tx: Transaction, ownerId: string) =>
  tx.write(query.deleteFrom('blobs').where('ownerId', '=', ownerId))
