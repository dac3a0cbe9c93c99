import { createHash } from 'node:crypto'
import { pageEnd } from '../lib/text.js'

/** A piece of a document or a file, as a model is given it. */
export interface Passage {
  /** Null for an attached file. */
  key: string | null
  title: string
  heading: string | null
  text: string
  page?: number
  url?: string
  /** What a model cites it by. One that an earlier release stored has none. */
  ref?: string
}

export const citable = (passage: Passage): Passage => ({
  ...passage,
  ref: createHash('sha256')
    .update(JSON.stringify([passage.key, passage.title, passage.page, passage.text]))
    .digest('hex')
    .slice(0, 6),
})

/** A stretch of a text, as one passage for each page. `page` is that of its start, if the text has pages. */
export const byPage = (whole: Omit<Passage, 'heading'>): Passage[] =>
  (whole.page ? whole.text.split(pageEnd) : [whole.text]).flatMap((text, index) =>
    text.trim() ? citable({ ...whole, heading: null, text, page: whole.page && whole.page + index }) : [],
  )

export const withPageNumbers = (passages: readonly Passage[]) =>
  passages.map(({ page, text }) => (page ? `[Page ${page}]\n${text}` : text)).join('\n\n')
