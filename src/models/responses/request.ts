import type OpenAI from 'openai'
import { type Effort, efforts } from '../facts.js'
import { strictSchemas } from '../openai/dialect.js'
import { toFunction } from '../openai/request.js'
import type { MaySend } from '../optional-fields.js'
import {
  type AssistantPart,
  argumentsJsonOf,
  dataUrlOf,
  defaultSearches,
  type ImagePart,
  type ModelRequest,
  resultText,
  type UserPart,
} from '../provider.js'
import { takesSchema } from '../schema-subset.js'

type Item = OpenAI.Responses.ResponseInputItem
type Phase = OpenAI.Responses.EasyInputMessage['phase']

/** A reasoning item to send back, or the phase of the text that follows. */
export type Seal = { reasoning: { summary: object[]; encrypted_content: string } } | { phase: Phase }

/** OpenAI refuses a lower cap. */
const leastMaxTokens = 16

/** No item has an id: OpenAI would look it up, and has stored nothing. */
function assistantItems(parts: AssistantPart[]): Item[] {
  let phase: Phase
  return parts.flatMap((part): Item[] => {
    if (part.type === 'text') return [{ role: 'assistant', content: part.text, phase }]
    if (part.type === 'call')
      return [{ type: 'function_call', call_id: part.id, name: part.name, arguments: argumentsJsonOf(part) }]
    const seal = part.sealed as Seal
    if ('phase' in seal) phase = seal.phase
    return 'reasoning' in seal ? [{ type: 'reasoning', ...seal.reasoning } as Item] : []
  })
}

function userItems(parts: UserPart[], request: ModelRequest): Item[] {
  const toText = (text: string) => ({ type: 'input_text', text }) as const
  const toImage = ({ image }: ImagePart) =>
    image.pdf
      ? ({
          type: 'input_file',
          filename: `${image.pdf.name.replace(/\.pdf$/i, '')}.pdf`,
          file_data: dataUrlOf(request, image),
        } as const)
      : ({ type: 'input_image', image_url: dataUrlOf(request, image), detail: 'auto' } as const)
  const results = parts
    .filter((part) => part.type === 'result')
    .map((result): Item => {
      const output = result.images ? [toText(result.text), ...result.images.map(toImage)] : resultText(result)
      return { type: 'function_call_output', call_id: result.callId, output }
    })
  const content = parts
    .filter((part) => part.type !== 'result')
    .map((part) => (part.type === 'text' ? toText(part.text) : toImage(part)))
  return content.length > 0 ? [...results, { role: 'user', content }] : results
}

/** OpenAI's list says nothing of which models reason, or how hard, so its refusals do. */
function reasoningOf({ settings: { thinking, effort } }: ModelRequest, maySend: MaySend): OpenAI.Reasoning | undefined {
  const downFrom = (level: Effort) => efforts.slice(0, efforts.indexOf(level) + 1).reverse()
  // The newer models reason only when asked to.
  const level = effort ?? (thinking ? 'medium' : undefined)
  const wishes = thinking === false ? (['none', 'minimal', 'low'] as const) : level ? downFrom(level) : []
  const reasoning = {
    effort: wishes.find((wish) => maySend(`effort ${wish}`, new RegExp(`reasoning.effort|'${wish}' is not supported`))),
    summary: maySend('summary', /reasoning.summar/) ? ('auto' as const) : undefined,
  }
  return reasoning.effort || reasoning.summary ? reasoning : undefined
}

export function toResponsesRequest(request: ModelRequest, maySend: MaySend) {
  const { system, forbidTools, webSearch, outputSchema: schema } = request
  const { maxTokens, temperature } = request.settings
  // Strict is the default here, and would make every optional parameter required.
  const tools: OpenAI.Responses.Tool[] = request.tools.map((tool) => ({
    type: 'function',
    ...toFunction(tool),
    strict: false,
  }))
  const domains = webSearch?.allowedDomains
  if (webSearch) tools.push({ type: 'web_search', filters: domains && { allowed_domains: domains } })
  const body: OpenAI.Responses.ResponseCreateParamsStreaming = {
    model: request.model,
    stream: true,
    store: false,
    instructions: system || undefined,
    reasoning: reasoningOf(request, maySend),
    include: maySend('include', /encrypted content is not supported/i) ? ['reasoning.encrypted_content'] : undefined,
    max_output_tokens: maxTokens && Math.max(maxTokens, leastMaxTokens),
    temperature,
    ...(tools.length > 0 && { tools, ...(forbidTools && { tool_choice: 'none' }) }),
    ...(takesSchema(strictSchemas, schema) && {
      text: { format: { type: 'json_schema', name: 'output', strict: true, schema } },
    }),
    input: request.turns.flatMap(({ role, parts }) =>
      role === 'user' ? userItems(parts, request) : assistantItems(parts),
    ),
  }
  return { ...body, max_tool_calls: webSearch && (webSearch.maxUses ?? defaultSearches) }
}
