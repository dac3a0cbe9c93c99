import { sql } from 'kysely'
import type { Transaction } from '../db/transaction.js'
import { newSigningSecret } from '../lib/outbound/signature.js'
import type { Vault } from '../lib/vault.js'
import type { Standing } from './actor.js'
import { audit } from './audit.js'

// Webhooks and HTTP tools keep their secrets in the same columns.

/** Reads either table. The secrets that sign now. */
export const sealedSigningSecrets = sql<string[]>`
  array_remove(array[sealed_secret, case when old_secret_ends_at > now() then sealed_old_secret end], null)`

/** The old secret signs beside the new one for a day. */
export function rotateSigningSecret(
  tx: Transaction,
  vault: Vault,
  standing: Standing,
  table: 'webhooks' | 'http_tools',
  id: string,
): string {
  const secret = newSigningSecret()
  tx.write(sql`
    update ${sql.table(table)} set sealed_secret = ${vault.seal(secret, id)},
      sealed_old_secret = sealed_secret, old_secret_ends_at = now() + interval '1 day'
    where id = ${id}`)
  audit(tx, standing, 'rotateSecret', id)
  return secret
}
