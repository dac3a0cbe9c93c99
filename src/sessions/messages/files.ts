import { sql } from 'kysely'
import type { Actor } from '../../access/actor.js'
import { anyOf, query } from '../../db/query.js'
import { markUsed, readFiles } from '../../documents/files.js'
import { unique } from '../../lib/collections.js'
import { found } from '../../lib/errors.js'
import type { LockedSession } from '../locked-session.js'
import { notOnLocal } from '../tasks/queue-task.js'
import type { FilePart } from './parts.js'

/** Of one message's files together. A tool reads the rest. */
const mostCharsKept = 100_000

/** Lets a session use files that the actor sees, and gives them as parts of a message. */
export async function attachFiles(
  session: LockedSession,
  actor: Actor,
  given: readonly string[] = [],
): Promise<FilePart[]> {
  const { tx, core, state } = session
  const ids = unique(given)
  if (ids.length === 0) return []
  if (state.agentRuntimeId) throw notOnLocal('fileIds')
  core.limits.messageFiles.check(ids.length, "The number of the message's files")
  const seen = (await readFiles(tx, actor, ids)).filter(({ workspaceId }) => workspaceId === state.workspaceId)
  const files = ids.map((id) =>
    found(
      seen.find((file) => file.id === id),
      'A file was',
    ),
  )
  await markUsed(tx, ids)
  const start = sql<string>`left(text, ${Math.floor(mostCharsKept / ids.length)})`
  const starts = await tx.all(
    query
      .selectFrom('files')
      .select(['id', start.as('text')])
      .where('id', '=', anyOf(ids)),
  )
  const parts = files.map(({ id, name, mediaType, image, chars }): FilePart => {
    const { text } = found(
      starts.find((file) => file.id === id),
      'A file was',
    )
    return { type: 'file', id, name, mediaType, image: image ?? undefined, chars, start: text }
  })
  const uses = query.insertInto('fileUses').values(ids.map((fileId) => ({ fileId, sessionId: session.id })))
  tx.write(uses.onConflict((conflict) => conflict.doNothing()))
  return parts
}
