import { sql } from 'kysely'
import type { Actor } from '../access/actor.js'
import { isMember } from '../access/rules.js'
import { firstChars, isBlank } from '../lib/text.js'
import { hasCompounds, readLanguages } from '../search/languages.js'
import { citable, type Passage } from '../search/passage.js'
import { checkSearch, longestQuery, mostHits, queryTerms } from '../search/query.js'
import { fuse } from '../search/ranking.js'
import type { KnowledgeCore } from './core.js'
import { matchWords, withCompounds } from './match-words.js'
import { docColumns } from './reads.js'
import { docsIn, type Scope } from './scope.js'
import type { KnowledgeDoc } from './tables.js'

export interface Hit {
  doc: KnowledgeDoc
  heading: string | null
  /** The whole of the document's best chunk. */
  text: string
  page: number | null
  score: number
  terms: ReadonlyMap<string, number>
}

/** The caller has authorized it. Only the start of a long text is searched for. */
async function findHits({ db, meaning }: KnowledgeCore, scope: Scope, text: string, count: number): Promise<Hit[]> {
  const asked = firstChars(text, longestQuery)
  if (isBlank(asked) || count === 0) return []
  const languages = await readLanguages(db, scope.workspaceId)
  const words = await queryTerms(asked, languages)
  const terms = languages.some(hasCompounds) ? await withCompounds(db, scope.workspaceId, words) : words
  const [byWords, byMeaning = []] = await Promise.all([
    matchWords(db, scope, terms, meaning ? mostHits : count),
    meaning?.match(scope, asked, mostHits),
  ])
  const best = (byMeaning.length > 0 ? fuse([byWords, byMeaning], ({ doc }) => doc) : byWords).slice(0, count)
  if (best.length === 0) return []
  const rows = await db.all(sql<KnowledgeDoc & Pick<Hit, 'heading' | 'text' | 'page' | 'score'>>`
    select found.*, best.score from unnest(
      (select ${best.map(({ doc }) => doc)}::int[]),
      (select ${best.map(({ position }) => position)}::int[]),
      (select ${best.map(({ score }) => score)}::float8[])
    ) with ordinality as best(doc, position, score, rank), lateral (
      select ${sql.join(docColumns.map((column) => sql.ref(column)))}, heading, text, page
      from knowledge_docs join knowledge_chunks on doc = number
      where number = best.doc and position = best.position and ${docsIn(scope)} limit 1
    ) as found
    order by rank`)
  return rows.map(({ heading, text, page, score, ...doc }) => ({ doc, heading, text, page, score, terms }))
}

export const findPassages = async (...search: Parameters<typeof findHits>): Promise<Passage[]> =>
  (await findHits(...search)).map(({ doc: { key, title, url }, heading, text, page }) =>
    citable({ key, title, heading, text, page: page ?? undefined, url: url ?? undefined }),
  )

export async function searchKnowledge(
  core: KnowledgeCore,
  actor: Actor,
  args: { workspaceId?: string | null; query: string; first?: number | null },
): Promise<Hit[]> {
  const count = checkSearch(args)
  const standing = await actor.enter(core.db, args.workspaceId)
  return isMember(standing) ? findHits(core, { workspaceId: standing.workspaceId }, args.query, count) : []
}
