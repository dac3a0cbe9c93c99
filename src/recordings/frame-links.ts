import { readImages } from '../blobs/images.js'
import { query } from '../db/query.js'
import type { SessionCore } from '../sessions/core.js'

const hour = 3600
const signed = (id: string, expires: string) => `frame ${expires} ${id}`

/** Good for at least a day. It changes only on the hour, so that browsers can cache the image. */
export function frameUrl({ vault, publicUrl }: SessionCore, id: string): string {
  const expires = String((Math.floor(Date.now() / 1000 / hour) + 25) * hour)
  return `${publicUrl()}/frames/${id}?expires=${expires}&signature=${vault.sign(signed(id, expires))}`
}

/** How long a link is still good for: 0 if it is not one of ours, or has expired. */
export function secondsLeft({ vault }: SessionCore, id: string, parameters: URLSearchParams): number {
  const expires = parameters.get('expires') ?? ''
  const ours = /^\d+$/.test(expires) && vault.verifies(signed(id, expires), parameters.get('signature') ?? '')
  return ours ? Math.max(0, Math.floor(Number(expires) - Date.now() / 1000)) : 0
}

export async function readFrameFile({ db }: SessionCore, id: string) {
  const frame = await db.first(query.selectFrom('frames').select(['sessionId', 'image']).where('id', '=', id))
  if (!frame) return undefined
  const [file] = await readImages(db, frame.sessionId, [frame.image.id])
  return file && { mediaType: frame.image.mediaType, bytes: Buffer.from(file.base64, 'base64') }
}
