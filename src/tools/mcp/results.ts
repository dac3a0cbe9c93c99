import { z } from 'zod'
import { quoteLargeNumbers } from '../../lib/exact-json.js'
import { lenient } from '../../lib/input.js'
import { canonicalJson, isPlainObject, isTooDeep, tryParseJson } from '../../lib/json.js'
import type { ToolContext } from '../tool.js'
import { unwrap, type Wrapped } from '../wrapped-content.js'
import type { Redactor } from './redactor.js'

export interface McpOutput {
  text: string
  images: Buffer[]
  /** Binary resources, which may be documents. */
  wrapped: Wrapped[]
  redact(text: string): string
}

const optional = lenient(z.string())
const resource = z.object({ uri: z.string(), mimeType: optional, text: optional, blob: optional })
const block = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text: z.string() }),
  z.object({ type: z.literal('image'), data: z.string() }),
  z.object({ type: z.literal('audio') }),
  z.object({ type: z.literal('resource'), resource }),
  z.object({ type: z.literal('resource_link'), uri: z.string(), name: optional, description: optional }),
])

function partOf(entry: unknown): string | Buffer | Wrapped {
  const { data } = block.safeParse(entry)
  switch (data?.type) {
    case 'text':
      return data.text
    case 'image':
      return Buffer.from(data.data, 'base64')
    case 'audio':
      return '[Audio was left out.]'
    case 'resource_link':
      return [`[Link to ${data.uri}]`, data.name, data.description].filter(Boolean).join(' ')
    case 'resource': {
      const { uri, mimeType, text, blob } = data.resource
      if (text !== undefined) return `[Resource ${uri}]\n${text}`
      if (blob && mimeType?.startsWith('image/')) return Buffer.from(blob, 'base64')
      return { bytes: Buffer.from(blob ?? '', 'base64'), mediaType: mimeType, name: uri }
    }
    default:
      return '[Content of an unknown kind was left out.]'
  }
}

/** Most servers give their structured content as text too, or wrap their content in an object of one field. */
function isRepeat(structured: unknown, content: unknown[], texts: string[]): boolean {
  const values = isPlainObject(structured) ? Object.values(structured) : []
  const forms = [structured, ...(values.length === 1 ? values : [])].map(canonicalJson)
  return [content, ...texts, ...texts.map((text) => tryParseJson(quoteLargeNumbers(text)))].some(
    (given) => !isTooDeep(given) && forms.includes(canonicalJson(given)),
  )
}

/** What the model is given of a call's result. Throws the text of one that is an error. */
export function outputOf(result: Record<string, unknown>, redactor: Redactor): McpOutput {
  const { structuredContent: structured, isError } = result
  const content: unknown[] = Array.isArray(result.content) ? result.content : []
  const parts = content.map(partOf)
  const texts = parts.filter((part) => typeof part === 'string')
  if (isTooDeep(structured)) texts.push('[Structured content that is nested too deeply was left out.]')
  else if (structured != null && !isRepeat(structured, content, texts)) texts.push(JSON.stringify(structured))
  const text = redactor.text(texts.join('\n'))
  const wrapped = parts.filter((part): part is Wrapped => typeof part !== 'string' && !Buffer.isBuffer(part))
  if (isError) throw new Error(text || 'The tool failed, and did not say why.')
  return { text, images: parts.filter((part) => Buffer.isBuffer(part)), wrapped, redact: (more) => redactor.text(more) }
}

const mostResourcesRead = 10

/** Adds the text of the documents among a result's binary resources. */
export async function withResources(context: ToolContext, { text, images, wrapped, redact }: McpOutput) {
  const texts = [text]
  for (const [index, one] of wrapped.entries()) {
    const read = index < mostResourcesRead ? await unwrap(context, one) : { text: '[It was left out.]', images: [] }
    texts.push(redact(`[Resource ${one.name}]\n${read.text}`))
    images.push(...read.images)
  }
  return { text: texts.filter(Boolean).join('\n'), images }
}
