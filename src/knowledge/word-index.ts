import { sql } from 'kysely'
import type { Executor } from '../db/executor.js'
import type { Transaction } from '../db/transaction.js'
import { chunks as inBatches } from '../lib/collections.js'
import { countTerms, termsOf } from '../search/terms.js'
import type { Match } from './match.js'
import type { Chunk } from './parse-document.js'

const [k1, b] = [1.2, 0.75]
/** How often a word of the title or the heading is counted. */
const labelWeight = 2
/** Of a document's second best chunk. It lifts the page on a subject above a short one that only points there. */
const runnerUpWeight = 0.2
/** A title is indexed again with each chunk. */
const mostLabelTerms = 40
const mostQueryTerms = 64
const chunksPerStatement = 200

/** A reader does not see it, and it mostly repeats the link's words. */
const linkTarget = /\]\([^\s()]{1,500}\)/g

export interface IndexedChunk extends Chunk {
  length: number
  /** With spaces between, which no term holds. */
  terms: string
  counts: string
}

export function indexChunk(chunk: Chunk, title: string): IndexedChunk {
  const label = [title, chunk.heading ?? ''].flatMap((text) => termsOf(text, true).slice(0, mostLabelTerms))
  const terms = [
    ...termsOf(chunk.text.replace(linkTarget, ']')),
    ...Array.from({ length: labelWeight }, () => label).flat(),
  ].slice(0, 2 ** 15 - 1)
  const counts = countTerms(terms)
  return { ...chunk, length: terms.length, terms: [...counts.keys()].join(' '), counts: [...counts.values()].join(' ') }
}

/** For the holder of the corpus's lock. */
export async function addToIndex(tx: Transaction, corpus: number, docs: { doc: number; chunks: IndexedChunk[] }[]) {
  const rows = docs.flatMap(({ doc, chunks }) => chunks.map((chunk, position) => ({ doc, position, ...chunk })))
  for (const batch of inBatches(rows, chunksPerStatement)) {
    await tx.all(sql`
      with chunk as (
        select doc, position, heading, text, length,
          string_to_array(terms, ' ') as terms, string_to_array(counts, ' ')::smallint[] as counts
        from json_to_recordset(${JSON.stringify(batch)}::json)
          as given(doc int, position int, heading text, text text, length int, terms text, counts text)
      ), stored as (
        insert into knowledge_chunks (doc, position, heading, text, length, terms)
        select doc, position, heading, text, length, terms from chunk
      )
      insert into knowledge_postings (corpus, doc, position, count, length, term)
      select ${corpus}, doc, position, count, length, term from chunk, unnest(terms, counts) as posting(term, count)
      order by term collate "C"`)
  }
  tx.write(sql`
    update knowledge_corpora set chunk_count = chunk_count + ${rows.length},
      total_length = total_length + ${rows.reduce((sum, { length }) => sum + length, 0)}
    where number = ${corpus}`)
}

/** For the holder of the corpus's lock. The chunks' vectors go with them. */
export function removeFromIndex(tx: Transaction, corpus: number, docs: readonly number[]): void {
  tx.write(sql`
    with chunk as (
      delete from knowledge_chunks where doc = any(${docs}) returning doc, position, length, terms
    ), removed as (
      delete from knowledge_postings where ctid = any(array(
        select (
          select ctid from knowledge_postings
          where corpus = ${corpus} and term = own.term and doc = chunk.doc and position = chunk.position
        ) from chunk, unnest(terms) as own(term)
      ))
    )
    update knowledge_corpora set chunk_count = chunk_count - (select count(*) from chunk),
      total_length = total_length - (select coalesce(sum(length), 0) from chunk)
    where number = ${corpus}`)
}

/** A query of stop words alone, such as "The Who", is looked for in titles and headings. */
export function queryTerms(text: string): Map<string, number> {
  const terms = termsOf(text)
  return new Map([...countTerms(terms.length > 0 ? terms : termsOf(text, true))].slice(0, mostQueryTerms))
}

/**
 * BM25 over chunks. Any one term is enough to match. Sorting is most of the cost, so only the documents that could
 * still be among the best are ranked. `offset 0` and `is true` keep the planner from joining in a slower way.
 */
export function matchWords(db: Executor, workspaceId: string, terms: Map<string, number>, count: number) {
  return db.all(sql<Match>`
    with corpus as materialized (
      select number, chunk_count::float8 as size, total_length / nullif(chunk_count, 0) as usual_length
      from knowledge_corpora where workspace_id = ${workspaceId}
    ), weighed as materialized (
      select number, term, ${k1 * b}::float8 / usual_length as per_length, weight * ln((size + 1) / (0.5::float8 + (
        select count(*) from knowledge_postings where corpus = corpus.number and term = asked.term collate "C"
      ))) as idf
      from corpus, unnest((select ${[...terms.keys()]}::text[]), (select ${[...terms.values()]}::int[])) as asked(term, weight)
    ), scored as materialized (
      select doc, position, sum(part) as score from weighed, lateral (
        select doc, position, idf * count / (count + ${k1 * (1 - b)}::float8 + per_length * length) as part
        from knowledge_postings where corpus = weighed.number and term = weighed.term collate "C" offset 0
      ) as posting
      group by doc, position
    ), contenders as (
      select doc from scored where score * ${1 + runnerUpWeight}::float8 >= coalesce((
        select min(score) from (select doc, score from scored order by score desc limit ${count * 5}) as top
        having count(distinct doc) >= ${count}
      ), 0)
    )
    select * from (
      select distinct on (doc) doc, position,
        score + ${runnerUpWeight}::float8 * lead(score, 1, 0::float8) over (partition by doc order by score desc, position) as score
      from scored where (doc in (select doc from contenders)) is true order by doc, scored.score desc, position
    ) as best
    order by score desc, doc limit ${count}`)
}
