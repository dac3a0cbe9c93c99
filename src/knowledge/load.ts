import { sql } from 'kysely'
import { z } from 'zod'
import type { Actor } from '../access/actor.js'
import { audit } from '../access/audit.js'
import { announce } from '../access/changes.js'
import { groupList } from '../access/end-users.js'
import { authorize, isMember } from '../access/rules.js'
import { query } from '../db/query.js'
import type { Transaction } from '../db/transaction.js'
import { readFiles, releaseFiles } from '../documents/files.js'
import { mediaTypes } from '../documents/kinds.js'
import { readApart } from '../documents/reader.js'
import { badInput, found, RunwireError } from '../lib/errors.js'
import { keyOfPath, pathInFolder, type TextFile, uploadInput } from '../lib/file-path.js'
import { httpUrl, label, parseInput, withoutNulls } from '../lib/input.js'
import { sha256 } from '../lib/secrets.js'
import { plainLines } from '../lib/text.js'
import type { KnowledgeCore } from './core.js'
import { docs } from './reads.js'
import { type Source, storeDocs } from './store.js'
import { lockCorpus, removeFromIndex } from './word-index.js'

const labels = z.object({
  groups: groupList.optional(),
  language: z
    .string()
    .regex(/^[a-z]{2,3}(-[a-z\d]{1,8}){0,5}$/i, 'must be a BCP 47 tag, such as de or pt-BR')
    .optional(),
})

export const knowledgeFileInput = labels.extend({
  fileId: z.string(),
  key: pathInFolder.optional(),
  url: httpUrl.max(2000).optional(),
  tags: z.array(label).max(10).optional(),
})

export const hashOf = (isMarkdown: boolean, content: string) => sha256(`${isMarkdown} ${content}`)

function sourceOf(core: KnowledgeCore, { userId }: Actor, { path, content: given }: TextFile, index: number): Source {
  const [key, content, isMarkdown] = [keyOfPath(path), plainLines(given), !/\.te?xt$/i.test(path)]
  if (!/\.x?html?$/i.test(path))
    return {
      key,
      format: isMarkdown ? 'markdown' : 'text',
      hash: hashOf(isMarkdown, content),
      read: async () => content,
    }
  const read = () =>
    readApart(core, userId, { name: path, bytes: Buffer.from(content), charset: 'utf-8' }).then(
      ({ text }) => text,
      (error: unknown) => {
        const isOfFile = error instanceof RunwireError && error.details.field === 'file'
        throw isOfFile ? badInput(`files[${index}].content`, error.message.replace('file: ', '')) : error
      },
    )
  return { key, format: 'markdown', hash: sha256(`html ${content}`), read }
}

export async function loadKnowledge(core: KnowledgeCore, actor: Actor, input: { files: readonly TextFile[] }) {
  const { db, limits } = core
  limits.knowledgeFiles.check(input.files.length, 'The number of files')
  for (const [index, { content }] of input.files.entries())
    limits.documentBytes.checkBytes(content, `files[${index}].content`)
  const { workspaceId, files, ...given } = parseInput(uploadInput.extend(labels.shape), withoutNulls(input))
  const standing = await actor.enter(db, workspaceId)
  authorize(standing, 'administer')
  const sources = files.map((file, index) => ({ ...sourceOf(core, actor, file, index), ...given }))
  const keys = sources.map(({ key }) => key)
  for (const [index, key] of keys.entries()) {
    const first = keys.indexOf(key)
    if (first < index) throw badInput(`files[${index}].path`, `has the same key as ${files[first]?.path}: ${key}`)
  }
  return storeDocs(core, standing, 'loadKnowledge', sources)
}

export async function addKnowledgeFile(core: KnowledgeCore, actor: Actor, input: object) {
  const { db } = core
  const given = parseInput(knowledgeFileInput, withoutNulls(input))
  const file = found((await readFiles(db, actor, [given.fileId]))[0], 'File')
  const standing = await actor.enter(db, file.workspaceId)
  authorize(standing, 'administer')
  if (file.chars === 0) throw badInput('fileId', 'is an image, which has no text layer')
  const { text } = found(await db.first(query.selectFrom('files').select('text').where('id', '=', file.id)), 'File')
  const format = file.mediaType === mediaTypes.pdf ? 'pages' : file.mediaType === mediaTypes.text ? 'text' : 'markdown'
  const key = given.key ?? parseInput(z.object({ key: pathInFolder }), { key: keyOfPath(file.name) }).key
  const hash = sha256(JSON.stringify([format, given.tags]) + text)
  const loaded = await storeDocs(core, standing, 'addKnowledgeFile', [
    { ...given, key, format, hash, read: async () => text },
  ])
  return found(loaded.docs[0], 'Document')
}

export function deleteKnowledgeDoc({ db }: KnowledgeCore, actor: Actor, id: string): Promise<void> {
  return db.transaction(async (tx) => {
    const [, standing] = await actor.reach(tx, await tx.first(docs.where('id', '=', id)), isMember, 'Document')
    authorize(standing, 'administer')
    const corpus = await lockCorpus(tx, standing.workspaceId)
    const deleted = query.deleteFrom('knowledgeDocs').where('id', '=', id).returning(['number', 'key', 'fileId'])
    const { number, key, fileId } = found(await tx.first(deleted), 'Document')
    removeFromIndex(tx, corpus, [number])
    releaseFiles(tx, fileId ? [fileId] : [])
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
