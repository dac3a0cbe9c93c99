import { query } from '../db/query.js'
import type { Transaction } from '../db/transaction.js'
import { newId } from '../lib/ids.js'
import type { JsonObject } from '../lib/json.js'

/** Records an action in the transaction that takes it. `details` must hold no secret and no conversation text. */
export function audit(
  tx: Transaction,
  { workspaceId, userId }: { workspaceId: string; userId: string },
  action: string,
  targetId: string | null,
  details: JsonObject = {},
): void {
  const entry = { id: newId('auditEntry'), workspaceId, actorId: userId, action, targetId, details }
  tx.write(query.insertInto('auditEntries').values(entry))
}
