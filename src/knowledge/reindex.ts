import { sql } from 'kysely'
import { query } from '../db/query.js'
import { hasCode } from '../lib/errors.js'
import { hasStemmer, noteLanguages } from '../search/languages.js'
import type { KnowledgeCore } from './core.js'
import { hashOf } from './load.js'
import { prepare } from './store.js'
import { addToIndex, lockCorpus, removeFromIndex } from './word-index.js'

const waiting = query
  .selectFrom('knowledgeDocs')
  .select(['number', 'workspaceId', 'key', 'content', 'hash'])
  .where('language', 'is', null)

/** Gives false once no document is left. Each changes in one transaction, so it can be searched throughout. */
async function reindexOne(core: KnowledgeCore): Promise<boolean> {
  const doc = await core.db.first(waiting.orderBy('number').limit(1))
  if (!doc) return false
  const { number: old, workspaceId, key, content } = doc
  const format = doc.hash === hashOf(false, content) ? 'text' : 'markdown'
  const { language = '', chunks } =
    (await prepare(core, 'upkeep', { key, content, format }).catch((error: unknown) => {
      // It keeps the index that it has.
      if (!hasCode(error, 'BAD_USER_INPUT') && !hasCode(error, 'LIMIT_EXCEEDED')) throw error
    })) ?? {}
  await core.db.transaction(async (tx) => {
    const corpus = await lockCorpus(tx, workspaceId)
    const update = query.updateTable('knowledgeDocs').where('number', '=', old)
    if (!(await tx.first(update.set({ language, format }).returning('id'))) || !chunks) return
    const stored = await tx.all(
      sql<{ text: string }>`select text from knowledge_chunks where doc = ${old} order by position`,
    )
    const isSplitAlike =
      stored.length === chunks.length && stored.every(({ text }, index) => text === chunks[index]?.text)
    if (isSplitAlike && !hasStemmer(language)) return
    const { number } = await tx.one(
      update.set({ number: sql`default`, ...(!isSplitAlike && { embeddedWith: '' }) }).returning('number'),
    )
    await addToIndex(tx, corpus, [{ doc: number, chunks }])
    // A chunk whose text stays keeps its vector, which would cost money to make again.
    tx.write(sql`
      update knowledge_vectors set doc = ${number} where doc = ${old} and position in (
        select position from knowledge_chunks was join knowledge_chunks now using (position, text)
        where was.doc = ${old} and now.doc = ${number}
      )`)
    removeFromIndex(tx, corpus, [old])
    tx.write(noteLanguages([{ workspaceId, language }]))
    if (!isSplitAlike) core.jobs.send(tx, 'embed', { failures: 0 })
  }, 'upkeep')
  return true
}

/** Indexes the documents of an earlier release again, in their own language, until the signal. */
export async function reindexOldDocs(core: KnowledgeCore, signal: AbortSignal): Promise<void> {
  while (!signal.aborted && (await reindexOne(core)));
}
