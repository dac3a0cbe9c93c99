import type { JsonObject } from '../../lib/json.js'
import type { ImageRef } from '../../models/images.js'
import type { Passage } from '../../search/passage.js'

/** Who put a part into its message. Clients see a user's own parts, and the model sees all. */
export type Origin = 'user' | 'application' | 'retrieval' | 'memory' | 'tool' | 'runwire'

interface Attached {
  label: string
  /** Of the frame or the segment. An imported one has none. */
  id?: string
  /** It was named in `attachmentIds`, so it outlasts an edit of the text. */
  picked?: true
}

export type FramePart = Attached & { type: 'frame'; timestamp: number; image?: ImageRef }
export type TranscriptPart = Attached & { type: 'transcript'; start: number; end: number; text: string }
export type Attachment = FramePart | TranscriptPart

export interface FilePart {
  type: 'file'
  id: string
  name: string
  mediaType: string
  /** For an image or a PDF that a model may be given as it is. */
  image?: ImageRef
  /** The start of its text, and the length of the whole. */
  start: string
  chars: number
}

/** What a person wrote or attached. */
export type Spoken = { type: 'text'; text: string } | Attachment

export type Part = { origin: Origin } & (
  | Spoken
  | FilePart
  /** By id alone, so that one which is deleted is never given again. */
  | { type: 'memories'; ids: string[] }
  | { type: 'image'; image: ImageRef }
  | { type: 'pageContext'; text: string }
  | { type: 'outputSchema'; schema: JsonObject }
  /** With `areAll`, the text of its tool result says nothing else. */
  | { type: 'passages'; passages: Passage[]; areAll?: boolean }
  /** The side effects of messages that an edit removed. */
  | { type: 'pastEffects'; text: string }
)

export const fromUser = (spoken: readonly (Spoken | FilePart)[]) =>
  spoken.map((part): Part => ({ origin: 'user', ...part }))

export const ofType = <Item extends { type: string }, Type extends Item['type']>(
  items: readonly Item[] | undefined,
  ...types: Type[]
) => (items ?? []).filter((item): item is Extract<Item, { type: Type }> => types.includes(item.type as Type))

export const imagesOf = (parts: readonly Part[] | undefined) =>
  ofType(parts, 'frame', 'image', 'file').flatMap(({ image }) => image ?? [])
