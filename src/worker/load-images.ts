import { readImages } from '../blobs/images.js'
import { unique } from '../lib/collections.js'
import type { ImageRef } from '../models/images.js'
import { ProviderError } from '../models/provider.js'
import type { Work } from './core.js'

/** The base64 of these images, by id. The run keeps them for its next call, and lets go of all others. */
export async function loadImages(work: Work, images: readonly ImageRef[]): Promise<ReadonlyMap<string, string>> {
  const { core, run, assignment } = work
  const ids = unique(images.map(({ id }) => id))
  const loaded = new Map([...(work.imageData ?? [])].filter(([id]) => ids.includes(id)))
  const missing = ids.filter((id) => !loaded.has(id))
  if (missing.length > 0) {
    const rows = await run.patiently(() => readImages(core.db, assignment.task.sessionId, missing))
    for (const { id, base64 } of rows) loaded.set(id, base64)
  }
  work.imageData = loaded
  if (loaded.size < ids.length) throw new ProviderError('An image is no longer stored.', 'dropImages')
  return loaded
}
