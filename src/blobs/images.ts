import { GIF } from 'image-size/types/gif'
import { JPG } from 'image-size/types/jpg'
import { PNG } from 'image-size/types/png'
import { WEBP } from 'image-size/types/webp'
import { sql } from 'kysely'
import type { Executor } from '../db/executor.js'
import { anyOf, query } from '../db/query.js'
import { newId } from '../lib/ids.js'
import { type ImageRef, imageTypes } from '../models/images.js'
import type { LockedSession } from '../sessions/locked-session.js'

type ImageHeader = Pick<ImageRef, 'mediaType' | 'width' | 'height'>

/** The library's readers of other formats are never loaded. */
const readers = { 'image/jpeg': JPG, 'image/png': PNG, 'image/gif': GIF, 'image/webp': WEBP }
/** The JPEG reader walks a damaged file byte by byte, and blocks the process while it does. */
const headerBytes = 512 * 1024
/** The most that JPEG and GIF can state. A PNG can claim more than the table holds. */
const longestSide = 65_535

/** Undefined unless the bytes start as a JPEG, PNG, GIF or WebP file does. The pixels are not decoded. */
export function readImageHeader(data: Buffer): ImageHeader | undefined {
  // A copy, since the readers would read past the end of a short Buffer, into the memory that it shares.
  const start = new Uint8Array(data.subarray(0, headerBytes))
  try {
    const mediaType = imageTypes.find((type) => readers[type].validate(start))
    if (!mediaType) return undefined
    const { width, height } = readers[mediaType].calculate(start)
    return [width, height].every((side) => side >= 1 && side <= longestSide) ? { mediaType, width, height } : undefined
  } catch {
    return undefined
  }
}

/** Any number of the session's messages may then hold the reference. */
export function storeImage(session: LockedSession, data: Buffer, header: ImageHeader): ImageRef {
  const id = newId('image')
  session.tx.write(query.insertInto('images').values({ id, sessionId: session.id, ...header, bytes: data }))
  return { id, ...header, bytes: data.length }
}

export const readImages = (db: Executor, sessionId: string, ids: readonly string[]) =>
  db.all(
    query
      .selectFrom('images')
      .select(['id', sql<string>`replace(encode(bytes, 'base64'), chr(10), '')`.as('base64')])
      .where('sessionId', '=', sessionId)
      .where('id', '=', anyOf(ids)),
  )
