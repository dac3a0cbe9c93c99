import { statfsSync } from 'node:fs'
import { RunwireError } from '../lib/errors.js'

/** Postgres stops for good if it cannot write its log, which grows 16 MB at a time. A large upload takes 50 MB. */
const leastFreeBytes = 128 * 2 ** 20
const recheckMs = 250

class DiskFull extends RunwireError {}

export const isDiskFull = (error: unknown) => error instanceof DiskFull
export const diskFull = (cause?: unknown) =>
  new DiskFull('UNAVAILABLE', "The database's disk is full, so nothing can be stored. Free some space.", {}, { cause })

/** Gives the check of whether the disk of this folder is too full to write to. */
export function watchDisk(folder: string): () => boolean {
  let [isFull, checkedAt] = [false, Number.NEGATIVE_INFINITY]
  return () => {
    if (performance.now() - checkedAt < recheckMs) return isFull
    const { bavail, bsize } = statfsSync(folder)
    ;[isFull, checkedAt] = [bavail * bsize < leastFreeBytes, performance.now()]
    return isFull
  }
}
