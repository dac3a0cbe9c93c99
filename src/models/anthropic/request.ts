import type Anthropic from '@anthropic-ai/sdk'
import { modernised } from '../../lib/schema-forms.js'
import type { Source } from '../citations.js'
import { type ImageLimits, imageTypes, pdfType } from '../images.js'
import type { MaySend } from '../optional-fields.js'
import {
  type AssistantPart,
  base64Of,
  defaultSearches,
  type ImagePart,
  type ModelRequest,
  markedArgumentsOf,
  type UserPart,
  type WebSearch,
} from '../provider.js'
import { anyValue, commonFormats, oneOf, type SchemaSubset, takesSchema } from '../schema-subset.js'
import { effortOf, thinkingOf } from './thinking.js'

const schemas: SchemaSubset = {
  keywords: { format: oneOf(...commonFormats, 'uri'), minItems: oneOf(0, 1), default: anyValue },
  closedObjects: true,
  allRequired: false,
}

/** A whole request may take 32 MB. Models with a window above 200,000 tokens would take 600 images. */
export const imageLimits: ImageLimits = {
  types: [...imageTypes, pdfType],
  count: 100,
  pixels: 8000,
  many: { above: 20, pixels: 2000 },
  imageBytes: 10_000_000,
  requestBytes: 24_000_000,
}

const cacheMark = { cache_control: { type: 'ephemeral' } } as const

function toImageBlock(
  { image }: ImagePart,
  request: ModelRequest,
): Anthropic.ImageBlockParam | Anthropic.DocumentBlockParam {
  const [{ mediaType: media_type }, data] = [image, base64Of(request, image)]
  return media_type === pdfType
    ? { type: 'document', source: { type: 'base64', media_type, data } }
    : { type: 'image', source: { type: 'base64', media_type, data } }
}

/** A citation names whole blocks, so each sentence is one. */
const toSearchResult = ({ ref, title, text, key, page }: Source): Anthropic.SearchResultBlockParam => ({
  type: 'search_result',
  source: `${key} ${ref}`,
  title: `${title} (key: ${key}${page ? `, page ${page}` : ''})`,
  content: text
    .trim()
    .split(/(?<=[.?!]\s|[。？！\n])(?=\S)/)
    .map((sentence) => ({ type: 'text', text: sentence })),
  citations: { enabled: true },
})

/** Passages go as search results, which Claude cites by itself. Citations cannot be had beside a schema. */
function toBlocks(
  part: UserPart | AssistantPart,
  request: ModelRequest,
  maySend: MaySend,
): Anthropic.ContentBlockParam[] {
  const { lead, sources = [] } = 'lead' in part ? part : {}
  const mayCite = lead !== undefined && !request.outputSchema && request.facts.supportsCitations !== false
  if (!mayCite || !maySend('search_result', /search_result|citation/i)) return [toBlock(part, request)]
  const content = sources.map(toSearchResult)
  return part.type === 'result'
    ? [{ type: 'tool_result', tool_use_id: part.callId, content, is_error: false }]
    : [{ type: 'text', text: lead }, ...content]
}

function toBlock(part: UserPart | AssistantPart, request: ModelRequest): Anthropic.ContentBlockParam {
  switch (part.type) {
    case 'text':
      return { type: 'text', text: part.text }
    case 'call':
      return { type: 'tool_use', id: part.id, name: part.name, input: markedArgumentsOf(part) }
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

const searchTool = ({ maxUses = defaultSearches, allowedDomains }: WebSearch): Anthropic.WebSearchTool20250305 => ({
  type: 'web_search_20250305',
  name: 'web_search',
  max_uses: maxUses,
  allowed_domains: allowedDomains,
})

export function toAnthropicRequest(
  request: ModelRequest,
  maySend: MaySend,
  thinksUnasked: boolean,
): Anthropic.MessageCreateParamsStreaming {
  const { maxTokens = request.answerTokens, temperature } = request.settings
  const [thinking, effort] = [thinkingOf(request, maxTokens, maySend, thinksUnasked), effortOf(request)]
  const messages = request.turns.map(({ role, parts }) => ({
    role,
    // A provider of this name may have been of another kind, whose sealed blocks have no type.
    content: parts.flatMap((part) =>
      part.type === 'sealed' && !part.sealed.type ? [] : toBlocks(part, request, maySend),
    ),
  }))
  // A mark finds a cached prefix only within 20 blocks, so the end of the previous request is marked too.
  for (const message of [messages.at(-1), messages.at(-3)]) Object.assign(message?.content.at(-1) ?? {}, cacheMark)

  const tools: Anthropic.ToolUnion[] = request.tools.map(({ name, description, inputSchema }) => ({
    name,
    description,
    input_schema: modernised(inputSchema) as Anthropic.Tool.InputSchema,
  }))
  if (request.webSearch) tools.push(searchTool(request.webSearch))
  // Search results are cited, and Anthropic refuses citations beside a format.
  const schema = request.webSearch || request.facts.supportsSchemas === false ? undefined : request.outputSchema
  const format = takesSchema(schemas, schema) ? ({ type: 'json_schema', schema } as const) : undefined
  return {
    model: request.model,
    max_tokens: maxTokens,
    stream: true,
    ...(request.system && { system: [{ type: 'text', text: request.system, ...cacheMark }] }),
    ...(tools.length > 0 && { tools, ...(request.forbidTools && { tool_choice: { type: 'none' } }) }),
    ...(thinking && { thinking }),
    ...((effort || format) && { output_config: { effort, format } }),
    // The SDK's types lack it, since the newest models refuse it. Older ones take it.
    ...(temperature !== undefined && { temperature }),
    messages,
  }
}
