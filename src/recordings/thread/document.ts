import { z } from 'zod'
import { badInput, messageOf } from '../../lib/errors.js'
import { jsonObject, parseInput } from '../../lib/input.js'
import { cleanDeep, isTooDeep, maxJsonDepth } from '../../lib/json.js'
import type { Limits } from '../../lib/limit.js'
import { ValueCounter } from '../../lib/value-counter.js'
import type { Spoken } from '../../sessions/messages/parts.js'

const timeProblem = 'must be a time in ISO 8601 with an offset, such as 2026-03-01T12:00:00+00:00'
/** Python also writes a space for the `T`, and offsets with no colon. */
export const strictTime = (time: string) => time.replace(' ', 'T').replace(/([+-]\d\d)(\d\d)$/, '$1:$2')
const moment = z
  .string()
  .overwrite(strictTime)
  .pipe(z.iso.datetime({ offset: true, error: timeProblem }).regex(/^[1-8]/, timeProblem))
const tokenUsage = z.object({ input_tokens: z.int().min(0), output_tokens: z.int().min(0) }).nullish()

const block = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text: z.string() }),
  z.object({ type: z.literal('image'), frame_id: z.string(), path: z.string(), timestamp: z.number() }),
  z.object({
    type: z.literal('transcript'),
    transcript_id: z.string(),
    start: z.number(),
    end: z.number(),
    text: z.string(),
  }),
])

const spoken = { id: z.string(), content: z.array(block), timestamp: moment }

const message = z.discriminatedUnion('type', [
  z.object({ type: z.literal('user'), ...spoken }),
  z.object({ type: z.literal('assistant'), ...spoken, model: z.string().nullish(), token_usage: tokenUsage }),
  z.object({
    type: z.literal('tool_use'),
    id: z.string(),
    tool_name: z.string(),
    input: jsonObject,
    status: z.enum(['pending', 'running', 'done', 'error']).nullish(),
  }),
  z.object({
    type: z.literal('tool_result'),
    tool_use_id: z.string(),
    output: z.string().nullish(),
    error: z.string().nullish(),
  }),
])

const thread = z.object({
  id: z.string(),
  messages: z.array(message),
  created: moment,
  updated: moment,
  token_usage: tokenUsage,
})

export type Thread = z.output<typeof thread>
export type ThreadMessage = z.output<typeof message>
export type ThreadBlock = z.output<typeof block>

/** Text gets the checks that the request around it has had. */
function parseText(text: string, limits: Limits): unknown {
  const counter = new ValueCounter()
  counter.add(Buffer.from(text))
  limits.requestValues.check(counter.count, 'The number of JSON values in thread')
  let value: unknown
  try {
    value = JSON.parse(text.replace(/^\uFEFF/, ''))
  } catch (error) {
    throw badInput('thread', `is not JSON: ${messageOf(error).toWellFormed()}`)
  }
  if (isTooDeep(value)) throw badInput('thread', `may be nested ${maxJsonDepth} deep at most`)
  return cleanDeep(value)
}

/** Gives the document itself once it is checked, with its unknown keys and their order. */
export function readThread(given: unknown, limits: Limits): Thread {
  const document = typeof given === 'string' ? parseText(given, limits) : given
  const { messages } = parseInput(z.object({ thread: jsonObject }), { thread: document }).thread
  if (Array.isArray(messages)) limits.threadMessages.check(messages.length, "The number of the thread's messages")
  parseInput(thread, document)
  return document as Thread
}

export function fromThreadBlock(given: ThreadBlock): Spoken {
  if (given.type === 'text') return { type: 'text', text: given.text }
  if (given.type === 'image') return { type: 'frame', label: given.frame_id, timestamp: given.timestamp }
  return { type: 'transcript', label: given.transcript_id, start: given.start, end: given.end, text: given.text }
}

export function toThreadBlock(own: Spoken): ThreadBlock {
  if (own.type === 'text') return { type: 'text', text: own.text }
  if (own.type === 'transcript')
    return { type: 'transcript', transcript_id: own.label, start: own.start, end: own.end, text: own.text }
  const path = `${own.label}.${own.image?.mediaType.replace('image/', '')}`
  return { type: 'image', frame_id: own.label, path, timestamp: own.timestamp }
}
