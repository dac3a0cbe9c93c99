import type { JsonObject } from '../../lib/json.js'
import type { ImageRef } from '../../models/images.js'
import type { Passage } from '../../search/passage.js'

/** Who put a part into its message. Clients see a user's own parts, and the model sees all. */
export type Origin = 'user' | 'application' | 'retrieval' | 'tool' | 'runwire'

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

/** What a person wrote or attached. */
export type Spoken = { type: 'text'; text: string } | Attachment

export type Part = { origin: Origin } & (
  | Spoken
  | { type: 'image'; image: ImageRef }
  | { type: 'pageContext'; text: string }
  | { type: 'outputSchema'; schema: JsonObject }
  | { type: 'passages'; passages: Passage[] }
  /** The side effects of messages that an edit removed. */
  | { type: 'pastEffects'; text: string }
)

export const fromUser = (spoken: readonly Spoken[]) => spoken.map((part): Part => ({ origin: 'user', ...part }))

export const ofType = <Item extends { type: string }, Type extends Item['type']>(
  items: readonly Item[] | undefined,
  ...types: Type[]
) => (items ?? []).filter((item): item is Extract<Item, { type: Type }> => types.includes(item.type as Type))

export const imagesOf = (parts: readonly Part[] | undefined) =>
  ofType(parts, 'frame', 'image').flatMap(({ image }) => image ?? [])
