import { z } from 'zod'
import { jsonObject, parseInput, withoutNulls } from '../../lib/input.js'
import { declaredFunction } from '../chat-requests.js'
import { contentOf, entriesOf, type FlatMessage, functionCall } from '../function-history.js'

const content = contentOf(
  z.union(
    [
      z.object({ type: z.literal('text'), text: z.string() }),
      z.object({ type: z.literal('refusal'), refusal: z.string() }).transform(({ refusal }) => ({ text: refusal })),
      z
        .object({ image_url: z.object({ url: z.string() }) })
        .transform(({ image_url }) => ({ file: { data: image_url.url } })),
      z
        .object({ file: z.object({ file_data: z.string(), filename: z.string().optional() }) })
        .transform(({ file }) => ({ file: { data: file.file_data, name: file.filename } })),
    ],
    'must be a part of type text, image_url or file, with its data',
  ),
)

const message = z.discriminatedUnion('role', [
  z
    .object({
      role: z.enum(['system', 'developer', 'user', 'assistant']),
      content,
      tool_calls: z.array(functionCall).nullish(),
    })
    .transform(({ tool_calls, ...rest }): FlatMessage => ({ ...rest, calls: tool_calls ?? undefined })),
  z
    .object({ role: z.literal('tool'), content, tool_call_id: z.string() })
    .transform(({ role, content, tool_call_id }): FlatMessage => ({ role, content, callId: tool_call_id })),
])

const schemaOfFormat = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text') }).transform(() => undefined),
  z.object({ type: z.literal('json_object') }).transform(() => ({ type: 'object' })),
  z
    .object({
      type: z.literal('json_schema'),
      json_schema: z.object({ schema: jsonObject.default({ type: 'object' }) }),
    })
    .transform(({ json_schema }) => json_schema.schema),
])

/** The agent's own settings decide the rest, such as the temperature, so those fields are passed over. */
const body = z.object({
  model: z.string(),
  messages: z.array(message).transform(entriesOf),
  stream: z.boolean().default(false),
  stream_options: z.object({ include_usage: z.boolean().nullish() }).optional(),
  tools: z.array(z.object({ type: z.literal('function'), function: declaredFunction })).default([]),
  tool_choice: z
    .enum(['auto', 'none'], 'must be "auto" or "none". For JSON of a fixed shape, use response_format')
    .default('auto'),
  response_format: schemaOfFormat.optional(),
  n: z.literal(1, 'must be 1').optional(),
  functions: z.never('is not supported. Use tools').optional(),
})

export const readRequest = (given: object) => parseInput(body, withoutNulls(given))
