import { readBlobs } from '../blobs/blobs.js'
import { signLink } from '../blobs/links.js'
import { query } from '../db/query.js'
import type { SessionCore } from '../sessions/core.js'

export const frameUrl = ({ vault, publicUrl }: SessionCore, id: string) =>
  `${publicUrl()}/frames/${id}?${signLink(vault, 'frame', id)}`

export async function readFrameFile({ db }: SessionCore, id: string) {
  const frame = await db.first(query.selectFrom('frames').select(['sessionId', 'image']).where('id', '=', id))
  if (!frame) return undefined
  const [file] = await readBlobs(db, frame.sessionId, [frame.image.id])
  return file && { mediaType: frame.image.mediaType, bytes: Buffer.from(file.base64, 'base64') }
}
