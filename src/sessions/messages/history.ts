import { sql } from 'kysely'
import { type Executor, precompiled } from '../../db/executor.js'
import { anyOf, query } from '../../db/query.js'
import type { LockedSession } from '../locked-session.js'
import type { TaskState } from '../session-state.js'
import type { Message } from './tables.js'

/**
 * What a run starts from: the messages that no summary covers, and the one that it pins. Under `historyMessages` it
 * reaches back one turn further than needed, and no more, so that its cost does not grow with the session.
 */
export const liveHistory = precompiled((taskId) => {
  const sessionId = sql`(select session_id from task)`
  const shown = sql`session_id = ${sessionId} and not removed and not left_out`
  return sql<Message>`
    with task as materialized (
      select session_id, (runtime_config ->> 'historyMessages')::int as most
      from tasks join agents on agents.id = tasks.agent_id
      join agent_versions version on version.id = coalesce(agent_version_id, version_id) where tasks.id = ${taskId}
    ), compaction as (
      select covers_through, pinned_message_id from compactions
      where session_id = ${sessionId} order by sequence desc limit 1
    ), window_start as (
      select (
        select sequence from messages where ${shown} and kind = 'USER' and left(body::text, 30) not like '%"steers":true%' and sequence <= (
          select sequence from messages where ${shown} order by sequence desc offset most limit 1
        )
        order by sequence desc limit 1
      ) as sequence
      from task where most is not null
    )
    select * from messages where id = (select pinned_message_id from compaction)
    union all
    select * from messages
    where ${shown}
      and sequence >= greatest(0, (select covers_through + 1 from compaction), (select sequence from window_start))
    order by sequence`
})

export const readHistoryFrom = (db: Executor, sessionId: string, sequence: number) =>
  db.all(sql<Message>`
    select * from messages
    where session_id = ${sessionId} and not removed and not left_out and sequence >= ${sequence} order by sequence`)

/**
 * Takes the messages from this sequence on out of the conversation, with any summary that covered them. A call that
 * stays keeps its result.
 */
export async function removeMessagesFrom(session: LockedSession, taskId: string | null, sequence: number) {
  const { tx, id } = session
  const removed = await tx.all(
    query
      .updateTable('messages')
      .set({ removed: true, removedAt: session.state.lastSequence + 1 })
      .where('sessionId', '=', id)
      .where('sequence', '>=', sequence)
      .where('removed', '=', false)
      .where(sql<boolean>`id not in (
        select result_id from messages where session_id = ${id} and sequence < ${sequence} and not removed and result_id is not null
      )`)
      .returning(['id', 'kind', 'sequence']),
  )
  const [first] = removed.sort((a, b) => a.sequence - b.sequence)
  if (!first) return
  tx.write(query.deleteFrom('compactions').where('sessionId', '=', id).where('coversThrough', '>=', first.sequence))
  session.append(taskId, 'MessagesRemoved', { messageIds: removed.map((message) => message.id) })
  session.change({ turnCount: session.state.turnCount - removed.filter(({ kind }) => kind === 'USER').length })
}

export const setLeftOut = ({ tx }: LockedSession, ids: readonly string[], leftOut: boolean) =>
  tx.write(query.updateTable('messages').set({ leftOut }).where('id', '=', anyOf(ids)).where('leftOut', '!=', leftOut))

/** For parts that clients do not see, since what they see of a message never changes. */
export const replaceBody = ({ tx }: LockedSession, id: string, body: Message<'USER'>['body']) =>
  tx.update('messages', id, { body })

/** Reads `messages`. Whether it was part of the conversation when the log had reached this sequence. */
export const stoodAt = (sequence: number) =>
  sql<boolean>`(sequence <= ${sequence} and coalesce(not removed or removed_at > ${sequence}, false))`

/** The ids of the steering messages that a response has crossed, if its request was made at this sequence. */
export async function readCrossed(session: LockedSession, { steeredAt }: TaskState, sequence: number) {
  if (!steeredAt || steeredAt <= sequence) return undefined
  session.writeMessages()
  const messages = query.selectFrom('messages').select('id').where('sessionId', '=', session.id)
  return (await session.tx.all(messages.where('kind', '=', 'USER').where('sequence', '>', sequence))).map(
    ({ id }) => id,
  )
}
