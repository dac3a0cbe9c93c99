import { readImageHeader, storeImage } from '../../blobs/images.js'
import { describeImage, type ImageRef } from '../../models/images.js'
import type { LockedSession } from '../locked-session.js'

const mostImages = 20
/** One result's images together may be as large as this many of the largest. */
const mostFullImages = 4

/** Stores what it can of a result's images. The notes, for the result's text, account for all of them. */
export function keepImages(session: LockedSession, files: readonly Buffer[]): { images: ImageRef[]; notes: string[] } {
  const { value, setting } = session.core.limits.imageBytes
  const images: ImageRef[] = []
  let room = value * mostFullImages

  function keep(data: Buffer): string {
    if (data.length > value) return `[An image is left out: it is over ${value} bytes (${setting}).]`
    if (data.length > room) return `[An image is left out: one result holds ${value * mostFullImages} bytes of images.]`
    // What cannot be read counts too, which bounds the time spent reading.
    room -= data.length
    const header = readImageHeader(data)
    if (!header) return '[An image is left out: it is not a JPEG, PNG, GIF or WebP file.]'
    const image = storeImage(session.tx, session.id, data, header)
    images.push(image)
    return `[image ${images.length}: ${describeImage(image)}]`
  }

  const notes = files.slice(0, mostImages).map(keep)
  if (files.length > mostImages) notes.push(`[Images past the first ${mostImages} of ${files.length} are left out.]`)
  return { images, notes }
}
