import { Hono } from 'hono'
import { linkSecondsLeft } from '../blobs/links.js'
import { readFrameFile } from '../recordings/frame-links.js'
import type { SessionCore } from '../sessions/core.js'
import { answer, type NodeEnv, only } from './http.js'

/** An upload can be an image and a page at once, so no browser may take it for the page. */
export const inert = {
  'x-content-type-options': 'nosniff',
  'content-security-policy': "default-src 'none'; sandbox",
  'referrer-policy': 'no-referrer',
  'cross-origin-resource-policy': 'cross-origin',
}

/** The signature in the URL is the only credential, since an img tag sends no header. */
export const frameRoutes = (core: SessionCore) =>
  new Hono<NodeEnv>().all('/frames/:id{.*}', only('GET', 'HEAD'), async ({ req }) => {
    const id = req.param('id')
    const seconds = linkSecondsLeft(core.vault, 'frame', id, new URL(req.url).searchParams)
    if (seconds === 0) return answer(403, 'This link is not valid, or has expired.\n')
    const file = await readFrameFile(core, id)
    if (!file) return answer(404, 'Not found.\n')
    const headers = {
      ...inert,
      'content-type': file.mediaType,
      'content-length': String(file.bytes.length),
      'cache-control': `private, max-age=${seconds}, immutable`,
    }
    return new Response(file.bytes, { headers })
  })
