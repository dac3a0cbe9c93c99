import { type RawBuilder, sql } from 'kysely'
import type { Actor } from '../access/actor.js'
import { audienceColumns } from '../access/audience.js'
import { isMember, seesSession } from '../access/rules.js'
import { signLink } from '../blobs/links.js'
import type { Executor } from '../db/executor.js'
import { anyOf, query } from '../db/query.js'
import type { Transaction } from '../db/transaction.js'
import type { Vault } from '../lib/vault.js'
import type { StoredFile } from './tables.js'

export const fileColumns = ['id', 'workspaceId', 'name', 'mediaType', 'bytes', 'image', 'chars', 'hash'] as const

const isDocument = sql<boolean>`exists (select from knowledge_docs where file_id = files.id)`
const sliceBytes = 2 ** 20

/** A file is its uploader's until a message or a document uses it, and is then as visible as that. */
export async function readFiles(db: Executor, actor: Actor, ids: readonly string[]): Promise<StoredFile[]> {
  const [files, sessions] = await Promise.all([
    db.all(
      query
        .selectFrom('files')
        .select([...fileColumns, 'uploaderId', 'expiresAt', isDocument.as('isDocument')])
        .where('id', '=', anyOf(ids)),
    ),
    db.all(
      query
        .selectFrom('fileUses')
        .innerJoin('sessions', 'sessions.id', 'sessionId')
        .innerJoin('agents', 'agents.id', 'sessions.agentId')
        .select(['fileId', 'sessions.workspaceId', 'agentId', ...audienceColumns])
        .where('fileId', '=', anyOf(ids)),
    ),
  ])
  const inSight = new Set((await actor.filter(db, sessions, seesSession)).map(({ fileId }) => fileId))
  return actor.filter(
    db,
    files,
    (standing, file) =>
      file.uploaderId === actor.userId || inSight.has(file.id) || (file.isDocument && isMember(standing)),
  )
}

export const fileUrl = (core: { vault: Vault; publicUrl(): string }, id: string) =>
  `${core.publicUrl()}/files/${id}?${signLink(core.vault, 'file', id)}`

/** Keeps them past their first day. It waits for a deletion that is under way, and gives those that are left. */
export const markUsed = (tx: Transaction, ids: readonly string[]) =>
  tx.all(query.updateTable('files').set({ expiresAt: null }).where('id', '=', anyOf(ids)).returning('id'))

/** The condition reads `files`. */
export const deleteFiles = (condition: RawBuilder<unknown>) => sql`
  with gone as (delete from files where ${condition} returning id) delete from blobs where owner_id in (select id from gone)`

/** Of these, deletes the files that no message and no document uses any longer. */
export function releaseFiles(tx: Transaction, ids: readonly string[]): void {
  if (ids.length === 0) return
  // A statement of its own, so that the next one sees the uses of whoever it waited for.
  tx.write(sql`select from files where id = any(${ids}) order by id for no key update`)
  const isUnused = sql`not ${isDocument} and not exists (select from file_uses where file_id = files.id)`
  tx.write(deleteFiles(sql`id = any(${ids}) and ${isUnused}`))
}

export async function releaseFilesOf(tx: Transaction, sessionId: string): Promise<void> {
  const used = await tx.all(query.deleteFrom('fileUses').where('sessionId', '=', sessionId).returning('fileId'))
  releaseFiles(
    tx,
    used.map(({ fileId }) => fileId),
  )
}

export const deleteUnusedFiles = (db: Executor) =>
  db.all(deleteFiles(sql`id in (select id from files where expires_at < now() limit 1000) and expires_at < now()`))

/** For whoever holds its signed link. The bytes come a slice at a time. */
export async function openFile(db: Executor, id: string) {
  const file = await db.first(
    query
      .selectFrom('files')
      .select([...fileColumns, 'blobId'])
      .where('id', '=', id),
  )
  async function* slices(blobId: string, bytes: number) {
    for (let at = 0; at < bytes; at += sliceBytes) {
      const slice = sql<{
        bytes: Uint8Array
      }>`select substr(bytes, ${at + 1}, ${sliceBytes}) as bytes from blobs where id = ${blobId}`
      yield (await db.one(slice)).bytes
    }
  }
  return file && { ...file, slices: slices(file.blobId, file.bytes) }
}
