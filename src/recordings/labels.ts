import type { Attachment, FramePart, TranscriptPart } from '../sessions/messages/parts.js'
import type { Frame, Segment } from './tables.js'

/** Frames, and segments of the transcript. */
export type Track = 'F' | 'T'

export const labelOf = (track: Track, number: number) => `${track}${String(number).padStart(4, '0')}`

export const frameNumberOf = (label: string) => Number(/^@?F(\d{1,9})$/i.exec(label)?.[1] ?? 0)

export const imageBlock = ({ id, number, timestamp, image }: Frame): FramePart => ({
  type: 'frame',
  id,
  label: labelOf('F', number),
  timestamp,
  image,
})

export const transcriptBlock = ({ id, number, start, end, text }: Segment): TranscriptPart => ({
  type: 'transcript',
  id,
  label: labelOf('T', number),
  start,
  end,
  text,
})

const seconds = (time: number) => `${Number(time.toFixed(3))}s`

/** A block as a model reads it. */
export const describeBlock = (block: Attachment) =>
  block.type === 'frame'
    ? `[Frame ${block.label} at ${seconds(block.timestamp)}]`
    : `[Transcript ${block.label}, ${seconds(block.start)} to ${seconds(block.end)}] ${block.text}`
