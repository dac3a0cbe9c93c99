import { setImmediate } from 'node:timers/promises'
import { sql } from 'kysely'
import { z } from 'zod'
import type { Actor } from '../access/actor.js'
import { audit } from '../access/audit.js'
import { authorize } from '../access/rules.js'
import { readImageHeader, storeImage } from '../blobs/images.js'
import { query } from '../db/query.js'
import { decodeBase64 } from '../documents/upload.js'
import { chunks, unique } from '../lib/collections.js'
import { badInput } from '../lib/errors.js'
import { newId } from '../lib/ids.js'
import { filledText, parseInput, withoutNulls } from '../lib/input.js'
import type { Limits } from '../lib/limit.js'
import { termsOf } from '../search/terms.js'
import type { SessionCore } from '../sessions/core.js'
import type { LockedSession } from '../sessions/locked-session.js'
import { lockVisibleSession } from '../sessions/sessions.js'
import type { Cue } from './captions.js'
import { countTracks } from './reads.js'
import type { Frame, Segment } from './tables.js'

const longestSegment = 20_000
const rowsPerInsert = 1000

/** With its terms, joined by spaces. */
type IndexedSegment = Segment & { terms: string }

const time = z.number().min(0).max(1e10)
const framesInput = z.object({ frames: z.array(z.object({ data: z.string(), timestamp: time.nullish() })) })
const segmentInput = z
  .object({ start: time, end: time, text: filledText.max(longestSegment) })
  .refine(({ start, end }) => end >= start, { path: ['end'], error: 'cannot be before start' })
const transcriptInput = z.object({
  sessionId: z.string(),
  segments: z.array(segmentInput).optional(),
  captions: z.string().optional(),
})

export function decodeFrame({ imageBytes }: Limits, data: string, field: string) {
  const bytes = decodeBase64(data, field)
  imageBytes.check(bytes.length, `The size of ${field} in bytes`)
  const header = readImageHeader(bytes)
  if (!header) throw badInput(field, 'must be a JPEG, PNG, GIF or WebP file')
  return { bytes, header }
}

export async function storeFrames(
  { tx, id: sessionId, core, state }: LockedSession,
  files: readonly (ReturnType<typeof decodeFrame> & { timestamp: number })[],
): Promise<Frame[]> {
  if (files.length === 0) return []
  if (state.agentRuntimeId) throw badInput('frames', 'cannot be shown to an agent on a LOCAL runtime')
  const { F: before } = await countTracks(tx, sessionId)
  core.limits.sessionFrames.check(before + files.length, "The number of the session's frames")
  const rows = files.map(({ bytes, header, timestamp }, index) => ({
    id: newId('frame'),
    sessionId,
    number: before + index + 1,
    timestamp,
    image: storeImage(tx, sessionId, bytes, header),
  }))
  for (const some of chunks(rows, rowsPerInsert)) tx.write(query.insertInto('frames').values(some))
  return rows
}

export async function addFrames(core: SessionCore, actor: Actor, sessionId: string, input: unknown): Promise<Frame[]> {
  const { frames } = parseInput(framesInput, { frames: input })
  core.limits.framesPerCall.check(frames.length, 'The number of frames')
  const files = frames.map(({ data, timestamp }, index) => ({
    ...decodeFrame(core.limits, data, `frames[${index}].data`),
    timestamp: timestamp ?? 0,
  }))
  return core.db.transaction(async (tx) => {
    const [session, standing] = await lockVisibleSession(core, tx, actor, sessionId)
    authorize(standing, 'converse', session.state)
    const rows = await storeFrames(session, files)
    session.change({ updatedAt: session.now })
    audit(tx, standing, 'addFrames', sessionId, { count: rows.length })
    return rows
  })
}

async function cuesOf(
  { documentBytes }: Limits,
  { segments, captions }: z.output<typeof transcriptInput>,
): Promise<Cue[]> {
  if (segments && captions === undefined) {
    documentBytes.checkBytes(segments.map(({ text }) => text).join(''), 'segments')
    return segments
  }
  if (segments || captions === undefined) throw badInput('segments', 'give either it or captions')
  documentBytes.checkBytes(captions, 'captions')
  const { readCaptions } = await import('./captions.js')
  return readCaptions(captions, longestSegment)
}

/** A long transcript gives way to other requests while it is split. */
async function termsOfCues(cues: readonly Cue[]): Promise<string[]> {
  const terms: string[] = []
  for (const some of chunks(cues, 100)) {
    terms.push(...some.map(({ text }) => unique(termsOf(text, true)).join(' ')))
    await setImmediate()
  }
  return terms
}

function insertSegments(sessionId: string, rows: readonly IndexedSegment[]) {
  const column = (field: keyof IndexedSegment) => rows.map((row) => row[field])
  return sql`
    insert into transcript_segments (id, session_id, number, start, "end", text, terms)
    select id, ${sessionId}, number, start, "end", text, string_to_array(terms, ' ')
    from unnest(
      ${column('id')}::text[], ${column('number')}::int[], ${column('start')}::float8[], ${column('end')}::float8[],
      ${column('text')}::text[], ${column('terms')}::text[]
    ) as given(id, number, start, "end", text, terms)`
}

export async function addTranscript(core: SessionCore, actor: Actor, given: object): Promise<Segment[]> {
  const input = parseInput(transcriptInput, withoutNulls(given))
  const { sessionId } = input
  const cues = await cuesOf(core.limits, input)
  const checkCount = (count: number) => core.limits.sessionSegments.check(count, "The number of the session's segments")
  checkCount(cues.length)
  const terms = await termsOfCues(cues)
  return core.db.transaction(async (tx) => {
    const [session, standing] = await lockVisibleSession(core, tx, actor, sessionId)
    authorize(standing, 'converse', session.state)
    authorize(standing, 'actAsMember')
    const { T: before } = await countTracks(tx, sessionId)
    checkCount(before + cues.length)
    const rows = cues.map((cue, index) => ({
      ...cue,
      terms: terms[index] ?? '',
      id: newId('segment'),
      sessionId,
      number: before + index + 1,
    }))
    for (const some of chunks(rows, rowsPerInsert)) tx.write(insertSegments(sessionId, some))
    session.change({ updatedAt: session.now })
    audit(tx, standing, 'addTranscript', sessionId, { count: rows.length })
    return rows
  })
}
