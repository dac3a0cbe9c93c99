import { subtle } from 'node:crypto'
import { sql } from 'kysely'
import { z } from 'zod'
import type { Actor } from '../access/actor.js'
import { audit } from '../access/audit.js'
import { authorize } from '../access/rules.js'
import { storeBlob } from '../blobs/blobs.js'
import { readImageHeader } from '../blobs/images.js'
import type { Database } from '../db/database.js'
import type { Executor } from '../db/executor.js'
import { query, takeTurns } from '../db/query.js'
import { badInput } from '../lib/errors.js'
import { newId } from '../lib/ids.js'
import { filledText, parseInput } from '../lib/input.js'
import { charsOf } from '../lib/text.js'
import { fileColumns } from './files.js'
import { type ReaderCore, readApart } from './reader.js'
import type { StoredFile } from './tables.js'
import { unreadable } from './unreadable.js'

export interface FileCore extends ReaderCore {
  db: Database
}

/** So that a great many tiny files fill a quota too. */
const leastWeight = 20_000
/** No provider takes a longer one as it is. */
const mostPagesAsIs = 100
const aDayOn = sql<Date>`now() + interval '1 day'`

const fileName = z
  .string()
  .max(255)
  .transform((name) =>
    name
      .replace(/^.*[/\\]/s, '')
      .replace(/[\p{Cc}\p{Bidi_Control}]/gu, '')
      .trim(),
  )
  .pipe(filledText)

export function decodeBase64(data: string, field: string): Buffer {
  const base64 = data.replace(/^\s*data:[^,]{0,200},/i, '')
  // Buffer skips what it cannot read, and would store a damaged file.
  if (/[^\w+/=\s-]/.test(base64)) throw badInput(field, 'must be base64, or a data: URL in base64')
  return Buffer.from(base64, 'base64')
}

/** Comes before the bytes are read from the network. */
export async function beginUpload(
  { db }: FileCore,
  actor: Actor,
  given: { workspaceId?: string | null; name?: string },
) {
  const { name } = parseInput(z.object({ name: fileName }), given)
  const standing = await actor.enter(db, given.workspaceId)
  authorize(standing, 'converse')
  return { standing, name }
}

/** Reads a file, and stores it with its text. The same file from the same user is stored once. */
export async function storeFile(
  core: FileCore,
  { standing, name }: Awaited<ReturnType<typeof beginUpload>>,
  bytes: Buffer,
): Promise<StoredFile> {
  const { db, limits } = core
  const { userId: uploaderId, workspaceId } = standing
  limits.fileBytes.check(bytes.length, 'The size of the file in bytes')
  if (bytes.length === 0) throw unreadable('is empty')
  const hash = Buffer.from(await subtle.digest('SHA-256', bytes as Buffer<ArrayBuffer>)).toString('base64url')
  const same = await db.first(
    query
      .updateTable('files')
      .set({ expiresAt: sql`case when expires_at is not null then ${aDayOn} end` })
      .where((file) => file.and({ uploaderId, hash, workspaceId, name }))
      .returning(fileColumns),
  )
  if (same) return same

  async function checkQuota(on: Executor, weight: number) {
    const { held } = await on.one(sql<{ held: number }>`
      select coalesce(sum(weight), 0)::float8 as held from files
      where uploader_id = ${uploaderId} and not exists (select from knowledge_docs where file_id = files.id)`)
    limits.userFileBytes.check(held + weight, "The size of all of this user's files in bytes")
  }
  await checkQuota(db, bytes.length)
  const header = readImageHeader(bytes)
  const { mediaType, text, pages } = header
    ? { ...header, text: '', pages: undefined }
    : await readApart(core, uploaderId, { name, bytes })
  const weight = Math.max(leastWeight, bytes.length + text.length)
  return db.transaction(
    async (tx) => {
      tx.write(takeTurns(`files ${uploaderId}`))
      await checkQuota(tx, weight)
      const id = newId('file')
      const blobId = storeBlob(tx, id, mediaType, bytes)
      const chars = charsOf(text)
      const asIs =
        header ??
        (pages &&
          pages <= mostPagesAsIs && {
            mediaType: 'application/pdf' as const,
            width: 0,
            height: 0,
            pdf: { name, pages, chars },
          })
      const image = asIs ? { id: blobId, ...asIs, bytes: bytes.length } : null
      const row = {
        id,
        workspaceId,
        uploaderId,
        name,
        mediaType,
        bytes: bytes.length,
        hash,
        blobId,
        image,
        text,
        chars,
        weight,
      }
      audit(tx, standing, 'createFile', id, { bytes: bytes.length })
      return tx.one(
        query
          .insertInto('files')
          .values({ ...row, expiresAt: aDayOn })
          .returning(fileColumns),
      )
    },
    bytes.length > 2 ** 20 ? 'patient' : 'shared',
  )
}

export async function createFile(
  core: FileCore,
  actor: Actor,
  input: { workspaceId?: string | null; name: string; data: string },
) {
  return storeFile(core, await beginUpload(core, actor, input), decodeBase64(input.data, 'data'))
}
