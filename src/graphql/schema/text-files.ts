import type { TextFile } from '../../lib/file-path.js'
import { builder } from '../builder.js'

export const TextFileRef = builder.objectRef<TextFile>('TextFile').implement({
  description: 'A file of text.',
  fields: (t) => ({
    path: t.exposeString('path', { description: 'Relative to its folder, with forward slashes.' }),
    content: t.exposeString('content', { description: 'Its text.' }),
  }),
})

export const TextFileInput = builder.inputType('TextFileInput', {
  description: 'A file of text.',
  fields: (t) => ({
    path: t.string({ description: 'Relative, and inside its folder.', required: true }),
    content: t.string({ description: 'Its text.', required: true }),
  }),
})
