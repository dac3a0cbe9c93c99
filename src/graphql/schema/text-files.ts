import type { TextFile } from '../../lib/file-path.js'
import { inputOf, objectOf } from './types.js'

export const TextFileRef = objectOf<TextFile>('TextFile', 'A file of text.', (t) => ({
  path: t.exposeString('path', { description: 'Relative to its folder, with forward slashes.' }),
  content: t.exposeString('content', { description: 'Its text.' }),
}))

export const TextFileInput = inputOf('TextFileInput', 'A file of text.', (t) => ({
  path: t.string({ description: 'Relative, and inside its folder.', required: true }),
  content: t.string({ description: 'Its text.', required: true }),
}))
