import { z } from 'zod'
import { label, lenient } from '../../lib/input.js'
import { tryParseJson } from '../../lib/json.js'

// The parts of Claude Code's output that the daemon reads.

const listOf = <T extends z.ZodType>(schema: T) => z.array(lenient(schema)).catch([])
const text = lenient(z.string())
const amount = lenient(z.number().min(0).max(1e12))

const usage = lenient(
  z.object({
    input_tokens: amount,
    output_tokens: amount,
    cache_read_input_tokens: amount,
    cache_creation_input_tokens: amount,
  }),
)

const block = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text: z.string() }),
  z.object({ type: z.literal('thinking'), thinking: z.string() }),
  z.object({ type: z.literal('tool_use'), id: label, name: label, input: z.unknown().optional() }),
  z.object({
    type: z.literal('tool_result'),
    tool_use_id: label,
    content: z.union([z.string(), z.array(z.object({ type: text, text }))]).catch(''),
    is_error: lenient(z.boolean()),
  }),
])

const message = z.object({ id: text, model: lenient(label), content: listOf(block), stop_reason: text, usage })

const event = z.discriminatedUnion('type', [
  z.object({ type: z.literal('message_start'), message }),
  z.object({ type: z.literal('content_block_delta'), delta: z.object({ text, thinking: text }) }),
  z.object({ type: z.literal('message_delta'), delta: z.object({ stop_reason: text }), usage }),
])

const modelUsage = z.object({
  inputTokens: amount,
  outputTokens: amount,
  cacheReadInputTokens: amount,
  cacheCreationInputTokens: amount,
})

const line = z.discriminatedUnion('type', [
  z.object({ type: z.literal('system'), subtype: text, session_id: lenient(label), task_id: text, task_type: text }),
  z.object({ type: z.literal('stream_event'), event, parent_tool_use_id: text }),
  z.object({ type: z.literal('assistant'), message, parent_tool_use_id: text, error: text }),
  z.object({ type: z.literal('user'), message }),
  z.object({
    type: z.literal('result'),
    subtype: text,
    is_error: lenient(z.boolean()),
    result: text,
    errors: listOf(z.string()),
    stop_reason: text,
    total_cost_usd: amount,
    modelUsage: lenient(z.record(z.string(), modelUsage)),
  }),
])

export type Line = z.output<typeof line>
export type Result = Extract<Line, { type: 'result' }>
export type Message = z.output<typeof message>
export type Block = z.output<typeof block>
export type StreamEvent = z.output<typeof event>

/** Undefined for what is not JSON, or of a kind that the daemon has no use for. */
export const parseLine = (printed: string): Line | undefined => line.safeParse(tryParseJson(printed)).data
