import { sql } from 'kysely'
import type { Executor } from '../../../db/executor.js'

/**
 * The latest sequence that tells all about `cursor`: where the task in progress there took over the session, or else
 * just before an imported response, whose calls may lie beyond the cursor.
 */
export async function rewind(db: Executor, sessionId: string, cursor: number): Promise<number> {
  const { start } = await db.one(sql<{ start: number }>`
    with head as (
      select min(queued_sequence) as queued from tasks
      where session_id = ${sessionId} and queued_sequence <= ${cursor}
        and (finished_sequence is null or finished_sequence > ${cursor})
    ), response as (
      select sequence, task_id from messages
      where session_id = ${sessionId} and sequence <= ${cursor} and kind = 'ASSISTANT'
      order by sequence desc limit 1
    )
    select least(
      ${cursor}::int,
      (
        select greatest(queued, (
          select max(finished_sequence) from tasks where session_id = ${sessionId} and queued_sequence < queued
        )) from head
      ),
      (select sequence - 1 from response where task_id is null)
    ) as start`)
  return start
}
