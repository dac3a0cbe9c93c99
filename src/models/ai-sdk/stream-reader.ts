import type { LanguageModelV3StreamPart, SharedV3ProviderMetadata } from '@ai-sdk/provider'
import { cleanDeep, isPlainObject, type JsonObject, tryParseJson } from '../../lib/json.js'
import { type Endpoint, endedEarly, quote } from '../failures.js'
import { earlyStopOf, stopOf } from '../finish-reason.js'
import { ProviderError, type ResponseStop } from '../provider.js'
import type { ResponseBuilder } from '../response-builder.js'
import { ThinkTags } from '../think-tags.js'
import { usageOf } from '../token-counts.js'
import type { Seal } from './prompt.js'

type Part<Type> = Extract<LanguageModelV3StreamPart, { type: Type }>

const storable = (seal: Seal) => cleanDeep(seal) as JsonObject

/** Google lists its queries at the end. It bills each distinct one, but before Gemini 3 only the prompt. */
function billedQueries(model: string, metadata: SharedV3ProviderMetadata = {}): number {
  const queries = Object.values(metadata).flatMap(({ groundingMetadata: grounding }) =>
    isPlainObject(grounding) && Array.isArray(grounding.webSearchQueries) ? grounding.webSearchQueries : [],
  )
  return Math.min(new Set(queries.filter(Boolean)).size, /gemini-[12]\./.test(model) ? 1 : Infinity)
}

const statusOfException: Record<string, number> = {
  validationException: 400,
  throttlingException: 429,
  serviceUnavailableException: 503,
}

/** Turns the parts of an AI SDK stream into a response. */
export class StreamReader {
  private readonly content: ThinkTags
  private readonly thoughts = new Map<string, { text: string; metadata?: SharedV3ProviderMetadata }>()
  private readonly calls: Part<'tool-call'>[] = []
  private finishReason: string | undefined
  /** Bedrock's errors inside a stream are bare objects. Only the raw chunk before one says its kind. */
  exceptionStatus: number | undefined

  constructor(
    private readonly endpoint: Endpoint,
    private readonly response: ResponseBuilder,
    private readonly model: string,
  ) {
    this.content = new ThinkTags(response)
  }

  read(part: LanguageModelV3StreamPart): void {
    switch (part.type) {
      case 'stream-start':
        this.checkWarnings(part)
        break
      case 'text-start':
        this.sealNext('text', part.providerMetadata)
        break
      case 'text-delta':
        this.content.append(part.delta)
        break
      case 'reasoning-start':
      case 'reasoning-delta':
      case 'reasoning-end':
        this.readReasoning(part)
        break
      case 'tool-call':
        this.calls.push(part)
        if (part.providerExecuted) this.keepSearch(part, { input: tryParseJson(part.input) ?? {} })
        break
      case 'tool-result':
        this.keepSearch(part, { output: { type: 'json', value: part.result } })
        break
      case 'source':
        // The specification says neither what a source supports nor what it says.
        if (part.sourceType === 'url') this.response.claims.push({ web: part, start: 0, end: Infinity })
        break
      case 'raw':
        this.exceptionStatus = statusOfException[Object.keys(Object(part.rawValue))[0] ?? '']
        break
      case 'finish':
        this.end(part)
        break
      case 'error':
        throw part.error
    }
  }

  finish(): ResponseStop {
    const reason = this.finishReason
    if (!reason) throw endedEarly(this.endpoint)
    this.content.end()
    for (const { toolCallId, toolName, input, providerExecuted, providerMetadata } of this.calls) {
      if (providerExecuted || (earlyStopOf(reason) && tryParseJson(input) === undefined)) continue
      this.sealNext('call', providerMetadata)
      this.response.addCall(toolCallId, toolName, input)
    }
    return stopOf(this.endpoint, reason, this.response)
  }

  /** A package that cannot send a search beside the agent's tools drops the tools, and only warns. */
  private checkWarnings({ warnings }: Part<'stream-start'>): void {
    const dropped = warnings.find(
      (warning) => warning.type === 'unsupported' && /provider-defined/.test(warning.feature),
    )
    if (dropped?.type !== 'unsupported') return
    const words = quote(this.endpoint, dropped.feature)
    throw new ProviderError(
      `${this.endpoint.name} does not support a ${words} (turn the agent's webSearch off)`,
      'none',
    )
  }

  private readReasoning(part: Part<'reasoning-start' | 'reasoning-delta' | 'reasoning-end'>): void {
    const thought = this.thoughts.get(part.id) ?? { text: '' }
    this.thoughts.set(part.id, thought)
    thought.metadata = part.providerMetadata ?? thought.metadata
    if (part.type === 'reasoning-delta') {
      thought.text += part.delta
      this.response.append('thinking', part.delta)
    } else if (part.type === 'reasoning-end') {
      this.thoughts.delete(part.id)
      const { text, metadata } = thought
      if (metadata && text.isWellFormed()) this.response.sealThinking(storable({ on: 'reasoning', text, metadata }))
    }
  }

  /** Gemini wants its own searches back, between the thoughts that it signed. */
  private keepSearch(part: Part<'tool-call' | 'tool-result'>, content: object): void {
    const { type, toolCallId, toolName, providerMetadata: metadata } = part
    if (!metadata || !Object.values(metadata).some((own) => 'serverToolCallId' in own)) return
    const search = { type, toolCallId, toolName, providerExecuted: true, ...content } as Seal['search']
    this.response.addOpaque(storable({ on: 'search', search, metadata }))
  }

  private sealNext(on: Seal['on'], metadata: SharedV3ProviderMetadata | undefined): void {
    if (metadata) this.response.addOpaque(storable({ on, metadata }))
  }

  private end({ finishReason: { unified, raw }, usage: counts, providerMetadata }: Part<'finish'>): void {
    // A stream that broke off ends as `other`, with no reason of the provider's.
    this.finishReason = unified === 'other' ? raw : unified === 'error' ? `error: ${raw}` : unified
    if (unified === 'content-filter' && raw) this.response.stopDetails = quote(this.endpoint, raw)
    const { total: input, cacheRead, cacheWrite } = counts.inputTokens
    const total = counts.raw?.total_tokens
    const usage = usageOf({ input, cacheRead, cacheWrite, output: counts.outputTokens.total, total })
    const searchCalls = this.calls.filter(({ providerExecuted }) => providerExecuted)
    const webSearches = billedQueries(this.model, providerMetadata) || searchCalls.length
    this.response.usage = usage && { ...usage, webSearches }
  }
}
