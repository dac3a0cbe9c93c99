import { badInput, hasCode } from '../lib/errors.js'
import { decodeFrame, storeFrames } from '../recordings/add.js'
import { imageBlock } from '../recordings/labels.js'
import type { LockedSession } from '../sessions/locked-session.js'
import type { PastMessage } from '../sessions/messages/import.js'
import type { Entry } from './match-history.js'

const ownFrame = /^https?:\/\/[^?]+\/frames\/(frm_\w+)\?/
const notKept = '[A file was attached here. It was not kept.]'

export const hasInlineFiles = ({ files = [] }: Entry) => files.some((file) => !ownFrame.test(file))

function decode({ core }: LockedSession, file: string) {
  if (/^(?!data:)[a-z][\w+.-]*:/i.test(file))
    throw badInput('file', 'must be sent inline, since Runwire fetches no URL')
  return { ...decodeFrame(core.limits, file, 'file'), timestamp: 0 }
}

/** Stores the images of a new message as frames, and gives their ids. Any other file is refused. */
export async function attachFiles(session: LockedSession, { files = [] }: Entry): Promise<string[]> {
  session.core.limits.attachments.check(files.length, "The number of the message's attachments")
  const held = files.map((file) => ownFrame.exec(file)?.[1])
  const fresh = files.flatMap((file, index) => (held[index] ? [] : decode(session, file)))
  const frames = await storeFrames(session, fresh)
  return held.flatMap((id) => id ?? frames.shift()?.id ?? [])
}

/** A client keeps a message that was refused in its history, so here a note stands for a file that cannot be kept. */
export async function withFrames(session: LockedSession, entries: readonly Entry[]): Promise<PastMessage[]> {
  const tryDecode = (file: string) => {
    try {
      return [decode(session, file)]
    } catch (error) {
      if (hasCode(error, 'BAD_USER_INPUT') || hasCode(error, 'LIMIT_EXCEEDED')) return []
      throw error
    }
  }
  const images = entries.map(({ role, files = [] }) => (role === 'assistant' ? [] : files.flatMap(tryDecode)))
  const frames = await storeFrames(session, images.flat())
  return entries.map(({ files = [], ...entry }, index) => {
    const attachments = frames.splice(0, images[index]?.length ?? 0).map(imageBlock)
    return { ...entry, attachments, text: attachments.length < files.length ? `${entry.text}\n${notKept}` : entry.text }
  })
}
