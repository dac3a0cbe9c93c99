import type { ResponseBlock } from '../../models/provider.js'
import { type FilePart, ofType, type Spoken } from './parts.js'
import type { Message, StoredBlock } from './tables.js'

export const textOf = (blocks: readonly (StoredBlock | ResponseBlock)[]) =>
  blocks.map((block) => (block.type === 'text' ? block.text : '')).join('')

export const userTextOf = ({ body }: Message<'USER'>) =>
  ofType(body.parts, 'text')
    .map(({ text }) => text)
    .join('\n')

/** What clients see of a message, in order. An imported one keeps even its empty texts. */
export function contentOf({
  kind,
  body,
}: Message<'USER' | 'ASSISTANT'>): (Spoken | FilePart | { type: 'thinking'; text: string })[] {
  const content =
    kind === 'USER'
      ? ofType(body.parts, 'text', 'frame', 'transcript', 'file').filter(({ origin }) => origin === 'user')
      : ofType(body.blocks, 'text', 'thinking', 'frame', 'transcript')
  return content.filter((part) => body.imported || !('text' in part) || part.text)
}
