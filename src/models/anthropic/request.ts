import type Anthropic from '@anthropic-ai/sdk'
import { type ImageLimits, imageTypes } from '../images.js'
import { type AssistantPart, base64Of, type ImagePart, type ModelRequest, type UserPart } from '../provider.js'
import { anyValue, commonFormats, oneOf, type SchemaSubset, takesSchema } from '../schema-subset.js'

const schemas: SchemaSubset = {
  keywords: { format: oneOf(...commonFormats, 'uri'), minItems: oneOf(0, 1), default: anyValue },
  closedObjects: true,
  allRequired: false,
}

/** A whole request may take 32 MB. Models with a window above 200,000 tokens would take 600 images. */
export const imageLimits: ImageLimits = {
  types: imageTypes,
  count: 100,
  pixels: 8000,
  many: { above: 20, pixels: 2000 },
  imageBytes: 10_000_000,
  requestBytes: 24_000_000,
}

const cacheMark = { cache_control: { type: 'ephemeral' } } as const

const toImageBlock = ({ image }: ImagePart, request: ModelRequest): Anthropic.ImageBlockParam => ({
  type: 'image',
  source: { type: 'base64', media_type: image.mediaType, data: base64Of(request, image) },
})

function toBlock(part: UserPart | AssistantPart, request: ModelRequest): Anthropic.ContentBlockParam {
  switch (part.type) {
    case 'text':
      return { type: 'text', text: part.text }
    case 'call':
      return { type: 'tool_use', id: part.id, name: part.name, input: part.input }
    case 'image':
      return toImageBlock(part, request)
    case 'result': {
      const images = part.images?.map((image) => toImageBlock(image, request))
      const content = images ? [{ type: 'text' as const, text: part.text }, ...images] : part.text
      return { type: 'tool_result', tool_use_id: part.callId, content, is_error: part.isError }
    }
    case 'sealed':
      return part.sealed as unknown as Anthropic.ContentBlockParam
  }
}

function toThinking(thinking: boolean | number): Anthropic.ThinkingConfigParam {
  if (thinking === false) return { type: 'disabled' }
  // Newer models stream no thinking text unless it is asked for.
  if (thinking === true) return { type: 'adaptive', display: 'summarized' }
  return { type: 'enabled', budget_tokens: thinking, display: 'summarized' }
}

export function toAnthropicRequest(request: ModelRequest): Anthropic.MessageCreateParamsStreaming {
  const { maxTokens = request.answerTokens, temperature, thinking, effort } = request.settings
  const messages = request.turns.map(({ role, parts }) => ({
    role,
    content: parts.map((part) => toBlock(part, request)),
  }))
  // A mark finds a cached prefix only within 20 blocks, so the end of the previous request is marked too.
  for (const message of [messages.at(-1), messages.at(-3)]) Object.assign(message?.content.at(-1) ?? {}, cacheMark)

  const tools = request.tools.map(({ name, description, inputSchema }) => ({
    name,
    description,
    input_schema: inputSchema as Anthropic.Tool.InputSchema,
  }))
  const schema = request.outputSchema
  const format = takesSchema(schemas, schema) ? ({ type: 'json_schema', schema } as const) : undefined
  return {
    model: request.model,
    max_tokens: maxTokens,
    stream: true,
    ...(request.system && { system: [{ type: 'text', text: request.system, ...cacheMark }] }),
    ...(tools.length > 0 && { tools, ...(request.forbidTools && { tool_choice: { type: 'none' } }) }),
    ...(thinking !== undefined && { thinking: toThinking(thinking) }),
    ...((effort || format) && { output_config: { effort, format } }),
    // The SDK's types lack it, since the newest models refuse it. Older ones take it.
    ...(temperature !== undefined && { temperature }),
    messages,
  }
}
