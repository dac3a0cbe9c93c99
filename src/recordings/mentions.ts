import type { Track } from './labels.js'

export interface Mention {
  track: Track
  from: number
  to: number
}

/** Chinese and Japanese put no space before a mention, so only the letters of an address rule one out. */
const notAfterName = String.raw`(?<![\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d_])`
const notBeforeDomain = String.raw`(?![\w@]|[a-z\d-]{0,63}\.[a-z]{2})`
const mention = String.raw`${notAfterName}@([FfTt])(\d{1,9})(?:[-–~]@?([FfTt]?)(\d{1,9}))?${notBeforeDomain}`
const urlOrMention = new RegExp(`https?://[!-~]+|${mention}`, 'gu')

/** In the order of the text. A range is given from its lower end. */
export function findMentions(text: string): Mention[] {
  const mentions: Mention[] = []
  if (!text.includes('@')) return mentions
  const add = (letter: string, ...ends: number[]) =>
    mentions.push({ track: letter.toUpperCase() as Track, from: Math.min(...ends), to: Math.max(...ends) })
  for (const [, letter, first, otherLetter, last = first] of text.matchAll(urlOrMention)) {
    if (!letter) continue
    if (otherLetter && otherLetter.toUpperCase() !== letter.toUpperCase()) {
      add(letter, Number(first))
      add(otherLetter, Number(last))
    } else {
      add(letter, Number(first), Number(last))
    }
  }
  return mentions
}
