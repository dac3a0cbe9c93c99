import type { UserPart } from '../models/provider.js'
import { describeBlock } from '../recordings/labels.js'
import type { Attachment } from '../sessions/messages/parts.js'
import type { HiddenImages } from './images.js'
import { estimateTokens, fitTokens } from './tokens.js'

/** Each frame is a line and its image, and each segment a line. The lines share `tokens`. */
export function attachmentParts(blocks: readonly Attachment[], hidden: HiddenImages, tokens: number): UserPart[] {
  const parts: UserPart[] = []
  let [room, leftOut] = [tokens, 0]
  for (const block of blocks) {
    const image = block.type === 'frame' ? block.image : undefined
    const line = describeBlock(block)
    if (image && !hidden.has(image)) {
      parts.push({ type: 'text', text: line }, { type: 'image', image })
      continue
    }
    const why = image ? hidden.get(image) : 'its file did not come with this conversation'
    const text = fitTokens(block.type === 'frame' ? `${line} is not shown: ${why}.` : line, room)
    const last = parts.at(-1)
    room -= estimateTokens(text)
    if (!text) leftOut++
    else if (last?.type === 'text') last.text += `\n${text}`
    else parts.push({ type: 'text', text })
  }
  if (leftOut > 0) parts.push({ type: 'text', text: `[${leftOut} more attachments are left out to fit the context.]` })
  return parts
}
