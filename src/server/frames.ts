import type { IncomingMessage, ServerResponse } from 'node:http'
import { readFrameFile, secondsLeft } from '../recordings/frame-links.js'
import type { SessionCore } from '../sessions/core.js'
import { answer } from './answer.js'

/** An upload can be an image and a page at once, so no browser may take it for the page. */
const imageOnly = {
  'x-content-type-options': 'nosniff',
  'content-security-policy': "default-src 'none'; sandbox",
  'referrer-policy': 'no-referrer',
  'cross-origin-resource-policy': 'cross-origin',
}

/** The signature in the URL is the only credential, since an img tag sends no header. */
export async function serveFrame(core: SessionCore, { url = '' }: IncomingMessage, response: ServerResponse) {
  const [id = '', search] = url.slice('/frames/'.length).split('?')
  const seconds = secondsLeft(core, id, new URLSearchParams(search))
  if (seconds === 0) return answer(response, 403, 'This link is not valid, or has expired.\n')
  const file = await readFrameFile(core, id)
  if (!file) return answer(response, 404, 'Not found.\n')
  response.writeHead(200, {
    ...imageOnly,
    'content-type': file.mediaType,
    'content-length': file.bytes.length,
    'cache-control': `private, max-age=${seconds}, immutable`,
  })
  response.end(file.bytes)
}
