import type { JsonObject } from '../lib/json.js'
import type { ImageRef } from '../models/images.js'

interface Numbered {
  id: string
  sessionId: string
  number: number
}

export interface Frame extends Numbered {
  timestamp: number
  image: ImageRef
}

export interface Segment extends Numbered {
  start: number
  end: number
  text: string
}

interface Attached {
  label: string
  /** Of the frame or the segment. An imported block has none. */
  id?: string
  /** It was named in `attachmentIds`, so it outlasts an edit of the text. */
  picked?: true
}

export interface ImageBlock extends Attached {
  type: 'image'
  timestamp: number
  image?: ImageRef
}

export interface TranscriptBlock extends Attached, Pick<Segment, 'start' | 'end' | 'text'> {
  type: 'transcript'
}

export type Attachment = ImageBlock | TranscriptBlock

interface RecordingTables {
  frames: Frame
  transcriptSegments: Segment & { terms: string[] }
  importedThreads: { sessionId: string; head: JsonObject }
}

declare module '../db/query.js' {
  interface Tables extends RecordingTables {}
}
