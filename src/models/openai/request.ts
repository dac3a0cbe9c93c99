import { createHash } from 'node:crypto'
import type OpenAI from 'openai'
import { loosened } from '../../lib/tool-spec.js'
import {
  type AssistantPart,
  base64Of,
  type ImagePart,
  imagesIn,
  type ModelRequest,
  type UserPart,
} from '../provider.js'
import { takesSchema } from '../schema-subset.js'
import type { Dialect } from './dialect.js'
import type { Seal } from './stream-reader.js'

type Message = OpenAI.ChatCompletionMessageParam

const textOf = (parts: (UserPart | AssistantPart)[]) =>
  parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n\n')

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
  const seal = parts.find((part) => part.type === 'sealed')?.sealed as Seal | undefined
  const calls = parts
    .filter((part) => part.type === 'call')
    .map(({ id, name, input }, position) => ({
      id: callId(id, dialect),
      type: 'function' as const,
      function: { name, arguments: JSON.stringify(input) },
      ...(dialect.needsSignedCalls && !isSigned(seal) ? signatureWaiver : seal?.calls[position]),
    }))
  return {
    role: 'assistant',
    content: textOf(parts) || null,
    ...(calls.length > 0 && { tool_calls: calls }),
    ...(dialect.needsReasoningField && { reasoning_content: '' }),
    ...seal?.message,
  }
}

/** A tool message holds only text, so a result's images follow in the user's message. */
function contentParts(parts: UserPart[], request: ModelRequest, dialect: Dialect): OpenAI.ChatCompletionContentPart[] {
  const toImage = ({ image }: ImagePart) => ({
    type: 'image_url' as const,
    image_url: { url: `data:${image.mediaType};base64,${base64Of(request, image)}` },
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
      // The protocol has no mark for a failed call.
      ({ callId: id, text, isError }): Message => ({
        role: 'tool',
        tool_call_id: callId(id, dialect),
        content: isError ? `Error: ${text}` : text,
      }),
    )
  const content = parts.flatMap(imagesIn).length > 0 ? contentParts(parts, request, dialect) : textOf(parts)
  if (!content) return messages
  if (messages.length > 0 && dialect.mistralHistory) messages.push({ role: 'assistant', content: '(no answer)' })
  return [...messages, { role: 'user', content }]
}

export function toChatRequest(request: ModelRequest, dialect: Dialect): OpenAI.ChatCompletionCreateParamsStreaming {
  const { system, forbidTools, outputSchema: schema } = request
  const { maxTokens, temperature, effort } = request.settings
  const messages = request.turns.flatMap(({ role, parts }) =>
    role === 'user' ? userMessages(parts, request, dialect) : assistantMessage(parts, dialect),
  )
  const tools = (forbidTools && !dialect.obeysToolChoice ? [] : request.tools).map(
    ({ name, description, inputSchema }) => ({
      type: 'function' as const,
      // OpenAI refuses an object with no `properties`.
      function: {
        name,
        description,
        parameters: loosened({ ...inputSchema, properties: inputSchema.properties ?? {} }),
      },
    }),
  )
  const mayBind = dialect.schemaWithTools || forbidTools || tools.length === 0
  return {
    model: request.model,
    stream: true,
    ...(dialect.asksForUsage && { stream_options: { include_usage: true } }),
    // No default is sent: many servers refuse a cap that is above their model's own.
    ...(maxTokens !== undefined && { [dialect.maxTokensField]: maxTokens }),
    ...(temperature !== undefined && { temperature }),
    ...(effort && { reasoning_effort: effort }),
    ...(tools.length > 0 && { tools, ...(forbidTools && { tool_choice: 'none' }) }),
    ...(mayBind &&
      takesSchema(dialect.schemas, schema) && {
        response_format: { type: 'json_schema', json_schema: { name: 'output', strict: true, schema } },
      }),
    messages: system ? [{ role: 'system', content: system }, ...messages] : messages,
  }
}
