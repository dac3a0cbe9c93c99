import { z } from 'zod'
import { label } from '../../lib/input.js'
import { isPlainObject, type Json, type JsonObject } from '../../lib/json.js'
import { perCount } from '../../usage/records.js'

const amount = z.number().min(0).max(1e15)
const count = amount.nullish().transform((value) => value ?? 0)

const usage = z.object({ ...perCount(() => count), costUsd: amount.nullish() })

const stopReason = z.enum(['END_TURN', 'TOOL_USE', 'MAX_TOKENS', 'MAX_ITERATIONS', 'REFUSAL', 'CANCELLED', 'ERROR'])

const output = z
  .object({
    textDelta: z.string().nullish(),
    thinkingDelta: z.string().nullish(),
    messageEnd: z.object({ model: label, stopReason: stopReason.nullish(), usage: usage.nullish() }).nullish(),
    toolUse: z
      .object({
        callId: label,
        toolName: label,
        input: z.custom<Json>().transform((input): JsonObject => (isPlainObject(input) ? input : { value: input })),
      })
      .nullish(),
    toolResult: z.object({ callId: label, output: z.string().nullish(), error: z.string().nullish() }).nullish(),
  })
  .refine(
    (fields) => Object.values(fields).filter((value) => value != null).length === 1,
    'must have exactly one field',
  )

export const reportInput = z.object({
  runId: z.string(),
  batch: z.int().min(1),
  output: z.array(output),
  agentSessionId: label.nullish(),
  workDir: z.string().max(4096).nullish(),
})

export const finishInput = z.object({
  runId: z.string(),
  result: z.string().nullish(),
  error: z.string().nullish(),
  errorCode: z.enum(['RUNTIME_ERROR', 'BUDGET_EXCEEDED'], 'must be RUNTIME_ERROR or BUDGET_EXCEEDED').nullish(),
  stopReason: z
    .enum(['END_TURN', 'MAX_TOKENS', 'MAX_ITERATIONS', 'REFUSAL'], 'is no way for a task to complete')
    .nullish(),
  usage: usage.nullish(),
})

export type Output = z.output<typeof output>
export type ReportedUsage = z.output<typeof usage>
