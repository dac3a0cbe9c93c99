import { sql } from 'kysely'
import type { Actor } from '../access/actor.js'
import { isMember } from '../access/rules.js'
import { badInput } from '../lib/errors.js'
import { firstChars, isBlank } from '../lib/text.js'
import type { Passage } from '../search/passage.js'
import { termsOf } from '../search/terms.js'
import type { KnowledgeCore } from './core.js'
import type { Match } from './match.js'
import { docColumns } from './reads.js'
import type { KnowledgeDoc } from './tables.js'
import { matchWords, queryTerms } from './word-index.js'

export const mostHits = 100
export const longestQuery = 2000
const excerptLength = 400
/** The constant of reciprocal rank fusion. */
const rankOffset = 60

export interface Hit {
  doc: KnowledgeDoc
  heading: string | null
  /** The whole of the document's best chunk. */
  text: string
  score: number
  terms: ReadonlyMap<string, number>
}

/** A document stands for the chunk of the list that ranks it best, and of the earlier list on a tie. */
function fuse(lists: Match[][]): Match[] {
  const fused = new Map<number, Match & { rank: number }>()
  for (const list of lists) {
    list.forEach(({ doc, position }, rank) => {
      const before = fused.get(doc)
      const score = (before?.score ?? 0) + 1 / (rankOffset + rank + 1)
      fused.set(doc, before && before.rank <= rank ? { ...before, score } : { doc, position, rank, score })
    })
  }
  return [...fused.values()].sort((a, b) => b.score - a.score)
}

/** The caller has authorized it. Only the start of a long text is searched for. */
async function findHits(core: KnowledgeCore, workspaceId: string, text: string, count: number): Promise<Hit[]> {
  const { db, meaning } = core
  const asked = firstChars(text, longestQuery)
  if (isBlank(asked) || count === 0) return []
  const terms = queryTerms(asked)
  const [byWords, byMeaning = []] = await Promise.all([
    matchWords(db, workspaceId, terms, meaning ? mostHits : count),
    meaning?.match(workspaceId, asked, mostHits),
  ])
  const best = (byMeaning.length > 0 ? fuse([byWords, byMeaning]) : byWords).slice(0, count)
  if (best.length === 0) return []
  const rows = await db.all(sql<KnowledgeDoc & Pick<Hit, 'heading' | 'text' | 'score'>>`
    select found.*, best.score from unnest(
      (select ${best.map(({ doc }) => doc)}::int[]),
      (select ${best.map(({ position }) => position)}::int[]),
      (select ${best.map(({ score }) => score)}::float8[])
    ) with ordinality as best(doc, position, score, rank), lateral (
      select ${sql.join(docColumns.map((column) => sql.ref(column)))}, heading, text
      from knowledge_docs join knowledge_chunks on doc = number
      where number = best.doc and position = best.position and workspace_id = ${workspaceId} limit 1
    ) as found
    order by rank`)
  return rows.map(({ heading, text, score, ...doc }) => ({ doc, heading, text, score, terms }))
}

export const findPassages = async (...search: Parameters<typeof findHits>): Promise<Passage[]> =>
  (await findHits(...search)).map(({ doc: { key, title }, heading, text }) => ({ key, title, heading, text }))

export async function searchKnowledge(
  core: KnowledgeCore,
  actor: Actor,
  args: { workspaceId?: string | null; query: string; first?: number | null },
): Promise<Hit[]> {
  const count = args.first ?? 10
  if (count < 0 || count > mostHits) throw badInput('first', `must be from 0 to ${mostHits}`)
  if (args.query.length > longestQuery) throw badInput('query', `may be ${longestQuery} characters at most`)
  const standing = await actor.enter(core.db, args.workspaceId)
  return isMember(standing) ? findHits(core, standing.workspaceId, args.query, count) : []
}

/** From the sentence that holds the most of the query's terms. */
export function excerptOf({ text, terms, doc }: Hit): string {
  const sentences = text.split(/(?<=[.?!]\s|[。？！\n])/)
  const held = sentences.map((sentence) => new Set(termsOf(sentence).filter((term) => terms.has(term))).size)
  const rest = text.length <= excerptLength ? text : sentences.slice(held.indexOf(Math.max(...held))).join('')
  const excerpt = firstChars(rest, excerptLength)
  return (excerpt.length < rest.length ? `${excerpt.trim()}…` : excerpt.trim()) || doc.title
}
