import { type Block, fromThreadBlock, type ThreadBlock } from '../../recordings/thread/document.js'
import type { Message } from './tables.js'

/** The blocks of a message as clients see them. Those of an imported one keep their order. */
export function contentOf(message: Message<'USER' | 'ASSISTANT'>): (Block | { type: 'thinking'; text: string })[] {
  const { imported, attachments = [] } = message.body
  if (imported) return (imported.content as ThreadBlock[]).map(fromThreadBlock)
  if (message.kind === 'ASSISTANT')
    return message.body.blocks.flatMap((block) => ('text' in block && block.text ? [block] : []))
  const { text } = message.body
  return text ? [{ type: 'text', text }, ...attachments] : attachments
}
