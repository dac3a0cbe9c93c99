import { sql } from 'kysely'
import type { Executor } from '../db/executor.js'
import { unique } from '../lib/collections.js'
import { firstChars } from '../lib/text.js'
import { termsOf } from '../search/terms.js'
import type { Frame, Segment } from './tables.js'

const longestQuery = 1000

/** The best segments first. A rare term counts for more, and of two equal segments the shorter wins. */
export function searchSegments(db: Executor, sessionId: string, query: string, count: number): Promise<Segment[]> {
  const words = firstChars(query, longestQuery)
  const telling = termsOf(words)
  const terms = unique(telling.length > 0 ? telling : termsOf(words, true))
  return db.all(sql<Segment>`
    with matches as (
      select id, count(*) over (partition by term) as frequency
      from transcript_segments, unnest(terms) as term
      where session_id = ${sessionId} and terms && ${terms}::text[] and term = any(${terms}::text[])
    ), scores as (
      select id, sum(ln(1 + (
        select max(number) from transcript_segments where session_id = ${sessionId}
      )::float8 / frequency)) as score
      from matches group by id
    )
    select id, session_id, number, start, "end", text from scores join transcript_segments using (id)
    order by score desc, cardinality(terms), number limit ${count}`)
}

/** The frame that was on the screen at this time, and the next. */
export const framesAround = (db: Executor, sessionId: string, time: number) =>
  db.all(sql<Frame>`
    (select * from frames where session_id = ${sessionId} and "timestamp" <= ${time} order by "timestamp" desc limit 1)
    union all
    (select * from frames where session_id = ${sessionId} and "timestamp" > ${time} order by "timestamp" limit 1)`)
