import type { Actor } from '../access/actor.js'
import { readImageHeader } from '../blobs/images.js'
import { readFiles } from '../documents/files.js'
import { nameFor } from '../documents/kinds.js'
import { beginUpload, decodeBase64, type FileCore, storeFile } from '../documents/upload.js'
import { badInput, hasCode } from '../lib/errors.js'
import { decodeFrame, storeFrames } from '../recordings/add.js'
import { imageBlock } from '../recordings/labels.js'
import type { LockedSession } from '../sessions/locked-session.js'
import { attachFiles } from '../sessions/messages/files.js'
import type { PastMessage } from '../sessions/messages/import.js'
import type { Entry, SentFile } from './match-history.js'

// A client's images become frames of the session, and its other files are uploads.

const notKept = '[A file was attached here. It was not kept.]'

/** Of the frame or the file whose own link this is. */
const idIn = ({ id, data }: SentFile) =>
  id ?? /^https?:\/\/[^?]+\/(?:frames|files)\/((?:frm|fil)_\w+)\?/.exec(data)?.[1]
const isUrl = ({ data }: SentFile) => /^(?!data:)[a-z][\w+.-]*:/i.test(data)
const isRefusal = (error: unknown) => hasCode(error, 'BAD_USER_INPUT') || hasCode(error, 'LIMIT_EXCEEDED')

export const fileIdsOf = ({ files = [] }: Entry) =>
  files.flatMap((file) => idIn(file) ?? []).filter((id) => id.startsWith('fil_'))

export const hasInlineFiles = ({ files = [] }: Entry) => files.some((file) => !idIn(file))

/** Reads and stores an entry's documents, which takes too long to do under a lock. `lenient` passes over one that is refused. */
export async function uploadDocuments(
  core: FileCore,
  actor: Actor,
  workspaceId: string,
  { files = [] }: Entry,
  lenient: boolean,
) {
  for (const file of files.filter((one) => !idIn(one) && !isUrl(one))) {
    try {
      const bytes = decodeBase64(file.data, 'file')
      if (readImageHeader(bytes)) continue
      const name = file.name || nameFor(file.mediaType ?? /^data:([^;,]*)/.exec(file.data)?.[1])
      file.id = (await storeFile(core, await beginUpload(core, actor, { workspaceId, name }), bytes)).id
    } catch (error) {
      if (!lenient || !isRefusal(error)) throw error
    }
  }
}

function decode({ core }: LockedSession, file: SentFile) {
  if (isUrl(file)) throw badInput('file', 'must be sent inline, since Runwire fetches no URL')
  return { ...decodeFrame(core.limits, file.data, 'file'), timestamp: 0 }
}

/** Stores the images of a new message as frames, and gives their ids. */
export async function attachImages(session: LockedSession, { files = [] }: Entry): Promise<string[]> {
  session.core.limits.attachments.check(files.length, "The number of the message's attachments")
  const frames = await storeFrames(
    session,
    files.flatMap((file) => (idIn(file) ? [] : decode(session, file))),
  )
  return files.flatMap((file) => idIn(file) ?? frames.shift()?.id ?? []).filter((id) => id.startsWith('frm_'))
}

/** A client keeps a message that was refused in its history, so here a note stands for a file that cannot be kept. */
export async function withAttachments(
  session: LockedSession,
  actor: Actor,
  entries: readonly Entry[],
): Promise<PastMessage[]> {
  const tryDecode = (file: SentFile) => {
    try {
      return [decode(session, file)]
    } catch (error) {
      if (isRefusal(error)) return []
      throw error
    }
  }
  const images = entries.map(({ role, files = [] }) =>
    role === 'assistant' ? [] : files.filter((file) => !idIn(file)).flatMap(tryDecode),
  )
  const frames = await storeFrames(session, images.flat())
  const messages: PastMessage[] = []
  for (const [index, entry] of entries.entries()) {
    const ids = entry.role === 'assistant' ? [] : fileIdsOf(entry)
    const seen = ids.length > 0 ? await readFiles(session.tx, actor, ids) : []
    const documents = await attachFiles(
      session,
      actor,
      seen.map(({ id }) => id),
    )
    const attachments = [...frames.splice(0, images[index]?.length ?? 0).map(imageBlock), ...documents]
    const lostSome = attachments.length < (entry.files?.length ?? 0)
    messages.push({ ...entry, attachments, text: lostSome ? `${entry.text}\n${notKept}` : entry.text })
  }
  return messages
}
