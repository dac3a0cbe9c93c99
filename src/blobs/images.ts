import { GIF } from 'image-size/types/gif'
import { JPG } from 'image-size/types/jpg'
import { PNG } from 'image-size/types/png'
import { WEBP } from 'image-size/types/webp'
import type { Transaction } from '../db/transaction.js'
import { type ImageRef, imageTypes } from '../models/images.js'
import { storeBlob } from './blobs.js'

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

/** Any number of the owner's messages may then hold the reference. */
export const storeImage = (tx: Transaction, ownerId: string, data: Buffer, header: ImageHeader): ImageRef => ({
  id: storeBlob(tx, ownerId, header.mediaType, data),
  ...header,
  bytes: data.length,
})
