import { Readable } from 'node:stream'
import { Hono } from 'hono'
import { acceptCaller } from '../access/caller.js'
import { linkSecondsLeft } from '../blobs/links.js'
import { sharedAs } from '../db/views.js'
import { fileUrl, openFile } from '../documents/files.js'
import { beginUpload, storeFile } from '../documents/upload.js'
import { badInput } from '../lib/errors.js'
import { cleanDeep } from '../lib/json.js'
import { reachSession } from '../sessions/session-reads.js'
import type { ProtocolCore } from './core.js'
import { cors } from './cors.js'
import { inert } from './frames.js'
import { answer, answerJson, type NodeEnv, only, refuseInJson } from './http.js'
import { readBytes } from './request-body.js'

const encodeName = (name: string) =>
  encodeURIComponent(name).replace(/['()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`)

/** Takes a file's bytes as they are, and serves them under a signed link, so that no browser runs them. */
export const fileRoutes = (core: ProtocolCore) =>
  new Hono<NodeEnv>()
    .all('/files', cors(core.origins, 'POST'), only('POST'), async ({ req, env }) => {
      const { actor } = await acceptCaller(core, req.header('authorization'))
      if (req.header('content-type')?.startsWith('multipart/'))
        throw badInput('body', "must be the file's bytes, and not a form")
      const { sessionId, ...given } = cleanDeep(req.query())
      const workspaceId = sessionId ? (await reachSession(core.db, actor, sessionId)).workspaceId : given.workspaceId
      const own = { ...core, db: sharedAs(core.db, actor.party) }
      const upload = await beginUpload(own, actor, { ...given, workspaceId })
      const { id, name, mediaType, bytes } = await storeFile(
        own,
        upload,
        await readBytes(env.incoming, core.limits.fileBytes),
      )
      return answerJson(200, { id, name, mediaType, bytes, url: fileUrl(core, id) })
    })
    .all('/files/:id{\\w+}', only('GET', 'HEAD'), async ({ req }) => {
      const id = req.param('id')
      const seconds = linkSecondsLeft(core.vault, 'file', id, new URL(req.url).searchParams)
      if (seconds === 0) return answer(403, 'This link is not valid, or has expired.\n')
      const file = await openFile(core.db, id)
      if (!file) return answer(404, 'Not found.\n')
      const headers = {
        ...inert,
        'content-type': file.mediaType === 'text/html' ? 'text/plain' : file.mediaType,
        'content-disposition': `${file.mediaType.startsWith('image/') ? 'inline' : 'attachment'}; filename*=UTF-8''${encodeName(file.name)}`,
        'content-length': String(file.bytes),
        'cache-control': `private, max-age=${seconds}, immutable`,
      }
      return new Response(Readable.toWeb(Readable.from(file.slices, { objectMode: false })) as ReadableStream, {
        headers,
      })
    })
    .onError(refuseInJson)
