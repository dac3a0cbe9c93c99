import { readImageHeader } from '../blobs/images.js'
import { nameFor } from '../documents/kinds.js'
import { readApart } from '../documents/reader.js'
import { RunwireError } from '../lib/errors.js'
import { byPage, withPageNumbers } from '../search/passage.js'
import type { ToolContext } from './tool.js'

/** Bytes that a tool gave in the place of text. */
export interface Wrapped {
  bytes: Buffer
  mediaType?: string
  name?: string
}

/** What a model can be given of them: an image, the text of a document, or why there is neither. */
export async function unwrap(
  { core, actor }: Pick<ToolContext, 'core' | 'actor'>,
  { bytes, mediaType = '', name }: Wrapped,
) {
  if (readImageHeader(bytes)) return { text: '', images: [bytes] }
  const charset = /charset="?([\w-]+)/i.exec(mediaType)?.[1]
  try {
    core.limits.fileBytes.check(bytes.length, 'The size of the file in bytes')
    const { text, pages } = await readApart(core, actor.userId, {
      name: mediaType || !name ? nameFor(mediaType) : name,
      bytes,
      charset,
    })
    return { text: pages ? withPageNumbers(byPage({ key: null, title: '', text, page: 1 })) : text, images: [] }
  } catch (error) {
    if (!(error instanceof RunwireError)) throw error
    return { text: `[A file was left out. ${error.message.replace('file:', 'It')}]`, images: [] }
  }
}
