import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Standing } from '../access/actor.js'
import { audit } from '../access/audit.js'
import { announce } from '../access/changes.js'
import { anyOf, databaseNow, query } from '../db/query.js'
import type { Transaction } from '../db/transaction.js'
import { markUsed, releaseFiles } from '../documents/files.js'
import { found } from '../lib/errors.js'
import { newId } from '../lib/ids.js'
import { charsOf } from '../lib/text.js'
import { baseOf, noteLanguages } from '../search/languages.js'
import type { KnowledgeCore } from './core.js'
import type { prepareText, Text } from './prepare.js'
import { docColumns, docs } from './reads.js'
import type { KnowledgeDoc } from './tables.js'
import { addToIndex, lockCorpus, removeFromIndex } from './word-index.js'

export interface Source extends Omit<Text, 'content'> {
  /** Of all that the index is made from. */
  hash: string
  /** Called only if the document has changed. */
  read(): Promise<string>
  /** A document that is replaced keeps these two, unless they are given. */
  groups?: string[]
  url?: string
  fileId?: string
}

export interface Loaded {
  /** In the order given. */
  docs: KnowledgeDoc[]
  created: number
  updated: number
  unchanged: number
}

/** A longer text would hold the event loop for more than a few milliseconds. */
const longestInProcess = 30_000

export async function prepare({ apart }: KnowledgeCore, userId: string, input: Text) {
  if (input.content.length > longestInProcess)
    return apart.run<typeof prepareText>(userId, { module: 'knowledge/prepare', name: 'prepareText', input })
  await nextTurn()
  return (await import('./prepare.js')).prepareText(input)
}

type Prepared = Awaited<ReturnType<typeof prepare>> & { source: Source; content: string }

async function replaceDocs(tx: Transaction, standing: Standing, corpus: number, prepared: Prepared[]) {
  const { workspaceId } = standing
  const old = query.deleteFrom('knowledgeDocs').where('workspaceId', '=', workspaceId)
  const replaced = await tx.all(
    old.where('key', '=', anyOf(prepared.map(({ source }) => source.key))).returning(docColumns),
  )
  if (replaced.length > 0)
    removeFromIndex(
      tx,
      corpus,
      replaced.map(({ number }) => number),
    )
  const before = new Map(replaced.map((doc) => [doc.key, doc]))
  const stored = await Promise.all(
    prepared.map(async ({ source, chunks, ...fields }) => {
      const was = before.get(source.key)
      const { key, hash, format, fileId, groups = was?.groups, url = was?.url } = source
      const id = was?.id ?? newId('knowledgeDoc')
      announce(tx, standing, { type: 'KNOWLEDGE_DOC', action: was ? 'UPDATED' : 'CREATED', id })
      const values = {
        ...fields,
        id,
        workspaceId,
        key,
        hash,
        format,
        fileId,
        groups,
        url,
        chars: charsOf(fields.content),
      }
      const row = await tx.one(query.insertInto('knowledgeDocs').values(values).returning(docColumns))
      return { row, doc: row.number, chunks }
    }),
  )
  await addToIndex(tx, corpus, stored)
  tx.write(noteLanguages(prepared.map(({ language }) => ({ workspaceId, language: baseOf(language) }))))
  return { rows: stored.map(({ row }) => row), replaced }
}

const isRelabelled = (doc: KnowledgeDoc, { groups = doc.groups, url = doc.url ?? undefined, fileId }: Source) =>
  JSON.stringify([groups.toSorted(), url, fileId]) !== JSON.stringify([doc.groups.toSorted(), doc.url, doc.fileId])

/** For a document whose text stays. Its index and its vectors do too. */
async function relabel(tx: Transaction, standing: Standing, { id }: KnowledgeDoc, { groups, url, fileId }: Source) {
  announce(tx, standing, { type: 'KNOWLEDGE_DOC', action: 'UPDATED', id })
  const update = query.updateTable('knowledgeDocs').set({ groups, url, fileId: fileId ?? null, updatedAt: databaseNow })
  return found(await tx.first(update.where('id', '=', id).returning(docColumns)), 'Document')
}

/** Creates or replaces documents by key, all or none. One that has not changed is not touched. The caller has authorized it. */
export async function storeDocs(
  core: KnowledgeCore,
  standing: Standing,
  action: string,
  sources: Source[],
): Promise<Loaded> {
  const { db } = core
  const keys = sources.map(({ key }) => key)
  const known = await db.all(docs.where('workspaceId', '=', standing.workspaceId).where('key', '=', anyOf(keys)))
  const byKey = new Map(known.map((doc) => [doc.key, doc]))
  const prepared: Prepared[] = []
  const relabelled: [KnowledgeDoc, Source][] = []
  for (const source of sources) {
    const { key, format, language, tags } = source
    const doc = byKey.get(key)
    if (doc?.hash === source.hash && (language ?? doc.language) === doc.language) {
      if (isRelabelled(doc, source)) relabelled.push([doc, source])
      continue
    }
    const content = await source.read()
    prepared.push({
      ...(await prepare(core, standing.userId, { key, format, language, tags, content })),
      source,
      content,
    })
  }

  return db.transaction(async (tx): Promise<Loaded> => {
    const corpus = prepared.length + relabelled.length > 0 ? await lockCorpus(tx, standing.workspaceId) : 0
    for (const { fileId } of sources) if (fileId) found((await markUsed(tx, [fileId]))[0], 'File')
    const { rows = [], replaced = [] } = prepared.length > 0 ? await replaceDocs(tx, standing, corpus, prepared) : {}
    // Also from a node that has no embedding model itself.
    if (rows.length > 0) core.jobs.send(tx, 'embed', { failures: 0 })
    const changed = [...rows, ...(await Promise.all(relabelled.map((pair) => relabel(tx, standing, ...pair))))]
    const former = [...replaced, ...relabelled.map(([doc]) => doc)]
    releaseFiles(
      tx,
      former.flatMap(({ fileId }) => fileId ?? []),
    )
    const counts = {
      created: changed.length - former.length,
      updated: former.length,
      unchanged: sources.length - changed.length,
    }
    audit(tx, standing, action, (changed.length === 1 && changed[0]?.id) || standing.workspaceId, counts)
    const now = new Map([...byKey, ...changed.map((doc) => [doc.key, doc] as const)])
    return { docs: keys.flatMap((key) => now.get(key) ?? []), ...counts }
  }, 'patient')
}
