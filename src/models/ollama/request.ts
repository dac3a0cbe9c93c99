import { toFunction } from '../openai/request.js'
import type { MaySend } from '../optional-fields.js'
import {
  type AssistantPart,
  base64Of,
  imagesIn,
  type ModelRequest,
  markedArgumentsOf,
  resultText,
  textOfParts,
  type UserPart,
} from '../provider.js'
import { anyValue, oneOf, type SchemaSubset, takesSchema } from '../schema-subset.js'

const schemas: SchemaSubset = {
  keywords: { format: oneOf('date-time', 'time', 'date', 'uuid'), minItems: anyValue, maxItems: anyValue },
  closedObjects: false,
  allRequired: false,
}

function assistantMessage(parts: AssistantPart[]) {
  const calls = parts
    .filter((part) => part.type === 'call')
    .map((call) => ({ id: call.id, function: { name: call.name, arguments: markedArgumentsOf(call) } }))
  const sealed = parts.find((part) => part.type === 'sealed')?.sealed
  // The first release called Ollama through OpenAI's API, and kept the message's own fields.
  const { reasoning, reasoning_content } = Object(sealed?.message)
  const thinking = sealed?.thought ?? reasoning ?? reasoning_content
  return { role: 'assistant', content: textOfParts(parts), thinking, ...(calls.length > 0 && { tool_calls: calls }) }
}

/** Not every template shows the images of a tool's message, so those follow in the user's. */
function userMessages(parts: UserPart[], calls: readonly (UserPart | AssistantPart)[], request: ModelRequest) {
  const results = parts.filter((part) => part.type === 'result')
  const messages = results.map((result) => ({
    role: 'tool',
    content: resultText(result),
    tool_call_id: result.callId,
    tool_name: calls.filter((part) => part.type === 'call').find(({ id }) => id === result.callId)?.name,
  }))
  const images = parts.flatMap(imagesIn).map((image) => base64Of(request, image))
  const lead = results.some((result) => result.images) ? '[The images in the results above]' : ''
  const content = [lead, textOfParts(parts)].filter(Boolean).join('\n\n')
  if (!content && images.length === 0) return messages
  return [...messages, { role: 'user', content, ...(images.length > 0 && { images }) }]
}

/** Ollama's levels end at `high`. */
function thinkOf({ settings: { thinking, effort } }: ModelRequest, maySend: MaySend) {
  if (thinking === false) return false
  if (!(thinking || effort) || !maySend('think', /not support thinking/)) return undefined
  const level = effort === 'xhigh' || effort === 'max' ? 'high' : effort
  return level && maySend('think level', /think value/) ? level : true
}

/** For `/api/chat`. Ollama's OpenAI endpoint would override the Modelfile's sampling, and cut a long prompt in silence. */
export function toOllamaRequest(request: ModelRequest, maySend: MaySend) {
  const { system, turns, outputSchema: schema } = request
  const { maxTokens = request.answerTokens, temperature } = request.settings
  // Ollama has no way to list tools and forbid them.
  const tools = request.forbidTools
    ? []
    : request.tools.map((tool) => ({ type: 'function', function: toFunction(tool) }))
  const messages = turns.flatMap(({ role, parts }, index): object[] =>
    role === 'user' ? userMessages(parts, turns[index - 1]?.parts ?? [], request) : [assistantMessage(parts)],
  )
  return {
    model: request.model,
    truncate: false,
    think: thinkOf(request, maySend),
    options: { num_predict: maxTokens, temperature },
    // A format binds all of the output, so that the model could no longer write a call.
    ...(tools.length > 0 ? { tools } : takesSchema(schemas, schema) && { format: schema }),
    messages: system ? [{ role: 'system', content: system }, ...messages] : messages,
  }
}
