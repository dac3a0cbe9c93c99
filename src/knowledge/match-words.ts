import { sql } from 'kysely'
import type { Executor } from '../db/executor.js'
import { b, k1 } from '../search/ranking.js'
import { backwards } from '../search/terms.js'
import type { Match } from './match.js'
import { reaches, type Scope } from './scope.js'

/** Of a document's second best chunk. It lifts the page on a subject above a short one that only points there. */
const runnerUpWeight = 0.2
/** How many postings a search reads at first. */
const firstBudget = 3000
const leastCandidates = 150
const [shortestPart, compoundsPerPart, compoundWeight] = [4, 5, 0.3]

/** Adds the workspace's commonest compounds that start or end with a term: "Frist" finds "Kündigungsfrist". */
export async function withCompounds(db: Executor, workspaceId: string, terms: Map<string, number>) {
  const parts = [...terms.keys()].filter((term) => term.length >= shortestPart)
  const starts = parts.flatMap((part) => [part, backwards(part)])
  const rows = await db.all(sql<{ term: string }>`
    select term from knowledge_corpora, unnest(${starts}::text[]) as start, lateral (
      select term from (
        select term, chunks from knowledge_terms
        where corpus = number and term > start collate "C" and term < (start || chr(1114111)) collate "C" limit 200
      ) as near
      where length(term) >= length(start) + ${shortestPart - 1} and chunks > 0 order by chunks desc limit ${compoundsPerPart}
    ) as compound
    where workspace_id = ${workspaceId}`)
  return new Map([...rows.map(({ term }) => [term, compoundWeight] as const), ...terms])
}

/**
 * Reads the postings of the rarest terms, up to the budget. The commoner terms are looked up only for the best chunks
 * so far. `offset 0` and `is true` keep the planner from joining in a slower way.
 */
function rank(db: Executor, scope: Scope, terms: Map<string, number>, count: number, budget: number) {
  const part = sql`idf * count / (count + ${k1 * (1 - b)}::float8 + per_length * length)`
  const postings = sql`knowledge_postings posting where corpus = weighed.number and term = weighed.term collate "C"`
  return db.all(sql<Partial<Match> & { isPruned: boolean }>`
    with weighed as materialized (
      select number, asked.term, ${k1 * b}::float8 * chunk_count / nullif(total_length, 0) as per_length,
        weight * ln((chunk_count + 1) / (0.5::float8 + chunks)) as idf,
        sum(chunks) over by_rarity > ${budget}::float8 and row_number() over by_rarity > 1 as is_common
      from knowledge_corpora,
        unnest((select ${[...terms.keys()]}::text[]), (select ${[...terms.values()]}::float8[])) as asked(term, weight),
        lateral (select chunks from knowledge_terms where corpus = number and term = asked.term collate "C" offset 0) as known
      where workspace_id = ${scope.workspaceId} and chunks > 0
      window by_rarity as (order by chunks, asked.term)
    ), by_rare as materialized (
      select * from (
        select doc, position, sum(part) as score
        from weighed, lateral (select doc, position, ${part} as part from ${postings} offset 0) as found
        where not is_common group by doc, position offset 0
      ) as chunk
      where ${reaches(scope, 'chunk.doc')}
      order by score desc, doc, position
      limit (select ${Math.max(leastCandidates, count * 5, budget / 20)}::bigint where exists (select from weighed where is_common))
    ), scored as materialized (
      select doc, position, score + case when (select bool_or(is_common) from weighed) then (
        select coalesce(sum(part), 0) from weighed, lateral (
          select ${part} as part from ${postings} and posting.doc = by_rare.doc and posting.position = by_rare.position offset 0
        ) as found where is_common
      ) else 0 end as score
      from by_rare
    ), contenders as (
      select doc from scored where score * ${1 + runnerUpWeight}::float8 >= coalesce((
        select min(score) from (select doc, score from scored order by score desc limit ${count * 5}) as top
        having count(distinct doc) >= ${count}
      ), 0)
    )
    select is_pruned, best.* from (select coalesce(bool_or(is_common), false) as is_pruned from weighed) as plan left join (
      select distinct on (doc) doc, position,
        score + ${runnerUpWeight}::float8 * lead(score, 1, 0::float8) over (partition by doc order by score desc, position) as score
      from scored where (doc in (select doc from contenders)) is true order by doc, scored.score desc, position
    ) as best on true
    order by score desc, doc limit ${count}`)
}

/** BM25 over chunks. Any one term is enough to match. It reads more postings for as long as it has too few documents. */
export async function matchWords(
  db: Executor,
  scope: Scope,
  terms: Map<string, number>,
  count: number,
): Promise<Match[]> {
  for (let budget = firstBudget; ; budget *= 10) {
    const rows = await rank(db, scope, terms, count, budget)
    const matches = rows.filter((row): row is Match & typeof row => row.doc != null)
    if (matches.length === count || !rows[0]?.isPruned) return matches
  }
}
