import { hash } from 'node:crypto'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { type RawBuilder, sql } from 'kysely'
import type { KnowledgeCore } from '../knowledge/core.js'
import { hasCode } from '../lib/errors.js'
import type { Log } from '../lib/log.js'
import { isBlank } from '../lib/text.js'
import { pause } from '../lib/wait.js'
import { detectLanguage, noteLanguages, stemmerOf } from '../search/languages.js'
import { termsBy } from '../search/terms.js'
import { readableBody } from '../sessions/messages/readable-body.js'

// Moves messages from `message_search_queue`, which a trigger fills, into `message_search`. Nothing is locked between
// reading and writing, so nobody waits for a node that froze, and two may do the same work.

export const searchedChars = 8000
const [batchSize, backlogStep, mostBatchesForSearch] = [40, 1000, 500]
const [restMs, idleMs, afterFailureMs] = [10, 2000, 10_000]

/** Reads `messages`. What the user typed, or the model answered. */
export const wordsOfMessage = sql<string>`(
  select coalesce(left(string_agg(part ->> 'text', ' '), ${sql.lit(searchedChars)}), '')
  from (select ${readableBody} as body offset 0) as readable,
    json_array_elements(coalesce(readable.body -> 'parts', readable.body -> 'blocks')) as part where part ->> 'type' = 'text'
)`

/** Four bytes take a third of a word's room. The odds that two words share them are one in four billion. */
export const numberOfTerm = (term: string) => hash('md5', term, 'buffer').readInt32BE()

interface Queued {
  id: string
  isOld: boolean
  /** These are null for a message that has been deleted, and the first for one of an eval. */
  workspaceId: string | null
  text: string | null
}

/** The newest first, so that a backlog delays no new message. `among` reads `sessions`. */
async function indexBatch({ db, jobs, meaning }: KnowledgeCore, among?: RawBuilder<boolean>) {
  const session = sql`select * from sessions where id = (select session_id from messages where id = queue.id)`
  const batch = await db.all(sql<Queued>`
    select id, is_old, (select workspace_id from (${session}) as own where kept_for is null), (select ${wordsOfMessage} from messages where id = queue.id) as text
    from (
      select * from message_search_queue queue
      where ${among ? sql`not is_old and (select ${among} from (${session}) as sessions)` : sql`true`} order by id desc limit ${batchSize}
    ) as queue`)
  if (batch.length === 0) return { more: false, removed: 0 }
  const rows = []
  for (const { id, isOld, workspaceId, text } of batch) {
    if (!workspaceId || !text || isBlank(text)) continue
    const language = await detectLanguage(text)
    const terms = termsBy(text, await stemmerOf(language))
    // What was said before the upgrade is not sent to the embedding service unasked.
    rows.push({
      id,
      workspaceId,
      language,
      terms: terms.map(numberOfTerm).join(' '),
      length: terms.length,
      embeddedWith: meaning && !isOld ? '' : null,
    })
    if (text.length > 500) await nextTurn()
  }
  const { removed } = await db.one(sql<{ removed: number }>`
    with held as (
      select given.*, message.* from json_to_recordset(${JSON.stringify(rows)}::json) as given(id text, terms text, length int, "embeddedWith" text),
        lateral (select session_id, sequence from messages where id = given.id for key share skip locked) as message
    ), written as (
      insert into message_search (id, workspace_id, session_id, owner_id, previous_id, length, terms, embedded_with)
      select held.id, workspace_id, session_id, owner_id, (
        select id from (
          select id, body, sequence from messages where session_id = held.session_id and sequence < held.sequence
            and not removed and kind in ('USER', 'ASSISTANT') order by sequence desc limit 30
        ) as messages where ${wordsOfMessage} ~ '\\S' limit 1
      ), length, string_to_array(terms, ' ')::int[], "embeddedWith"
      from held, lateral (select workspace_id, owner_id from sessions where id = session_id limit 1) as session
      order by held.id on conflict do nothing
    ), noted as (${noteLanguages(rows)}), removed as (
      delete from message_search_queue where id = any(array(
        select id from message_search_queue where id = any(${batch.map(({ id }) => id)}::text[])
          and (id in (select id from held) or id <> all(${rows.map(({ id }) => id)}::text[])) for update skip locked
      )) returning id
    )
    select count(*)::int as removed from removed`)
  if (rows.some(({ embeddedWith }) => embeddedWith === ''))
    await db.transaction(async (tx) => jobs.send(tx, 'embed', { failures: 0 }))
  return { more: batch.length === batchSize, removed }
}

/** Indexes what the workers have not come to yet, so that a search sees these sessions as they are now. */
export async function catchUp(core: KnowledgeCore, among: RawBuilder<boolean>): Promise<void> {
  for (let count = 0; count < mostBatchesForSearch; count++) if (!(await indexBatch(core, among)).more) return
}

/** Queues the newest of the messages that are older than the index. Gives false once there are none. */
async function queueBacklog({ db }: KnowledgeCore): Promise<boolean> {
  const moved = await db.first(sql<{ belowId: string | null }>`
    with older as (
      select id, kind from messages where id < (select below_id from message_search_backlog where below_id is not null for update)
      order by id desc limit ${backlogStep}
    ), queued as (
      insert into message_search_queue select id, true from older where kind in ('USER', 'ASSISTANT') on conflict do nothing
    )
    update message_search_backlog set below_id = (select min(id) from older) where below_id is not null returning below_id`)
  return moved?.belowId != null
}

/** Runs on every worker until `signal` aborts. One that finds its batch done by another leaves the rest to that one. */
export async function keepMessagesIndexed(core: KnowledgeCore & { log: Log }, signal: AbortSignal): Promise<void> {
  let hasBacklog = true
  while (!signal.aborted) {
    let waitMs = idleMs
    try {
      const began = performance.now()
      const { more, removed } = await indexBatch(core)
      const wasBehind: boolean = hasBacklog
      if (!more && hasBacklog) hasBacklog = await queueBacklog(core)
      // All else waits for a batch on the embedded database, so there it takes a fifth of the time at most.
      if (more ? removed > 0 : wasBehind) waitMs = restMs + (core.db.embedded ? 4 * (performance.now() - began) : 0)
    } catch (err) {
      core.log[hasCode(err, 'UNAVAILABLE') ? 'debug' : 'error']({ err }, 'Indexing messages for search failed')
      waitMs = afterFailureMs
    }
    await pause(waitMs, signal).catch(() => {})
  }
}
