import { sql } from 'kysely'
import type { Executor } from '../../db/executor.js'
import { query } from '../../db/query.js'
import type { ToolUse, ToolUseWait } from '../messages/tables.js'
import type { CallOutcome } from '../messages/tool-calls.js'

// How a delegated task hangs together with the tasks above it.

/** Reads `tasks`. The ids of the tasks above it and of their sessions, all of which its cost counts against. */
export const chargedAbove = sql<string[] | null>`
  case when tasks.parent_call_id is not null then tasks.ancestor_ids || array(
    select session_id from tasks link where link.id = any(tasks.ancestor_ids)
  ) end`

export const readChild = (db: Executor, call: Pick<ToolUse, 'id'>) =>
  db.first(
    query
      .selectFrom('wholeTasks')
      .select(['id', 'sessionId', 'status', 'result', 'errorCode', 'errorMessage'])
      .where('parentCallId', '=', call.id),
  )

/** Undefined while the child is at work. */
export function outcomeOfChild(child: Awaited<ReturnType<typeof readChild>>): CallOutcome | undefined {
  const failed = (how: string) => ({ text: `The delegated task ${how}`, isError: true })
  switch (child?.status) {
    case undefined:
      return failed('was deleted.')
    case 'COMPLETED':
      return { text: child.result ?? '', isError: false }
    case 'CANCELLED':
      return failed('was cancelled.')
    case 'FAILED':
      return failed(`failed with ${child.errorCode}: ${child.errorMessage}`)
    default:
      return undefined
  }
}

/** The calls that a task waits for, and those of the tasks below it that wait for approval. */
export const readAwaited = (db: Executor, taskId: string) =>
  db.all(sql<{ id: string; own: boolean; sessionId: string; awaiting: ToolUseWait }>`
    with recursive awaited as (
      select id, session_id, task_id, sequence, awaiting from messages
      where task_id = ${taskId} and kind = 'TOOL_USE' and result_id is null
      union all
      select call.id, call.session_id, call.task_id, call.sequence, call.awaiting
      from awaited join tasks on parent_call_id = awaited.id and status = 'WAITING'
      join messages call on call.task_id = tasks.id and kind = 'TOOL_USE' and result_id is null
    )
    select id, session_id, awaiting, task_id = ${taskId} as own from awaited
    where awaiting = 'APPROVAL' or awaiting is not null and task_id = ${taskId} order by task_id, sequence`)
