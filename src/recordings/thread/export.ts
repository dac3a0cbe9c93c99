import { sql } from 'kysely'
import type { Executor } from '../../db/executor.js'
import { anyOf, query } from '../../db/query.js'
import { groupBy } from '../../lib/collections.js'
import { contentOf } from '../../sessions/messages/content.js'
import type { Message } from '../../sessions/messages/tables.js'
import { type Thread, type ThreadMessage, toThreadBlock } from './document.js'

type Tokens = NonNullable<Thread['token_usage']>
type Row = Message & { tokens: Tokens | null; fromThread: boolean }

/** Older versions of Python cannot read a `Z`. */
const timeOf = (date: Date) => date.toISOString().replace('Z', '000+00:00')

/** A message that came from a thread.json is read as its source alone. */
const exported = (sessionIds: readonly string[]) => sql`
  select id, session_id, task_id, sequence, kind, status, created_at, from_thread,
    case when from_thread then json_build_object('imported', body -> 'imported') else body end as body
  from messages, lateral (
    select task_id is null and exists (select from imported_threads where session_id = messages.session_id) as from_thread
  ) as source
  where session_id = any(${sessionIds}) and not removed`

function entryOf(row: Row): ThreadMessage | [] {
  if (row.fromThread) return (row.body.imported as ThreadMessage | null) ?? []
  const { id } = row
  if (row.kind === 'TOOL_USE') {
    const status = (row.status ?? 'PENDING').toLowerCase() as Lowercase<NonNullable<Row['status']>>
    return { type: 'tool_use', id, tool_name: row.body.toolName, input: row.body.input, status }
  }
  if (row.kind === 'TOOL_RESULT') {
    const { toolUseId, text, isError } = row.body
    return { type: 'tool_result', tool_use_id: toolUseId, output: isError ? null : text, error: isError ? text : null }
  }
  const content = contentOf(row).flatMap((block) =>
    block.type === 'thinking'
      ? []
      : toThreadBlock(block.type === 'file' ? { type: 'text', text: `[File: ${block.name}]` } : block),
  )
  const spoken = { id, content, timestamp: timeOf(row.createdAt) }
  if (row.kind === 'USER') return { type: 'user', ...spoken }
  return { type: 'assistant', ...spoken, model: row.body.model, token_usage: row.tokens }
}

function threadOf(head: Thread, rows: readonly Row[]): Thread {
  const thread = { ...head, messages: rows.flatMap(entryOf) }
  for (const { taskId, createdAt, tokens } of rows) {
    if (taskId !== null) thread.updated = timeOf(createdAt)
    if (!tokens) continue
    thread.token_usage = {
      ...thread.token_usage,
      input_tokens: (thread.token_usage?.input_tokens ?? 0) + tokens.input_tokens,
      output_tokens: (thread.token_usage?.output_tokens ?? 0) + tokens.output_tokens,
    }
  }
  return thread
}

/** For sessions that the actor has reached. Undefined for one that has just been deleted. */
export async function exportThreads(db: Executor, ids: string[]): Promise<(Thread | undefined)[]> {
  const [sessions, rows] = await Promise.all([
    db.all(
      query
        .selectFrom('sessions')
        .leftJoin('importedThreads', 'importedThreads.sessionId', 'sessions.id')
        .select(['id', 'createdAt', 'head'])
        .where('id', '=', anyOf(ids)),
    ),
    db.all(sql<Row>`
      select own.*, (
        select json_build_object(
          'input_tokens', input_tokens + cache_read_tokens + cache_write_tokens, 'output_tokens', output_tokens
        ) from usage_records where id = own.id
      ) as tokens
      from (${exported(ids)}) as own order by sequence`),
  ])
  const bySession = groupBy(rows, ({ sessionId }) => sessionId)
  const threads = new Map(
    sessions.map(({ id, createdAt, head }) => {
      const own = { id, messages: [], created: timeOf(createdAt), updated: timeOf(createdAt) }
      return [id, threadOf((head as Thread | null) ?? own, bySession.get(id) ?? [])]
    }),
  )
  return ids.map((id) => threads.get(id))
}
