import { sql } from 'kysely'
import { query } from '../db/query.js'
import type { Transaction } from '../db/transaction.js'
import { SetupError } from '../lib/errors.js'
import { newId, newTimelessId } from '../lib/ids.js'
import { fingerprint, sha256 } from '../lib/secrets.js'
import { accessChanged } from './changes.js'
import { revokeTokens } from './tokens.js'

export interface Installation {
  operatorTokenId: string
  operatorTokenHash: string
}

/** Locks the installation until the transaction ends. Undefined before the first start. */
export async function lockInstallation(tx: Transaction, secret: string): Promise<Installation | undefined> {
  tx.write(sql`lock table installation in exclusive mode`)
  const installation = await tx.first(
    query
      .selectFrom('installation')
      .innerJoin('tokens', 'tokens.id', 'operatorTokenId')
      .select(['secretFingerprint', 'operatorTokenId', 'tokens.hash as operatorTokenHash']),
  )
  if (installation && installation.secretFingerprint !== fingerprint(secret)) {
    throw new SetupError('RUNWIRE_SECRET is not the one that this database was set up with. Start with that one.')
  }
  return installation
}

/** Creates the operator, their token and the first workspace. Gives the token's id. */
export function install(tx: Transaction, secret: string, operatorToken: string): string {
  const [userId, workspaceId, tokenId] = [newTimelessId('user'), newId('workspace'), newId('token')]
  tx.write(query.insertInto('users').values({ id: userId, name: 'Operator', isOperator: true }))
  tx.write(query.insertInto('workspaces').values({ id: workspaceId, name: 'Default' }))
  tx.write(query.insertInto('members').values({ id: newId('member'), workspaceId, userId, role: 'OWNER' }))
  tx.write(query.insertInto('tokens').values({ id: tokenId, hash: sha256(operatorToken), name: 'Admin token', userId }))
  tx.write(
    query
      .insertInto('installation')
      .values({ secretFingerprint: fingerprint(secret), operatorTokenId: tokenId, firstWorkspaceId: workspaceId }),
  )
  return tokenId
}

/** This is how the admin token is revoked, so the end users' tokens that it made end too. */
export function replaceOperatorToken(tx: Transaction, { operatorTokenId }: Installation, operatorToken: string): void {
  tx.write(
    query
      .updateTable('tokens')
      .set({ hash: sha256(operatorToken) })
      .where('id', '=', operatorTokenId),
  )
  revokeTokens(tx, sql`parent_id = ${operatorTokenId}`)
  tx.signal(accessChanged, operatorTokenId)
}
