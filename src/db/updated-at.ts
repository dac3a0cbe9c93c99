import { sql } from 'kysely'
import { RunwireError } from '../lib/errors.js'
import { databaseNow } from './query.js'

/** No two states of a row have the same `updatedAt`, so a client can name the one that it saw. */
export const laterUpdatedAt = sql<Date>`greatest(${databaseNow}, updated_at + interval '1 millisecond')`

export function checkUnchanged(row: { updatedAt: Date }, seenAt: Date | null | undefined, what: string): void {
  if (seenAt && Number(seenAt) !== Number(row.updatedAt))
    throw new RunwireError('CONFLICT', `The ${what} has changed since you read it.`, { field: 'ifUpdatedAt' })
}
