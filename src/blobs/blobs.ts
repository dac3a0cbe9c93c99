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

/** Of those that a session owns, borrows, or has through its files. */
export const readBlobs = (db: Executor, ownerId: string, ids: readonly string[]) =>
  db.all(
    query
      .selectFrom('blobs')
      .select(['id', sql<string>`replace(encode(bytes, 'base64'), chr(10), '')`.as('base64')])
      .where(
        sql<boolean>`(owner_id = ${ownerId} or owner_id in (select file_id from file_uses where session_id = ${ownerId})
          or id in (select blob_id from blob_loans where borrower_id = ${ownerId}))`,
      )
      .where('id', '=', anyOf(ids)),
  )

const heldBy = (holderId: string) => sql`
  select id from blobs where owner_id = ${holderId} union all select blob_id from blob_loans where borrower_id = ${holderId}`

/** Lets the borrower read all that the lender can. The lender must stay until the commit. */
export const lendBlobs = (tx: Transaction, lenderId: string, borrowerId: string) =>
  tx.write(
    sql`insert into blob_loans (borrower_id, blob_id) select ${borrowerId}, id from (${heldBy(lenderId)}) as held on conflict do nothing`,
  )

/** What another still borrows passes to that one. */
export function eraseBlobs(tx: Transaction, ownerId: string): void {
  // A statement of its own, so that the next ones see what a lender or a borrower that is going too has done.
  tx.write(sql`select from blobs where id = any(array(${heldBy(ownerId)})) order by id for no key update`)
  tx.write(sql`delete from blob_loans where borrower_id = ${ownerId}`)
  tx.write(sql`
    update blobs set owner_id = (select min(borrower_id) from blob_loans where blob_id = blobs.id)
    where owner_id = ${ownerId} and exists (select from blob_loans where blob_id = blobs.id)`)
  tx.write(query.deleteFrom('blobs').where('ownerId', '=', ownerId))
}
