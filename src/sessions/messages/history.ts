import { sql } from 'kysely'
import { type Executor, precompiled } from '../../db/executor.js'
import { query } from '../../db/query.js'
import type { Passage } from '../../knowledge/tables.js'
import type { LockedSession } from '../locked-session.js'
import type { Message } from './tables.js'

/**
 * What a run starts from: the messages that no summary covers, and the one that it pins. Under `historyMessages` it
 * reaches back one turn further than needed, and no more, so that its cost does not grow with the session.
 */
export const liveHistory = precompiled(
  (sessionId) => sql<Message>`
    with compaction as (
      select covers_through, pinned_message_id from compactions
      where session_id = ${sessionId} order by sequence desc limit 1
    ), window_start as (
      select (
        select sequence from messages
        where session_id = sessions.id and not removed and kind = 'USER' and sequence <= (
          select sequence from messages where session_id = sessions.id and not removed
          order by sequence desc offset (runtime_config ->> 'historyMessages')::int limit 1
        )
        order by sequence desc limit 1
      ) as sequence
      from sessions join agents on agents.id = agent_id
      where sessions.id = ${sessionId} and runtime_config ->> 'historyMessages' is not null
    )
    select * from messages where id = (select pinned_message_id from compaction)
    union all
    select * from messages
    where session_id = ${sessionId} and not removed
      and sequence >= greatest(0, (select covers_through + 1 from compaction), (select sequence from window_start))
    order by sequence`,
)

export const readHistoryFrom = (db: Executor, sessionId: string, sequence: number) =>
  db.all(sql<Message>`
    select * from messages where session_id = ${sessionId} and not removed and sequence >= ${sequence} order by sequence`)

/** Takes the messages from this sequence on out of the conversation, with any summary that covered them. */
export async function removeMessagesFrom(session: LockedSession, taskId: string, sequence: number): Promise<void> {
  const { tx, id } = session
  const removed = await tx.all(
    query
      .updateTable('messages')
      .set({ removed: true })
      .where('sessionId', '=', id)
      .where('sequence', '>=', sequence)
      .where('removed', '=', false)
      .returning(['id', 'kind', 'sequence']),
  )
  const [first] = removed.sort((a, b) => a.sequence - b.sequence)
  if (!first) return
  tx.write(query.deleteFrom('compactions').where('sessionId', '=', id).where('coversThrough', '>=', first.sequence))
  session.append(taskId, 'MessagesRemoved', { messageIds: removed.map((message) => message.id) })
  session.change({ turnCount: session.state.turnCount - removed.filter(({ kind }) => kind === 'USER').length })
}

export function attachPassages({ tx }: LockedSession, { id, body }: Message<'USER'>, passages: Passage[]): void {
  tx.write(
    query
      .updateTable('messages')
      .set({ body: { ...body, passages } })
      .where('id', '=', id),
  )
}
