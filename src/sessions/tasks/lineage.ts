import { sql } from 'kysely'
import type { Agent } from '../../catalog/tables.js'
import type { Executor } from '../../db/executor.js'
import { query } from '../../db/query.js'
import type { ToolUse } from '../messages/tables.js'
import type { CallOutcome } from '../messages/tool-calls.js'

// How a delegated task hangs together with the tasks above it.

/** Reads `tasks`, joined to its `agents`. The strictest policy in the chain, as each agent has it now. */
export const writePolicyInChain = sql<Agent['writePolicy']>`
  case when tasks.parent_call_id is null then agents.write_policy else (
    select above.write_policy from tasks link join agents above on above.id = link.agent_id
    where link.id = any(tasks.ancestor_ids || tasks.id)
    order by array_position(array['DENY', 'ASK', 'ALLOW'], above.write_policy) limit 1
  ) end`

/** Reads `tasks`. The ids of the tasks above it and of their sessions, all of which its cost counts against. */
export const chargedAbove = sql<string[] | null>`
  case when tasks.parent_call_id is not null then tasks.ancestor_ids || array(
    select session_id from tasks link where link.id = any(tasks.ancestor_ids)
  ) end`

export const readChild = (db: Executor, call: Pick<ToolUse, 'id'>) =>
  db.first(
    query
      .selectFrom('tasks')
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
