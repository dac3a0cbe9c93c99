import { sql } from 'kysely'
import type { Executor } from '../../db/executor.js'
import type { Part } from './parts.js'

// A side effect stays in the model's view, whatever is retried or edited, so that it is not made twice.

const mostTold = 50
const longestTold = 1000

/** Reads `call`. The first release marked no call that a client or another agent answered. An imported call has no task and no mark. */
const hadEffect = sql`call.kind = 'TOOL_USE' and (call.task_id is not null or not call.repeatable) and not coalesce(call.repeatable, call.status <> 'DONE')`

/** The sequence of the first response after this one that follows all the side effects. Null if there is none. */
export async function firstAfterEffects(db: Executor, sessionId: string, after: number): Promise<number | null> {
  const later = sql`session_id = ${sessionId} and not removed and sequence > ${after}`
  const { sequence } = await db.one(sql<{ sequence: number | null }>`
    select min(sequence) as sequence from messages where ${later} and kind = 'ASSISTANT'
      and sequence > (select coalesce(max(sequence), 0) from messages call where ${later} and ${hadEffect})`)
  return sequence
}

/** For the session's next message: the side effects that edits have removed since the last one that the model sees. */
export async function readPastEffects(db: Executor, sessionId: string): Promise<Part[]> {
  const calls = await db.all(sql<{ tool: string; input: string; result: string | null }>`
    select call.body ->> 'toolName' as tool, left(call.body ->> 'input', ${longestTold}) as input,
      (select left(body ->> 'text', ${longestTold}) from messages where id = call.result_id) as result
    from messages call
    where session_id = ${sessionId} and removed and ${hadEffect} and sequence > (
      select coalesce(max(sequence), 0) from messages where session_id = ${sessionId} and not removed and not left_out
    )
    order by sequence desc limit ${mostTold}`)
  const text = calls
    .map(({ tool, input, result }) => `${tool} ${input} gave: ${result}`)
    .reverse()
    .join('\n')
  return text ? [{ origin: 'runwire', type: 'pastEffects', text }] : []
}
