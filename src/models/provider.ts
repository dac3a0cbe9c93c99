import { parseMarked } from '../lib/exact-json.js'
import type { JsonObject } from '../lib/json.js'
import type { Cited } from './citations.js'
import type { Effort, ModelFacts } from './facts.js'
import type { ImageRef } from './images.js'

export interface Usage {
  /** Not counting the two cache figures. */
  inputTokens: number
  outputTokens: number
  cacheReadTokens: number
  cacheWriteTokens: number
}

/** What one call is billed for. */
export interface CallUsage extends Usage {
  webSearches?: number
  /** What the provider says that it charged. */
  chargedUsd?: number
}

export const inputTokensOf = (usage: Usage) => usage.inputTokens + usage.cacheReadTokens + usage.cacheWriteTokens

export interface WebSearch {
  /** For one response. */
  maxUses?: number
  allowedDomains?: string[]
}

export const defaultSearches = 5

export interface ModelSettings {
  maxTokens?: number
  temperature?: number
  /** True lets the model decide how much to think. A number is a budget in tokens. */
  thinking?: boolean | number
  effort?: Effort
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
  /** A number that is too large for JavaScript is a string of its digits here. */
  input: JsonObject
  /** The arguments as JSON, if they hold a number that `input` does not hold exactly. */
  inputJson?: string
  /** Why the arguments could not be read. `input` is empty then. */
  inputFault?: string
}

type Arguments = Pick<ToolCall, 'input' | 'inputJson'>

export const argumentsJsonOf = ({ input, inputJson }: Arguments) => inputJson ?? JSON.stringify(input)

/** For a request whose JSON goes through `unmark`. */
export const markedArgumentsOf = ({ input, inputJson }: Arguments) =>
  inputJson ? (parseMarked(inputJson) as JsonObject) : input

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
  | ({ type: 'text'; text: string } & Cited)
  | ImagePart
  | ({ type: 'result'; callId: string; text: string; isError: boolean; images?: ImagePart[] } & Cited)
export type AssistantPart = { type: 'text'; text: string } | { type: 'sealed'; sealed: JsonObject } | ToolCall
export type Turn = { role: 'user'; parts: UserPart[] } | { role: 'assistant'; parts: AssistantPart[] }

/** Roles alternate, from a user turn to a user turn. No part is blank, and each call's result leads the next turn. */
export interface ModelRequest {
  /** Without the provider's prefix. */
  model: string
  facts: ModelFacts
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
  /** Only for a provider that can search so. */
  webSearch?: WebSearch
}

/** What the loop asks for, whichever model is to answer. */
export type Prompt = Omit<ModelRequest, 'model' | 'facts'>

export const textOfParts = (parts: readonly (UserPart | AssistantPart)[]) =>
  parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n\n')

/** For a protocol that has no mark for a failed call. */
export const resultText = ({ text, isError }: { text: string; isError: boolean }) => (isError ? `Error: ${text}` : text)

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

export const dataUrlOf = (request: ModelRequest, image: ImageRef) =>
  `data:${image.mediaType};base64,${base64Of(request, image)}`

/** What may cure a failure: trying again, a shorter request, leaving something out of it, or nothing. */
export type Remedy = 'retry' | 'shorten' | 'unseal' | 'dropTools' | 'dropSchema' | 'dropImages' | 'none'

/** The tokens that a provider counted in a request, and the most that it takes. */
export interface Overflow {
  tokens?: number
  window: number
}

export class ProviderError extends Error {
  override name = 'ProviderError'
  /** With `shorten`, where the provider gave numbers. */
  overflow: Overflow | undefined
  /** Where the provider refused the request with one. */
  status: number | undefined
  /** The provider is unreachable, overloaded or out of quota, so nothing in the request is to blame. */
  outage = false

  constructor(
    message: string,
    readonly remedy: Remedy,
    readonly retryAfterMs?: number,
  ) {
    super(message)
  }
}

/** The request was refused as bad, in words that name no known cause. */
export const isUnexplained = ({ remedy, status, outage }: ProviderError) =>
  remedy === 'none' && !outage && (status === 400 || status === 422)

/** The fault is the provider's, so another time or another model may do. */
export const mayPass = ({ remedy, outage }: ProviderError) => remedy === 'retry' || outage
