import { z } from 'zod'
import { filledText, jsonObject, label, withoutNulls } from '../lib/input.js'
import { isPlainObject } from '../lib/json.js'

const checkText = filledText.max(2000)
const toolPattern = z.string().regex(/^[\w*-]{1,128}$/, 'must be a tool name, in which * is a wildcard')
const check = z
  .strictObject({
    contains: checkText,
    lacks: checkText,
    callsTool: toolPattern,
    avoidsTool: toolPattern,
    rubric: checkText,
  })
  .partial()
  .refine(
    (given) => Object.keys(given).length === 1,
    'must have exactly one of contains, lacks, callsTool, avoidsTool and rubric',
  )

const recordedCall = z.strictObject({
  tool: z.string().min(1).max(128),
  input: jsonObject.default({}),
  output: z.string(),
  isError: z
    .boolean()
    .transform((isError) => isError || undefined)
    .optional(),
})
export type RecordedCall = z.output<typeof recordedCall>

/** A case's conversation as a file holds it: the messages before its prompt, and the calls that have a result ready. */
const conversation = z.strictObject({
  history: z
    .array(
      z.strictObject({
        role: z.enum(['user', 'assistant']),
        text: z.string().default(''),
        calls: z.array(recordedCall).optional(),
      }),
    )
    .default([]),
  calls: z.array(recordedCall).default([]),
})
export type Conversation = z.output<typeof conversation>

export const caseFields = z.object({
  name: label,
  prompt: filledText,
  conversation,
  checks: z
    .array(z.preprocess((given) => (isPlainObject(given) ? withoutNulls(given) : given), check))
    .min(1)
    .max(20),
})
