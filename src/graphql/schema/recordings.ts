import { addFrames, addTranscript } from '../../recordings/add.js'
import { frameUrl } from '../../recordings/frame-links.js'
import { frameNumberOf, labelOf } from '../../recordings/labels.js'
import { findFrames, readFrames, readSegments, sessionFrames, sessionSegments } from '../../recordings/reads.js'
import type { Frame, Segment } from '../../recordings/tables.js'
import type { FramePart, TranscriptPart } from '../../sessions/messages/parts.js'
import { builder } from '../builder.js'
import type { Context } from '../context.js'
import { paged } from './connection.js'
import { nodeOf } from './node.js'
import { inputField } from './payloads.js'
import { SessionRef } from './refs.js'
import { inputOf, objectOf } from './types.js'

const about = {
  frameLabel: '`F0001`, counted within its session.',
  segmentLabel: '`T0001`, counted within its session.',
  timestamp: 'Seconds into the recording.',
  start: 'When it starts, in seconds into the recording.',
  end: 'When it ends, in seconds into the recording.',
  text: 'What is said.',
  sessionId: 'The session to add to.',
}

const FrameRef = nodeOf<Frame>('Frame', 'frame', readFrames, {
  description: "One image of a session's recording.",
  fields: (t) => ({
    label: t.string({ description: about.frameLabel, resolve: ({ number }) => labelOf('F', number) }),
    timestamp: t.exposeFloat('timestamp', { description: about.timestamp }),
    url: t.string({
      description: 'Signed, and good for a day, so that an img tag can load it.',
      resolve: ({ id }, _args, { core }) => frameUrl(core, id),
    }),
  }),
})

const SegmentRef = nodeOf<Segment>('TranscriptSegment', 'segment', readSegments, {
  description: "A stretch of speech in a session's recording.",
  fields: (t) => ({
    label: t.string({ description: about.segmentLabel, resolve: ({ number }) => labelOf('T', number) }),
    start: t.exposeFloat('start', { description: about.start }),
    end: t.exposeFloat('end', { description: about.end }),
    text: t.exposeString('text', { description: about.text }),
  }),
})

type PlacedImage = FramePart & { sessionId: string }

/** An imported block is matched by label and time, so that an unrelated upload is not taken for its frame. */
async function frameOf(context: Context, { id, label, timestamp, sessionId }: PlacedImage) {
  if (id) return context.find(readFrames, id)
  const frame = await context.batch(`frames ${sessionId}`, label, async (labels) => {
    const frames = await findFrames(context.core.db, sessionId, labels.map(frameNumberOf))
    const byNumber = new Map(frames.map((one) => [one.number, one]))
    return labels.map((one) => byNumber.get(frameNumberOf(one)))
  })
  return frame?.timestamp === timestamp ? frame : null
}

export const ImageBlockRef = objectOf<PlacedImage>('ImageBlock', 'A frame that is attached to a message.', (t) => ({
  label: t.exposeString('label', { description: about.frameLabel }),
  timestamp: t.exposeFloat('timestamp', { description: about.timestamp }),
  frame: t.field({
    description: 'In an imported thread, null until a frame with this label and timestamp is uploaded.',
    type: FrameRef,
    nullable: true,
    resolve: (block, _args, context) => frameOf(context, block),
  }),
}))

export const TranscriptBlockRef = objectOf<TranscriptPart>(
  'TranscriptBlock',
  'A segment of the transcript that is attached to a message.',
  (t) => ({
    label: t.exposeString('label', { description: about.segmentLabel }),
    start: t.exposeFloat('start', { description: about.start }),
    end: t.exposeFloat('end', { description: about.end }),
    text: t.exposeString('text', { description: about.text }),
  }),
)

builder.objectFields(SessionRef, (t) => ({
  frames: t.field(paged(FrameRef, sessionFrames, 'The frames of its recording, by label.')),
  transcript: t.field(paged(SegmentRef, sessionSegments, 'The segments of its transcript, by label.')),
}))

const FrameInput = inputOf('FrameInput', 'An image to add to a recording.', (t) => ({
  data: t.string({ description: 'JPEG, PNG, WebP or GIF, in base64 or as a `data:` URL.', required: true }),
  timestamp: t.float({ description: about.timestamp, defaultValue: 0 }),
}))

const AddFramesPayload = objectOf<Frame[]>('AddFramesPayload', 'The result of `addFrames`.', (t) => ({
  frames: t.field({ description: 'In the order given.', type: [FrameRef], resolve: (all) => all }),
}))

builder.mutationField('addFrames', (t) =>
  t.field({
    description: "Adds frames to a session's recording, all or none.",
    type: AddFramesPayload,
    args: {
      sessionId: t.arg.id({ description: about.sessionId, required: true }),
      frames: t.arg({ description: 'They are labelled in this order.', type: [FrameInput], required: true }),
    },
    resolve: (_root, { sessionId, frames }, { core, actor }) => addFrames(core, actor, sessionId, frames),
  }),
)

const SegmentInput = inputOf('TranscriptSegmentInput', 'A stretch of speech to add to a transcript.', (t) => ({
  start: t.float({ description: about.start, required: true }),
  end: t.float({ description: about.end, required: true }),
  text: t.string({ description: about.text, required: true }),
}))

const AddTranscriptInput = inputOf('AddTranscriptInput', 'Give either `segments` or `captions`.', (t) => ({
  sessionId: t.id({ description: about.sessionId, required: true }),
  segments: t.field({ description: 'They are labelled in this order.', type: [SegmentInput] }),
  captions: t.string({ description: 'The text of a WebVTT or SRT file.' }),
}))

const AddTranscriptPayload = objectOf<Segment[]>('AddTranscriptPayload', 'The result of `addTranscript`.', (t) => ({
  segments: t.field({ description: 'In the order given.', type: [SegmentRef], resolve: (all) => all }),
}))

inputField(
  'addTranscript',
  "Adds segments to a session's transcript, all or none. Not for end users.",
  { input: AddTranscriptInput, payload: AddTranscriptPayload },
  addTranscript,
)
