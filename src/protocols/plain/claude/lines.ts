import { createHash } from 'node:crypto'
import type { SessionEvent } from '../../../events/tables.js'
import type { ErrorCode } from '../../../lib/errors.js'
import { parseKeepingDigits } from '../../../lib/exact-json.js'
import type { Message, StopReason } from '../../../sessions/messages/tables.js'
import type { Task } from '../../../sessions/tables.js'
import type { UsageTotal } from '../../../usage/records.js'

/** A line of Claude Code's output, before it is stamped. */
export type Line = { type: string } & Record<string, unknown>

const stopReasons: Record<StopReason, string | null> = {
  END_TURN: 'end_turn',
  TOOL_USE: 'tool_use',
  MAX_TOKENS: 'max_tokens',
  REFUSAL: 'refusal',
  MAX_ITERATIONS: 'end_turn',
  CANCELLED: null,
  ERROR: null,
}

const failureSubtypes: Partial<Record<ErrorCode, string>> = {
  BUDGET_EXCEEDED: 'error_max_budget_usd',
  INVALID_OUTPUT: 'error_max_structured_output_retries',
}

export const stopReasonOf = (reason: StopReason | null) => reason && stopReasons[reason]

/** Readers of this format add the counts up unchecked, so what is unknown or hidden is zero. */
export const tokensOf = (usage: UsageTotal | null) => ({
  input_tokens: usage?.inputTokens ?? 0,
  cache_creation_input_tokens: usage?.cacheWriteTokens ?? 0,
  cache_read_input_tokens: usage?.cacheReadTokens ?? 0,
  output_tokens: usage?.outputTokens ?? 0,
})

/** An agent's tools and skills can change, and a replayed line must not, so the lists are empty. */
export const initLine = (task: Task): Line => ({
  type: 'system',
  subtype: 'init',
  task_id: task.id,
  model: task.model ?? '',
  cwd: '',
  tools: [],
  mcp_servers: [],
  permissionMode: 'default',
  slash_commands: [],
  apiKeySource: 'none',
  claude_code_version: '',
  output_style: 'default',
  agents: [],
  skills: [],
  plugins: [],
})

export const toolResultLine = ({ body }: Message<'TOOL_RESULT'>): Line => ({
  type: 'user',
  message: {
    role: 'user',
    content: [{ tool_use_id: body.toolUseId, type: 'tool_result', content: body.text, is_error: body.isError }],
  },
  parent_tool_use_id: null,
})

function subtypeOf({ status, stopReason, errorCode }: Task): string {
  if (status === 'COMPLETED') return stopReason === 'MAX_ITERATIONS' ? 'error_max_turns' : 'success'
  return (errorCode && failureSubtypes[errorCode]) ?? 'error_during_execution'
}

/** For a task that has ended. `failure` is what the reader may know of why it failed. */
export function endLines(task: Task, turns: number, usage: UsageTotal | null, failure: string | undefined): Line[] {
  const subtype = subtypeOf(task)
  const problem = task.status === 'CANCELLED' ? 'The task was cancelled.' : failure
  const result: Line = {
    type: 'result',
    subtype,
    task_id: task.id,
    is_error: task.status !== 'COMPLETED',
    duration_ms: task.startedAt ? Number(task.completedAt) - Number(task.startedAt) : 0,
    duration_api_ms: 0,
    num_turns: turns,
    result: task.result ?? problem ?? '',
    ...(task.outputJson && { structured_output: parseKeepingDigits(task.outputJson) }),
    ...(subtype !== 'success' && { errors: problem ? [problem] : [] }),
    stop_reason: stopReasonOf(task.stopReason),
    total_cost_usd: usage?.costUsd ?? 0,
    usage: tokensOf(usage),
    modelUsage: {},
    permission_denials: [],
  }
  return [result, { type: 'done' }]
}

/** Adds the session and a uuid, which comes from the line's place in the log and so is the same for every reader. */
export function stamp(line: Line, { sessionId, sequence }: SessionEvent, index: number): Line {
  if (line.type === 'done') return line
  const hash = createHash('sha256').update(`${sessionId} ${sequence} ${index}`).digest('hex')
  const uuid = hash.replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5')
  return { ...line, session_id: sessionId, uuid }
}
