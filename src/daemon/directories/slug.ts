import { createHash } from 'node:crypto'

/** Safe in a file name and in a git ref. Where more than case and spaces is lost, a hash keeps texts apart. */
export function slug(text: string): string {
  const plain = text.toLowerCase().replaceAll(' ', '-')
  const words = plain.match(/[a-z\d_]+/g) ?? []
  const kept = words.join('-').slice(0, 40)
  if (kept && kept === plain) return kept
  return [kept, createHash('sha256').update(text).digest('hex').slice(0, 6)].filter(Boolean).join('-')
}
