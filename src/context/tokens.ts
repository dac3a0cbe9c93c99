import { endsInHalfPair } from '../lib/text.js'
import type { ImageRef } from '../models/images.js'

/** A little high for English, and about right for code, JSON and other scripts. It needs no tokenizer. */
export const estimateTokens = (text: string) =>
  Math.ceil(text.length / 3.5 + (Buffer.byteLength(text) - text.length) * 0.4)

/** For the picture of a PDF's page, which a model gets beside its text. */
const tokensPerPage = 1600

/** As Claude counts: a token for each square of 28 pixels, up to the size at which it scales an image down. */
export const estimateImageTokens = ({ width, height, pdf }: ImageRef) =>
  pdf
    ? pdf.pages * tokensPerPage + Math.ceil(pdf.chars / 3)
    : Math.min(Math.ceil(width / 28) * Math.ceil(height / 28), 4784)

const cutMark = '\n[The rest is cut to fit the context.]'

/** The longest start of the text that fits, near enough. */
export function startWithin(text: string, tokens: number): string {
  let kept = text
  for (let estimate = estimateTokens(kept); estimate > tokens; estimate = estimateTokens(kept)) {
    const cut = kept.slice(0, Math.floor((kept.length * tokens) / estimate))
    kept = endsInHalfPair(cut) ? cut.slice(0, -1) : cut
  }
  return kept
}

/** The text, or as much of its start as fits, marked as cut. Empty if not even the mark fits. */
export function fitTokens(text: string, tokens: number): string {
  if (estimateTokens(text) <= tokens) return text
  const room = tokens - estimateTokens(cutMark)
  return room > 0 ? startWithin(text, room) + cutMark : ''
}
