import type Anthropic from '@anthropic-ai/sdk'
import type { AssistantPart, ModelRequest, UserPart } from '../provider.js'
import { anyValue, commonFormats, oneOf, type SchemaSubset, takesSchema } from '../schema-subset.js'

const schemas: SchemaSubset = {
  keywords: { format: oneOf(...commonFormats, 'uri'), minItems: oneOf(0, 1), default: anyValue },
  closedObjects: true,
  allRequired: false,
}

const cacheMark = { cache_control: { type: 'ephemeral' } } as const

function toBlock(part: UserPart | AssistantPart): Anthropic.ContentBlockParam {
  switch (part.type) {
    case 'text':
      return { type: 'text', text: part.text }
    case 'call':
      return { type: 'tool_use', id: part.id, name: part.name, input: part.input }
    case 'result':
      return { type: 'tool_result', tool_use_id: part.callId, content: part.text, is_error: part.isError }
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
  const messages = request.turns.map(({ role, parts }) => ({ role, content: parts.map(toBlock) }))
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
