import type { LanguageModelV3Message, SharedV3ProviderOptions } from '@ai-sdk/provider'
import type { JsonObject } from '../../lib/json.js'
import {
  type AssistantPart,
  argumentsJsonOf,
  base64Of,
  type ImagePart,
  type ModelRequest,
  resultText,
  type Turn,
  type UserPart,
} from '../provider.js'

type Message = LanguageModelV3Message
type Content<Role> = Extract<Message, { role: Role }>['content']

/** What a provider attached to its reasoning, or to the text or the call that follows. It goes back as options. */
export type Seal = {
  on: 'reasoning' | 'text' | 'call' | 'search'
  text?: string
  /** A call that the provider made itself, or its result. */
  search?: JsonObject
  metadata: SharedV3ProviderOptions
}

/** Each provider reads its own, and passes over the others. */
const cacheMark = {
  anthropic: { cacheControl: { type: 'ephemeral' } },
  bedrock: { cachePoint: { type: 'default' } },
}

function assistantContent(parts: AssistantPart[]): Content<'assistant'> {
  const sealOf = (part: AssistantPart | undefined) => (part?.type === 'sealed' ? (part.sealed as Seal) : undefined)
  return parts.flatMap((part, index): Content<'assistant'> => {
    const [own, before] = [sealOf(part), sealOf(parts[index - 1])]
    const providerOptions = before?.on === part.type ? before.metadata : undefined
    if (part.type === 'text') return [{ type: 'text', text: part.text, providerOptions }]
    if (part.type === 'call')
      return [{ type: 'tool-call', toolCallId: part.id, toolName: part.name, input: part.input, providerOptions }]
    if (own?.search) return [{ ...own.search, providerOptions: own.metadata } as Content<'assistant'>[number]]
    return own?.on === 'reasoning' ? [{ type: 'reasoning', text: own.text ?? '', providerOptions: own.metadata }] : []
  })
}

/** Not every provider takes images in a result, so those follow in the user's message. */
function userMessages(
  parts: UserPart[],
  before: Turn | undefined,
  toFile: (part: ImagePart) => Content<'user'>[number],
) {
  const calls = before?.role === 'assistant' ? before.parts.filter((part) => part.type === 'call') : []
  const results = parts
    .filter((part) => part.type === 'result')
    .map((result): Content<'tool'>[number] => ({
      type: 'tool-result',
      toolCallId: result.callId,
      toolName: calls.find(({ id }) => id === result.callId)?.name ?? '',
      // Most providers drop the mark of an error.
      output: { type: result.isError ? 'error-text' : 'text', value: resultText(result) },
    }))
  const content = parts.flatMap((part): Content<'user'> => {
    if (part.type !== 'result') return [part.type === 'text' ? { type: 'text', text: part.text } : toFile(part)]
    const lead = `[The images in the result of the call ${part.callId}]`
    return part.images ? [{ type: 'text', text: lead }, ...part.images.map(toFile)] : []
  })
  const messages: Message[] = [
    { role: 'tool', content: results },
    { role: 'user', content },
  ]
  return messages.filter((message) => message.content.length > 0)
}

/** Bedrock cannot list tools and forbid them, and its package then drops every call and result from the history. */
function withCallsAsText({ role, parts }: Turn): Turn {
  const told = parts.flatMap((part): (UserPart | AssistantPart)[] => {
    if (part.type === 'call') return [{ type: 'text', text: `[Called ${part.name} with ${argumentsJsonOf(part)}]` }]
    if (part.type === 'result') return [{ type: 'text', text: `[Result]\n${resultText(part)}` }, ...(part.images ?? [])]
    return part.type === 'sealed' ? [] : [part]
  })
  return { role, parts: told } as Turn
}

/** Versions 3 and 4 of the specification differ here only in how a file's bytes are given. */
export function toPrompt(request: ModelRequest, version: string, marksCache: boolean): Message[] {
  const toFile = ({ image }: ImagePart) => {
    const data = base64Of(request, image)
    const given = version === 'v3' ? data : ({ type: 'data', data } as unknown as string)
    return { type: 'file', mediaType: image.mediaType, data: given } as const
  }
  const turns = request.forbidTools ? request.turns.map(withCallsAsText) : request.turns
  const messages = turns.flatMap(({ role, parts }, index): Message[] =>
    role === 'user' ? userMessages(parts, turns[index - 1], toFile) : [{ role, content: assistantContent(parts) }],
  )
  const system: Message[] = request.system ? [{ role: 'system', content: request.system }] : []
  const previousEnd = messages[messages.findLastIndex(({ role }) => role === 'assistant') - 1]
  for (const message of marksCache ? [...system, previousEnd, messages.at(-1)] : [])
    if (message) message.providerOptions = cacheMark
  return [...system, ...messages]
}
