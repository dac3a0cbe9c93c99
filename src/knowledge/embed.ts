import { sql } from 'kysely'
import { changed } from '../access/changes.js'
import type { Database } from '../db/database.js'
import type { JobData } from '../jobs/queues.js'
import { hasCode, messageOf } from '../lib/errors.js'
import type { Log } from '../lib/log.js'
import { firstChars } from '../lib/text.js'
import { backoffMs } from '../lib/wait.js'
import { EmbeddingRefused } from '../models/embedder.js'
import { monthlyBudgetSpent } from '../usage/budget.js'
import type { KnowledgeCore } from './core.js'
import type { OwnedText } from './meaning.js'

/** Even in a script of three tokens a character, this stays under OpenAI's 300,000 tokens a request. */
const batchSize = 32
const requestTimeoutMs = 120_000
const shortestTry = 100

interface Pending extends OwnedText {
  doc: number
  position: number
}

type Embedded = Omit<Pending, keyof OwnedText> & { vector: number[] | null }

/** Written as two ranges, so that the index skips the documents that are done. A spent budget holds a workspace's back. */
const pendingDocs = (model: string) => sql`
  select number from (
    select number, workspace_id from knowledge_docs where embedded_with < ${model}
    union all select number, workspace_id from knowledge_docs where embedded_with > ${model}
  ) as pending where not ${monthlyBudgetSpent(sql`pending.workspace_id`)}`

/** Gives null for a text that the model refuses. */
export type EmbedSome = (texts: OwnedText[]) => Promise<(number[] | null)[]>

type Embed = (texts: OwnedText[]) => Promise<number[][]>

/** Undefined if the service takes other texts, and not these. */
async function unlessRefused(embed: Embed, texts: OwnedText[]): Promise<number[][] | undefined> {
  const attempt = () =>
    embed(texts).catch((error: unknown) => {
      if (error instanceof EmbeddingRefused && error.mayBlameInput) return undefined
      throw error
    })
  const vectors = await attempt()
  if (vectors) return vectors
  // Throws if the service refuses everything. If not, the failure may have been a passing one.
  await embed(texts.slice(0, 1).map((first) => ({ ...first, text: 'A short text.' })))
  return texts.length === 1 ? attempt() : undefined
}

/** One text that the model refuses must not hold up the rest: it is found by halving, then shortened, then left out. */
async function embedAll(embed: Embed, texts: OwnedText[], log: Log): Promise<(number[] | null)[]> {
  const vectors = await unlessRefused(embed, texts)
  if (vectors) return vectors
  const [only] = texts
  if (only && texts.length === 1) {
    const chars = only.text.length
    log.warn({ chars }, 'The embedding model refused a section, which is sent shorter or left out')
    return chars > shortestTry ? embedAll(embed, [{ ...only, text: firstChars(only.text, chars >> 1) }], log) : [null]
  }
  const half = texts.length >> 1
  return [...(await embedAll(embed, texts.slice(0, half), log)), ...(await embedAll(embed, texts.slice(half), log))]
}

/** A document that was replaced meanwhile has another number, so nothing of its old text is kept. */
function storeVectors(db: Database, model: string, docs: number[], made: Embedded[]) {
  return db.transaction(async (tx) => {
    const live = sql`
      select number, workspace_id from knowledge_docs where number = any(${docs}) order by number for no key update`
    tx.write(sql`
      insert into knowledge_vectors (corpus, doc, position, model, vector)
      select corpus.number, made.doc, made.position, ${model}, made.vector
      from json_to_recordset(${JSON.stringify(made)}::json) as made(doc int, position int, vector real[])
      join (${live}) as live on live.number = made.doc join knowledge_corpora corpus using (workspace_id)
      on conflict (doc, position) do update set model = excluded.model, vector = excluded.vector`)
    const done = await tx.all(sql<{ id: string; workspaceId: string }>`
      update knowledge_docs set embedded_with = ${model}
      where number = any(${docs}) and not exists (select ${unembeddedChunks(model)} and chunk.doc = number)
      returning id, workspace_id`)
    for (const { id, workspaceId } of done)
      tx.signal(changed, { workspaceId, type: 'KNOWLEDGE_DOC', action: 'UPDATED', id })
  }, 'upkeep')
}

const unembeddedChunks = (model: string) => sql`
  from knowledge_chunks chunk where not exists (
    select from knowledge_vectors where doc = chunk.doc and position = chunk.position and model = ${model}
  )`

/** Gives false once no document is left. */
async function embedSomeChunks(db: Database, model: string, embed: EmbedSome): Promise<boolean> {
  const { docs } = await db.one(sql<{ docs: number[] }>`select array(${pendingDocs(model)} limit ${batchSize}) as docs`)
  if (docs.length === 0) return false
  const pending = await db.all(sql<Pending>`
    select doc, position, (select workspace_id from knowledge_docs where number = doc),
      concat_ws(chr(10), (select title from knowledge_docs where number = doc), heading, text) as text
    ${unembeddedChunks(model)} and doc = any(${docs}) order by doc, position limit ${batchSize}`)
  const vectors = pending.length > 0 ? await embed(pending) : []
  const made = pending.map(({ doc, position }, index) => ({ doc, position, vector: vectors[index] ?? null }))
  await storeVectors(db, model, docs, made)
  return true
}

/** Embeds all that the node's model has not. After a failure it queues itself again, for up to five minutes later. */
export async function embedPending(
  core: KnowledgeCore & { log: Log },
  job: JobData['embed'],
  signal: AbortSignal,
  embedSomeOthers: typeof embedSomeChunks,
) {
  const { db, jobs, meaning, log } = core
  if (!meaning) return
  let { failures } = job
  try {
    const send = (texts: OwnedText[]) =>
      meaning.embed(texts, AbortSignal.any([signal, AbortSignal.timeout(requestTimeoutMs)]))
    const takeTurn = (step: typeof embedSomeChunks) =>
      step(db, meaning.embedder.id, (texts) => embedAll(send, texts, log))
    while ([await takeTurn(embedSomeChunks), await takeTurn(embedSomeOthers)].includes(true)) failures = 0
    const sample = await db.first(sql<{ width: number }>`
      select cardinality(vector) as width from knowledge_vectors where vector is not null and model = ${meaning.embedder.id}
        and doc = (select max(number) from knowledge_docs) limit 1`)
    if (sample) await meaning.vectors.prepareFor?.(sample.width)
  } catch (error) {
    if (hasCode(error, 'UNAVAILABLE')) throw error
    if (!signal.aborted) log.warn({ reason: messageOf(error) }, 'Embedding failed, and will be tried again')
    const afterSeconds = backoffMs(failures, 1000, 300_000) / 1000
    await db.transaction(async (tx) => jobs.send(tx, 'embed', { failures: failures + 1 }, { afterSeconds }))
  }
}

/** For a start with another model, and for a job that was lost. */
export async function resumeEmbedding({ db, jobs, meaning }: KnowledgeCore): Promise<void> {
  if (meaning) await db.transaction(async (tx) => jobs.send(tx, 'embed', { failures: 0 }))
}
