import { sql } from 'kysely'
import { z } from 'zod'
import type { Limits } from '../lib/limit.js'
import { byPage, type Passage, withPageNumbers } from '../search/passage.js'
import type { ToolOutput } from './tool.js'

// Reading a long text a stretch at a time, for documents and attached files alike.

// A change to a tool's wording costs every stored session its signed thinking.
export const offsetInput = z
  .int()
  .min(0)
  .max(1_000_000_000)
  .optional()
  .describe('The character to read on from, in a long document.')

export const stretchLength = ({ toolOutputChars }: Limits) => Math.min(30_000, Math.ceil(toolOutputChars.value * 0.9))

/** Selects `text` and `page` of a stretch of this column. */
export const stretchOf = (column: string, hasPages: unknown, offset: number, length: number) => sql`
  substr(${sql.ref(column)}, ${offset + 1}, ${length}) as text,
  case when ${hasPages} then 1 + length(regexp_replace(left(${sql.ref(column)}, ${offset}), '[^\\f]+', '', 'g')) end as page`

export type Stretch = Pick<Passage, 'key' | 'title' | 'text'> & {
  page: number | null
  url: string | null
  chars: number
}

export function outputOfStretch({ chars, page, url, ...rest }: Stretch, end: number): ToolOutput {
  const passages = byPage({ ...rest, page: page ?? undefined, url: url ?? undefined })
  const text = page ? withPageNumbers(passages) : rest.text
  return { text: end < chars ? `${text}\n[Of ${chars} characters. Read on with offset ${end}.]` : text, passages }
}
