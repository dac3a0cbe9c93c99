import { setImmediate as nextTurn } from 'node:timers/promises'
import { sql } from 'kysely'
import type { Actor, Standing } from '../access/actor.js'
import { audit } from '../access/audit.js'
import { announce } from '../access/changes.js'
import { authorize, isMember } from '../access/rules.js'
import { anyOf, query } from '../db/query.js'
import type { Transaction } from '../db/transaction.js'
import { chunks } from '../lib/collections.js'
import { badInput, found } from '../lib/errors.js'
import { keyOfPath, type TextFile, uploadInput } from '../lib/file-path.js'
import { newId } from '../lib/ids.js'
import { parseInput } from '../lib/input.js'
import { sha256 } from '../lib/secrets.js'
import { plainLines } from '../lib/text.js'
import type { KnowledgeCore } from './core.js'
import { docColumns, docs } from './reads.js'
import type { KnowledgeDoc } from './tables.js'
import { addToIndex, indexChunk, removeFromIndex } from './word-index.js'

export interface Loaded {
  /** In the order given. */
  docs: KnowledgeDoc[]
  created: number
  updated: number
  unchanged: number
}

function sourceOf({ path, content: given }: TextFile) {
  const [content, isMarkdown] = [plainLines(given), !/\.te?xt$/i.test(path)]
  return { key: keyOfPath(path), content, isMarkdown, hash: sha256(`${isMarkdown} ${content}`) }
}

/** Before the transaction, and with turns for other requests between the pieces. */
async function prepare({ key, content, isMarkdown, hash }: ReturnType<typeof sourceOf>) {
  const { parseDocument } = await import('./parse-document.js')
  const { chunks: plain, ...described } = parseDocument(key, content, isMarkdown)
  const indexed = []
  for (const some of chunks(plain, 20)) {
    await nextTurn()
    indexed.push(...some.map((chunk) => indexChunk(chunk, described.title)))
  }
  return { fields: { key, content, hash, ...described }, chunks: indexed }
}

async function lockCorpus(tx: Transaction, workspaceId: string): Promise<number> {
  const own = sql`from knowledge_corpora where workspace_id = ${workspaceId}`
  tx.write(sql`
    insert into knowledge_corpora (workspace_id) select ${workspaceId} where not exists (select ${own})
    on conflict do nothing`)
  return (await tx.one(sql<{ number: number }>`select number ${own} for no key update`)).number
}

async function store(tx: Transaction, standing: Standing, prepared: Awaited<ReturnType<typeof prepare>>[]) {
  const { workspaceId } = standing
  const corpus = await lockCorpus(tx, workspaceId)
  const old = query.deleteFrom('knowledgeDocs').where('workspaceId', '=', workspaceId)
  const replaced = await tx.all(
    old.where('key', '=', anyOf(prepared.map(({ fields }) => fields.key))).returning(['id', 'key', 'number']),
  )
  if (replaced.length > 0)
    removeFromIndex(
      tx,
      corpus,
      replaced.map(({ number }) => number),
    )
  const keptIds = new Map(replaced.map(({ key, id }) => [key, id]))
  const stored = await Promise.all(
    prepared.map(async ({ fields, chunks }) => {
      const id = keptIds.get(fields.key) ?? newId('knowledgeDoc')
      announce(tx, standing, { type: 'KNOWLEDGE_DOC', action: keptIds.has(fields.key) ? 'UPDATED' : 'CREATED', id })
      const values = { ...fields, id, workspaceId, chars: charsOf(fields.content) }
      const row = await tx.one(query.insertInto('knowledgeDocs').values(values).returning(docColumns))
      return { row, doc: row.number, chunks }
    }),
  )
  await addToIndex(tx, corpus, stored)
  return { rows: stored.map(({ row }) => row), updated: replaced.length }
}

const charsOf = (text: string) => text.length - (text.match(/[\udc00-\udfff]/g)?.length ?? 0)

/** Creates or replaces documents by key, all or none. One that has not changed is not touched. */
export async function loadKnowledge(core: KnowledgeCore, actor: Actor, input: { files: readonly TextFile[] }) {
  const { db, limits } = core
  limits.knowledgeFiles.check(input.files.length, 'The number of files')
  for (const [index, { content }] of input.files.entries())
    limits.documentBytes.checkBytes(content, `files[${index}].content`)
  const { workspaceId, files } = parseInput(uploadInput, input)
  const standing = await actor.enter(db, workspaceId)
  authorize(standing, 'administer')
  const sources = files.map(sourceOf)
  const keys = sources.map(({ key }) => key)
  for (const [index, key] of keys.entries()) {
    const first = keys.indexOf(key)
    if (first < index) throw badInput(`files[${index}].path`, `has the same key as ${files[first]?.path}: ${key}`)
  }

  const known = await db.all(docs.where('workspaceId', '=', standing.workspaceId).where('key', '=', anyOf(keys)))
  const byKey = new Map(known.map((doc) => [doc.key, doc]))
  const prepared: Awaited<ReturnType<typeof prepare>>[] = []
  for (const source of sources) if (byKey.get(source.key)?.hash !== source.hash) prepared.push(await prepare(source))

  return db.transaction(async (tx): Promise<Loaded> => {
    const { rows, updated } = prepared.length > 0 ? await store(tx, standing, prepared) : { rows: [], updated: 0 }
    // Also from a node that has no embedding model itself.
    if (rows.length > 0) core.jobs.send(tx, 'embed', { failures: 0 })
    const counts = { created: rows.length - updated, updated, unchanged: sources.length - rows.length }
    audit(tx, standing, 'loadKnowledge', (rows.length === 1 && rows[0]?.id) || standing.workspaceId, counts)
    for (const row of rows) byKey.set(row.key, row)
    return { docs: keys.flatMap((key) => byKey.get(key) ?? []), ...counts }
  }, 'patient')
}

export function deleteKnowledgeDoc({ db }: KnowledgeCore, actor: Actor, id: string): Promise<void> {
  return db.transaction(async (tx) => {
    const [, standing] = await actor.reach(tx, await tx.first(docs.where('id', '=', id)), isMember, 'Document')
    authorize(standing, 'administer')
    const corpus = await lockCorpus(tx, standing.workspaceId)
    const deleted = query.deleteFrom('knowledgeDocs').where('id', '=', id).returning(['number', 'key'])
    const { number, key } = found(await tx.first(deleted), 'Document')
    removeFromIndex(tx, corpus, [number])
    audit(tx, standing, 'deleteKnowledgeDoc', id, { key })
    announce(tx, standing, { type: 'KNOWLEDGE_DOC', action: 'DELETED', id })
  }, 'patient')
}

export function eraseKnowledge(tx: Transaction, workspaceId: string): void {
  tx.write(sql`
    with doc as (delete from knowledge_docs where workspace_id = ${workspaceId} returning number)
    delete from knowledge_chunks where doc in (select number from doc)`)
  tx.write(sql`
    delete from knowledge_postings where corpus = (select number from knowledge_corpora where workspace_id = ${workspaceId})`)
}
