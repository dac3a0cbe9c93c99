import { sql } from 'kysely'
import type { Actor, Standing } from '../access/actor.js'
import { endUserBy } from '../access/end-users.js'
import { isMember, sessionsSeenBy } from '../access/rules.js'
import type { KnowledgeCore } from '../knowledge/core.js'
import { firstChars, isBlank } from '../lib/text.js'
import { readLanguages } from '../search/languages.js'
import { checkSearch, longestQuery, mostHits, queryTerms } from '../search/query.js'
import { b, excerptOf, fuse, k1, rarityOf } from '../search/ranking.js'
import { countTerms } from '../search/terms.js'
import { catchUp, numberOfTerm, wordsOfMessage } from './index-messages.js'
import { nearest } from './vectors.js'

export interface MessageScope {
  standing: Standing
  /** Only this user's sessions. The search then reads nobody else's rows. */
  ownerId?: string
  agentId?: string | null
  exceptSessionId?: string
}

export interface MessageHit {
  id: string
  sessionId: string
  kind: 'USER' | 'ASSISTANT'
  createdAt: Date
  excerpt: string
  score: number
}

interface Holder {
  id: string
  previousId: string | null
  nextId: string | null
  length: number
  /** Those of its terms that were asked for, with repeats. */
  terms: number[]
}

/** In a whole workspace, only the newest messages with each term are ranked. */
const [mostPerTerm, mostVectors] = [500, 3000]
const usualLength = 30
/** An answer seldom repeats its question's words, so a message also counts its neighbours', at half its own weight. */
const neighbourWeight = 0.5

function rankWithNeighbours(holders: readonly Holder[], weights: Map<number, number>, size: number) {
  const counts = new Map<string, Map<number, number>>()
  const spread = countTerms(holders.flatMap(({ terms }) => [...new Set(terms)]))
  for (const { id, previousId, nextId, length, terms } of holders) {
    const own = 1 / (1 - b + (b * length) / usualLength)
    for (const target of [id, previousId, nextId].filter((one) => one !== null)) {
      const held = counts.get(target) ?? new Map<number, number>()
      for (const term of terms) held.set(term, (held.get(term) ?? 0) + (target === id ? own : own * neighbourWeight))
      counts.set(target, held)
    }
  }
  const scoreOf = ([term, count]: [number, number]) =>
    ((weights.get(term) ?? 0) * rarityOf(spread.get(term) ?? 0, size) * count) / (count + k1)
  return [...counts]
    .map(([id, held]) => ({ id, score: [...held].reduce((sum, entry) => sum + scoreOf(entry), 0) }))
    .sort((one, other) => other.score - one.score || (one.id < other.id ? 1 : -1))
}

export async function findMessages(
  core: KnowledgeCore,
  scope: MessageScope,
  text: string,
  count: number,
): Promise<MessageHit[]> {
  const { db, meaning } = core
  const { standing, ownerId, agentId, exceptSessionId = '' } = scope
  const asked = firstChars(text, longestQuery)
  if (isBlank(asked) || count === 0) return []
  const among = sql<boolean>`(workspace_id = ${standing.workspaceId} and ${ownerId ? sql`owner_id = ${ownerId}` : sql`true`})`
  await catchUp(core, among)
  const weights = await queryTerms(asked, await readLanguages(db, standing.workspaceId))
  const numbered = new Map([...weights].map(([term, weight]) => [numberOfTerm(term), weight]))
  const terms = [...numbered.keys()]

  // `offset 0` keeps the planner to the owner's index, and from that of terms, which everyone's messages share.
  const rows = ownerId ? sql`(select * from message_search where owner_id = ${ownerId} offset 0)` : sql`message_search`
  const isSeen = sql`${among} and session_id <> ${exceptSessionId} and (
    select ${sessionsSeenBy(standing)} and ${agentId ? sql`agents.id = ${agentId}` : sql`true`}
    from sessions join agents on agents.id = sessions.agent_id where sessions.id = entry.session_id
  ) and (select not removed from messages where id = entry.id)`
  const matching = ownerId
    ? sql`select * from ${rows} as entry where terms && ${terms}::int[] and ${isSeen}`
    : sql`select distinct on (id) newest.* from unnest(${terms}::int[]) as term, lateral (
        select * from (select * from ${rows} where terms @> array[term] and ${among} order by id desc offset 0) as entry
        where ${isSeen} limit ${mostPerTerm}
      ) as newest`
  const embedded = sql<{ id: string; vector: Uint8Array }>`
    select id, vector from ${rows} as entry
    where vector is not null and embedded_with = ${meaning?.embedder.id ?? ''} and ${isSeen} order by id desc limit ${mostVectors}`
  const [holders, own, vectors] = await Promise.all([
    db.all(sql<Holder>`
      select id, previous_id, length, array(select term from unnest(terms) as term where term = any(${terms}::int[])) as terms,
        (select max(id) from message_search where previous_id = found.id) as next_id
      from (${matching}) as found`),
    ownerId
      ? db.one(sql<{ size: number }>`select count(*)::int as size from message_search where owner_id = ${ownerId}`)
      : undefined,
    meaning ? db.all(embedded) : [],
  ])
  const byWords = rankWithNeighbours(holders, numbered, own?.size ?? holders.length * 10).slice(0, mostHits * 2)
  const vector = vectors.length > 0 && (await meaning?.embedQuery(standing.workspaceId, asked))
  const ranked = vector ? fuse([byWords, nearest(vector, vectors).slice(0, mostHits)], ({ id }) => id) : byWords
  const best = await db.all(sql<Omit<MessageHit, 'excerpt'> & { text: string }>`
    select id, session_id, kind, created_at, score, ${wordsOfMessage} as text from (
      select message.*, score, rank
      from unnest(${ranked.map(({ id }) => id)}::text[], ${ranked.map(({ score }) => score)}::float8[]) with ordinality as ranked(id, score, rank),
        lateral (select * from messages where id = ranked.id and not removed limit 1) as message
      order by rank limit ${count}
    ) as messages order by rank`)
  return best.map(({ text, ...hit }) => ({ ...hit, excerpt: excerptOf(text, weights) }))
}

export async function searchMessages(
  core: KnowledgeCore,
  actor: Actor,
  args: {
    query: string
    workspaceId?: string | null
    agentId?: string | null
    endUserId?: string | null
    first?: number | null
  },
): Promise<MessageHit[]> {
  const count = checkSearch(args)
  const standing = await actor.enter(core.db, args.workspaceId)
  const named =
    args.endUserId == null ? undefined : await core.db.first(endUserBy(standing.workspaceId, args.endUserId))
  if (args.endUserId != null && !named) return []
  const ownerId = named?.id ?? (isMember(standing) ? undefined : standing.userId)
  return findMessages(core, { standing, ownerId, agentId: args.agentId }, args.query, count)
}
