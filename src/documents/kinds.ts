export const mediaTypes = {
  pdf: 'application/pdf',
  docx: 'application/vnd.openxmlformats-officedocument.wordprocessingml.document',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  html: 'text/html',
  csv: 'text/csv',
  markdown: 'text/markdown',
  text: 'text/plain',
} as const

const extensions = new Map<string, string>([
  ...Object.entries(mediaTypes).map(([kind, type]) => [type, kind] as const),
  ['text/markdown', 'md'],
  ['text/plain', 'txt'],
])

/** For bytes that come with a media type and no name. */
export const nameFor = (mediaType = '') =>
  `file.${extensions.get(mediaType.split(';')[0]?.trim().toLowerCase() ?? '') ?? 'txt'}`
