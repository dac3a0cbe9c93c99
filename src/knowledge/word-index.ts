import { sql } from 'kysely'
import type { Transaction } from '../db/transaction.js'
import { chunks as inBatches } from '../lib/collections.js'
import type { IndexedChunk } from './prepare.js'

const chunksPerStatement = 200

/** Puts the workspace's loads in a line, and gives the number of its corpus. */
export async function lockCorpus(tx: Transaction, workspaceId: string): Promise<number> {
  const own = sql`from knowledge_corpora where workspace_id = ${workspaceId}`
  tx.write(sql`
    insert into knowledge_corpora (workspace_id) select ${workspaceId} where not exists (select ${own})
    on conflict do nothing`)
  return (await tx.one(sql<{ number: number }>`select number ${own} for no key update`)).number
}

/** For the holder of the corpus's lock. */
export async function addToIndex(tx: Transaction, corpus: number, docs: { doc: number; chunks: IndexedChunk[] }[]) {
  const rows = docs.flatMap(({ doc, chunks }) => chunks.map((chunk, position) => ({ doc, position, ...chunk })))
  const holders = new Map<string, number>()
  for (const batch of inBatches(rows, chunksPerStatement)) {
    for (const { terms } of batch)
      for (const term of terms ? terms.split(' ') : []) holders.set(term, (holders.get(term) ?? 0) + 1)
    await tx.all(sql`
      with chunk as (
        select doc, position, heading, text, page, length,
          string_to_array(terms, ' ') as terms, string_to_array(counts, ' ')::smallint[] as counts
        from json_to_recordset(${JSON.stringify(batch)}::json)
          as given(doc int, position int, heading text, text text, page int, length int, terms text, counts text)
      ), stored as (
        insert into knowledge_chunks (doc, position, heading, text, page, length, terms)
        select doc, position, heading, text, page, length, terms from chunk
      )
      insert into knowledge_postings (corpus, doc, position, count, length, term)
      select ${corpus}, doc, position, count, length, term from chunk, unnest(terms, counts) as posting(term, count)
      order by term collate "C"`)
  }
  for (const some of inBatches([...holders], 10_000)) {
    await tx.all(sql`
      insert into knowledge_terms as known
      select ${corpus}, * from unnest(${some.map(([term]) => term)}::text[], ${some.map(([, count]) => count)}::int[])
      on conflict (corpus, term) do update set chunks = known.chunks + excluded.chunks`)
  }
  tx.write(sql`
    update knowledge_corpora set chunk_count = chunk_count + ${rows.length},
      total_length = total_length + ${rows.reduce((sum, { length }) => sum + length, 0)}
    where number = ${corpus}`)
}

/** For the holder of the corpus's lock. The chunks' vectors go with them, and so does a word that no other chunk has. */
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
    ), lost as (
      select term, count(*) as count from chunk, unnest(terms) as term group by term
    ), ended as (
      delete from knowledge_terms known using lost where corpus = ${corpus} and known.term = lost.term and chunks <= count
    ), lowered as (
      update knowledge_terms known set chunks = chunks - count from lost
      where corpus = ${corpus} and known.term = lost.term and chunks > count
    )
    update knowledge_corpora set chunk_count = chunk_count - (select count(*) from chunk),
      total_length = total_length - (select coalesce(sum(length), 0) from chunk)
    where number = ${corpus}`)
}
