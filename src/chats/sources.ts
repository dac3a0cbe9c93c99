import { sql } from 'kysely'
import type { Executor } from '../db/executor.js'
import { readableBody } from '../sessions/messages/readable-body.js'
import type { Citation } from '../sessions/messages/tables.js'
import type { Task } from '../sessions/tables.js'

export interface CitedSource extends Citation {
  /** The same for every citation of one page of one source. */
  id: string
}

/** Each page that is cited, once, with its first citation. */
export function sourcesOf(citations: readonly Citation[] = []): CitedSource[] {
  const idOf = ({ docKey, url, title, page }: Citation) => `${docKey ?? url ?? title}${page ? `#page=${page}` : ''}`
  const firsts = new Map(citations.toReversed().map((citation) => [idOf(citation), citation]))
  return [...new Set(citations.map(idOf))].map((id) => ({ ...(firsts.get(id) as Citation), id }))
}

export const labelOf = ({ title, page }: Citation) => (page ? `${title}, page ${page}` : title)

export async function readSourcesOfTask(db: Executor, { id, sessionId, queuedSequence }: Task) {
  const responses = await db.all(sql<{ citations: Citation[] | null }>`
    select ${readableBody} -> 'citations' as citations from messages
    where session_id = ${sessionId} and sequence > ${queuedSequence} and task_id = ${id} and kind = 'ASSISTANT' order by sequence`)
  return sourcesOf(responses.flatMap(({ citations }) => citations ?? []))
}
