import { byCreation, type Listing } from '../db/paging.js'
import { query } from '../db/query.js'
import type { Transaction } from '../db/transaction.js'
import { newId } from '../lib/ids.js'
import type { JsonObject } from '../lib/json.js'
import type { Standing } from './actor.js'
import { readerOf } from './reader.js'
import { isAdmin, requireAdmin } from './rules.js'
import type { AuditEntry } from './tables.js'

/** Records an action in the transaction that takes it. `details` must hold no secret and no conversation text. */
export function audit(
  tx: Transaction,
  { workspaceId, userId }: { workspaceId: string; userId: string },
  action: string,
  targetId: string | null,
  details: JsonObject = {},
): void {
  const entry = { id: newId('auditEntry'), workspaceId, userId, action, targetId, details }
  tx.insert('auditEntries', entry)
}

const entries = query.selectFrom('auditEntries').selectAll()

export const readAuditEntries = readerOf(isAdmin, (id) => entries.where('id', '=', id))

export function workspaceAuditLog(standing: Standing): Listing<AuditEntry> {
  requireAdmin(standing)
  return { order: byCreation('audit', 'desc'), rows: (workspaceId) => entries.where('workspaceId', '=', workspaceId) }
}
