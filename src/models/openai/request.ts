import { createHash } from 'node:crypto'
import type OpenAI from 'openai'
import { loosened } from '../../lib/schema-forms.js'
import type { MaySend } from '../optional-fields.js'
import {
  type AssistantPart,
  argumentsJsonOf,
  dataUrlOf,
  type ImagePart,
  imagesIn,
  type ModelRequest,
  resultText,
  type ToolSpec,
  textOfParts,
  type UserPart,
} from '../provider.js'
import { takesSchema } from '../schema-subset.js'
import { type Dialect, strictSchemas } from './dialect.js'
import type { Seal } from './stream-reader.js'

type Message = OpenAI.ChatCompletionMessageParam

function callId(id: string, { mistralHistory }: Dialect): string {
  if (!mistralHistory || /^[a-z\d]{9}$/i.test(id)) return id
  return createHash('sha256').update(id).digest('base64').replace(/\W/g, '').slice(0, 9)
}

/** What Gemini takes in place of a signature. */
const signatureWaiver = { extra_content: { google: { thought_signature: 'skip_thought_signature_validator' } } }

/** Gemini signs only the first of parallel calls, and OpenRouter puts the signature on the message. */
const isSigned = (seal: Seal | undefined) =>
  Boolean(seal?.message.reasoning_details || seal?.calls.some((call) => call.extra_content))

function assistantMessage(parts: AssistantPart[], dialect: Dialect): Message {
  const seal = parts.flatMap((part) => (part.type === 'sealed' && part.sealed.calls ? (part.sealed as Seal) : [])).at(0)
  const calls = parts
    .filter((part) => part.type === 'call')
    .map((call, position) => ({
      id: callId(call.id, dialect),
      type: 'function' as const,
      function: { name: call.name, arguments: argumentsJsonOf(call) },
      ...(dialect.needsSignedCalls && !isSigned(seal) ? signatureWaiver : seal?.calls[position]),
    }))
  return {
    role: 'assistant',
    content: textOfParts(parts) || null,
    ...(calls.length > 0 && { tool_calls: calls }),
    ...(dialect.needsReasoningField && { reasoning_content: '' }),
    ...seal?.message,
  }
}

/** A tool message holds only text, so a result's images follow in the user's message. */
function contentParts(parts: UserPart[], request: ModelRequest, dialect: Dialect): OpenAI.ChatCompletionContentPart[] {
  const toImage = ({ image }: ImagePart) => ({
    type: 'image_url' as const,
    image_url: { url: dataUrlOf(request, image) },
  })
  return parts.flatMap((part): OpenAI.ChatCompletionContentPart[] => {
    if (part.type === 'text') return [{ type: 'text', text: part.text }]
    if (part.type === 'image') return [toImage(part)]
    const lead = `[The images in the result of the call ${callId(part.callId, dialect)}]`
    return part.images ? [{ type: 'text', text: lead }, ...part.images.map(toImage)] : []
  })
}

function userMessages(parts: UserPart[], request: ModelRequest, dialect: Dialect): Message[] {
  const messages = parts
    .filter((part) => part.type === 'result')
    .map(
      (result): Message => ({
        role: 'tool',
        tool_call_id: callId(result.callId, dialect),
        content: resultText(result),
      }),
    )
  const content = parts.flatMap(imagesIn).length > 0 ? contentParts(parts, request, dialect) : textOfParts(parts)
  if (!content) return messages
  if (messages.length > 0 && dialect.mistralHistory) messages.push({ role: 'assistant', content: '(no answer)' })
  return [...messages, { role: 'user', content }]
}

/** OpenAI refuses an object with no `properties`. */
export const toFunction = ({ name, description, inputSchema }: ToolSpec) => ({
  name,
  description,
  parameters: loosened({ ...inputSchema, properties: inputSchema.properties ?? {} }),
})

/** Marks the system prompt, the end of this request and the end of the one before it, as gateways to Claude take it. */
function markForCache(messages: Message[]): void {
  const lastAnswer = messages.findLastIndex(({ role }) => role === 'assistant')
  const system = messages.find(({ role }) => role === 'system')
  for (const message of new Set([system, messages[lastAnswer - 1], messages.at(-1)])) {
    if (!message?.content) continue
    if (typeof message.content === 'string') message.content = [{ type: 'text', text: message.content }]
    Object.assign(message.content.at(-1) ?? {}, { cache_control: { type: 'ephemeral' } })
  }
}

export function toChatRequest(
  request: ModelRequest,
  dialect: Dialect,
  maySend: MaySend,
): OpenAI.ChatCompletionCreateParamsStreaming {
  const { system, forbidTools, outputSchema: schema } = request
  const { maxTokens, temperature } = request.settings
  const messages = request.turns.flatMap(({ role, parts }) =>
    role === 'user' ? userMessages(parts, request, dialect) : assistantMessage(parts, dialect),
  )
  if (system) messages.unshift({ role: 'system', content: system })
  if (request.facts.needsCacheMarks && maySend('cache marks', /cache_control/)) markForCache(messages)
  const tools = request.tools.map((tool) => ({ type: 'function' as const, function: toFunction(tool) }))
  // Leaving the field out is not enough for a model that reasons by default.
  const mayReason = tools.length === 0 || maySend('reasoning', /tools with reasoning_effort are not supported/i)
  const effort = mayReason ? request.settings.effort : 'none'
  const mayBind = dialect.schemaWithTools || forbidTools || tools.length === 0
  const capField = () =>
    dialect.maxTokensField === 'max_tokens' && maySend('max_tokens', /max_completion_tokens.? instead/)
      ? 'max_tokens'
      : 'max_completion_tokens'
  const asksForUsage = dialect.asksForUsage && maySend('stream_options', /stream_options/)
  return {
    model: request.model,
    stream: true,
    ...(asksForUsage && { stream_options: { include_usage: true } }),
    // No default is sent: many servers refuse a cap that is above their model's own.
    ...(maxTokens !== undefined && { [capField()]: maxTokens }),
    ...(temperature !== undefined && { temperature }),
    ...(effort && { reasoning_effort: effort }),
    ...(tools.length > 0 && { tools, ...(forbidTools && { tool_choice: 'none' }) }),
    ...(mayBind &&
      takesSchema(strictSchemas, schema) && {
        response_format: { type: 'json_schema', json_schema: { name: 'output', strict: true, schema } },
      }),
    messages,
  }
}
