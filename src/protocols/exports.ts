import { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response'
import { Hono } from 'hono'
import { openExport } from '../admin/export-end-user.js'
import { linkSecondsLeft } from '../blobs/links.js'
import type { ProtocolCore } from './core.js'
import { answer, type NodeEnv, only } from './http.js'

const download = {
  'content-type': 'application/json; charset=utf-8',
  'content-disposition': 'attachment; filename="export.json"',
  'cache-control': 'no-store',
  'x-content-type-options': 'nosniff',
}
const stalledMs = 60_000

/** The signature in the URL is the only credential, so that the link can be given to the user. */
export const exportRoutes = ({ db, vault, log }: ProtocolCore) =>
  new Hono<NodeEnv>().all('/exports/:id', only('GET'), async ({ req, env: { outgoing } }) => {
    const id = req.param('id')
    if (linkSecondsLeft(vault, 'export', id, new URL(req.url).searchParams) === 0)
      return answer(403, 'This link is not valid, or has expired.\n')
    const texts = await openExport(db, id)
    if (!texts) return answer(404, 'Not found.\n')
    outgoing.writeHead(200, download).setTimeout(stalledMs, () => outgoing.destroy())
    // A failure destroys the connection, so that half an export is never taken for the whole.
    await pipeline(Readable.from(texts, { highWaterMark: 1 }), outgoing).catch((err: unknown) =>
      log.warn({ err }, 'An export was cut short'),
    )
    return RESPONSE_ALREADY_SENT
  })
