import { unique } from '../lib/collections.js'
import { found } from '../lib/errors.js'
import type { LockedSession } from '../sessions/locked-session.js'
import type { Attachment } from '../sessions/messages/parts.js'
import { imageBlock, labelOf, type Track, transcriptBlock } from './labels.js'
import { findMentions, type Mention } from './mentions.js'
import { countTracks, findFrames, findSegments } from './reads.js'

const tooMany = "The number of the message's attachments"

/** What the mentions name, by label, each once. Numbers have no gaps, so a count tells which exist. */
async function expand({ tx, id, core }: LockedSession, mentions: readonly Mention[]) {
  const named = new Map<string, { track: Track; number: number }>()
  if (mentions.length === 0) return named
  const counts = await countTracks(tx, id)
  const seen = new Set<string>()
  for (const { track, from, to } of mentions) {
    const [first, last] = [Math.max(from, 1), Math.min(to, counts[track])]
    const range = `${track}${first}-${last}`
    if (seen.has(range)) continue
    seen.add(range)
    for (let number = first; number <= last; number++) {
      named.set(labelOf(track, number), { track, number })
      core.limits.attachments.check(named.size, tooMany)
    }
  }
  return named
}

/** The blocks of a message: what it picks by id, then what its text mentions. With neither, nothing is read. */
export async function resolveAttachments(session: LockedSession, text: string, given: string[]): Promise<Attachment[]> {
  const { tx, id: sessionId, core } = session
  const ids = unique(given)
  core.limits.attachments.check(ids.length, tooMany)
  const named = await expand(session, findMentions(text))
  if (ids.length + named.size === 0) return []

  const numbersOn = (wanted: Track) =>
    [...named.values()].flatMap(({ track, number }) => (track === wanted ? number : []))
  const [frames, segments] = await Promise.all([
    findFrames(tx, sessionId, numbersOn('F'), ids),
    findSegments(tx, sessionId, numbersOn('T'), ids),
  ])
  const blocks = [...frames.map(imageBlock), ...segments.map(transcriptBlock)]
  core.limits.attachments.check(blocks.length, tooMany)
  core.limits.messageBytes.checkBytes(segments.map((segment) => segment.text).join(''), 'the attached segments')

  const byId = new Map(blocks.map((block) => [block.id, block]))
  const byLabel = new Map(blocks.map((block) => [block.label, block]))
  const picked = ids.map((id) => ({ ...found(byId.get(id), 'An attachment was'), picked: true as const }))
  for (const { label } of picked) named.delete(label)
  return [...picked, ...[...named.keys()].flatMap((label) => byLabel.get(label) ?? [])]
}
