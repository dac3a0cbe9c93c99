import { sql } from 'kysely'
import type { Standing } from '../access/actor.js'
import { partsReader, readerOf } from '../access/reader.js'
import { isMember } from '../access/rules.js'
import type { Listing } from '../db/paging.js'
import { query } from '../db/query.js'
import { asTag } from '../search/terms.js'
import type { KnowledgeDoc } from './tables.js'

export const docColumns = [
  'id',
  'workspaceId',
  'number',
  'key',
  'title',
  'summary',
  'tags',
  'chars',
  'hash',
  'groups',
  'url',
  'fileId',
  'language',
  'embeddedWith',
  'updatedAt',
] as const

export const docs = query.selectFrom('knowledgeDocs').select(docColumns)

export const readDocs = readerOf(isMember, (id) => docs.where('id', '=', id))

export const readDocContents = readerOf(isMember, (id) =>
  query.selectFrom('knowledgeDocs').select(['id', 'workspaceId', 'content']).where('id', '=', id),
)

interface DocFilter {
  tag?: string | null
  keyPrefix?: string | null
}

export function workspaceDocs(standing: Standing, { tag, keyPrefix }: DocFilter): Listing<KnowledgeDoc> {
  let rows = docs.where((doc) => doc.lit(isMember(standing)))
  if (tag != null) rows = rows.where(sql<boolean>`${asTag(tag)} = any(tags)`)
  if (keyPrefix) rows = rows.where('key', '>=', keyPrefix).where(sql<boolean>`starts_with(key, ${keyPrefix})`)
  return {
    order: { name: 'knowledgeDocs', direction: 'asc', keys: [['key', 'text']] },
    rows: (workspaceId) => rows.where('workspaceId', '=', workspaceId),
  }
}

export const readDocDigests = partsReader(
  (id) => sql<{ id: string; sha256: string; isPlain: boolean }>`
    select id, encode(sha256(convert_to(content, 'UTF8')), 'hex') as sha256, format is not distinct from 'text' as is_plain
    from knowledge_docs where id = ${id}`,
)
