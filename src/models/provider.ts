import type { JsonObject } from '../lib/json.js'
import type { ImageRef } from './images.js'

export interface Usage {
  /** Not counting the two cache figures. */
  inputTokens: number
  outputTokens: number
  cacheReadTokens: number
  cacheWriteTokens: number
}

export const inputTokensOf = (usage: Usage) => usage.inputTokens + usage.cacheReadTokens + usage.cacheWriteTokens

export const efforts = ['low', 'medium', 'high', 'xhigh', 'max'] as const

export interface ModelSettings {
  maxTokens?: number
  temperature?: number
  /** True lets the model decide how much to think. A number is a budget in tokens. */
  thinking?: boolean | number
  effort?: (typeof efforts)[number]
}

export const defaultMaxTokens = 16_000

export interface ToolSpec {
  name: string
  description: string
  inputSchema: JsonObject
}

export interface ToolCall {
  type: 'call'
  id: string
  name: string
  input: JsonObject
  /** Why the arguments could not be read. `input` is empty then. */
  inputFault?: string
}

/** `sealed` is a block of the provider's own, such as signed thinking. It goes back unchanged or not at all. */
export type ResponseBlock =
  | { type: 'text'; text: string }
  | { type: 'thinking'; text: string; sealed?: JsonObject }
  | { type: 'opaque'; sealed: JsonObject }
  | ToolCall

export type ResponseStop = 'END_TURN' | 'TOOL_USE' | 'MAX_TOKENS' | 'REFUSAL'

export interface ImagePart {
  type: 'image'
  image: ImageRef
}

export type UserPart =
  | { type: 'text'; text: string }
  | ImagePart
  | { type: 'result'; callId: string; text: string; isError: boolean; images?: ImagePart[] }
export type AssistantPart = { type: 'text'; text: string } | { type: 'sealed'; sealed: JsonObject } | ToolCall
export type Turn = { role: 'user'; parts: UserPart[] } | { role: 'assistant'; parts: AssistantPart[] }

/** Roles alternate, from a user turn to a user turn. No part is blank, and each call's result leads the next turn. */
export interface ModelRequest {
  /** Without the provider's prefix. */
  model: string
  system: string
  tools: ToolSpec[]
  /** The tools stay listed, so that the cached prefix holds, but the model may not call them. */
  forbidTools: boolean
  turns: Turn[]
  /** The base64 of every image in `turns`, by id. */
  imageData?: ReadonlyMap<string, string>
  settings: ModelSettings
  /** The room that is kept for the answer. An adapter that must send a cap sends this, unless `maxTokens` is set. */
  answerTokens: number
  /** For the provider's own structured output. An adapter leaves out a schema that its provider does not take. */
  outputSchema?: JsonObject
}

export function imagesIn(part: UserPart | AssistantPart): ImageRef[] {
  if (part.type === 'image') return [part.image]
  return (part.type === 'result' && part.images?.map(({ image }) => image)) || []
}

export const shownImages = (turns: readonly Turn[]) => turns.flatMap(({ parts }) => parts.flatMap(imagesIn))

export function base64Of({ imageData }: ModelRequest, { id }: ImageRef): string {
  const base64 = imageData?.get(id)
  if (base64 === undefined) throw new Error(`The request lacks the bytes of the image ${id}.`)
  return base64
}

/** What may cure a failure: trying again, a shorter request, leaving something out of it, or nothing. */
export type Remedy = 'retry' | 'shorten' | 'unseal' | 'dropTools' | 'dropSchema' | 'dropImages' | 'none'

/** The tokens that a provider counted in a request, and the most that it takes. */
export interface Overflow {
  tokens: number
  window: number
}

export class ProviderError extends Error {
  override name = 'ProviderError'
  /** With `shorten`, where the provider gave numbers. */
  overflow: Overflow | undefined
  /** With `retry`, where the provider gave one. */
  status: number | undefined

  constructor(
    message: string,
    readonly remedy: Remedy,
    readonly retryAfterMs?: number,
  ) {
    super(message)
  }
}
