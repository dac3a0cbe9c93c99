import type Anthropic from '@anthropic-ai/sdk'
import { withoutNulls } from '../../lib/input.js'
import { cleanDeep, isPlainObject, type JsonObject, tryParseJson } from '../../lib/json.js'
import { type Endpoint, endedEarly, quote } from '../failures.js'
import { stopOf } from '../finish-reason.js'
import { type CallUsage, ProviderError, type ResponseStop } from '../provider.js'
import type { ResponseBuilder } from '../response-builder.js'
import { countOf } from '../token-counts.js'

/** Turns the events of one Messages API stream into a response. */
export class StreamReader {
  /** The blocks as Anthropic would take them back. */
  readonly content: Anthropic.ContentBlock[] = []
  /** Of the requests that this one carries on. */
  private readonly usageBefore: CallUsage | undefined
  private readonly counts: Partial<Anthropic.MessageDeltaUsage> = {}
  private readonly open = new Map<number, { block: Anthropic.ContentBlock; json: string; start: number }>()
  private stopReason: Anthropic.StopReason | null = null
  private complete = false

  constructor(
    private readonly endpoint: Endpoint,
    private readonly response: ResponseBuilder,
  ) {
    this.usageBefore = response.usage
  }

  read(event: Anthropic.RawMessageStreamEvent): void {
    switch (event.type) {
      case 'content_block_delta':
        this.readDelta(event)
        break
      case 'content_block_start':
        this.startBlock(event)
        break
      case 'content_block_stop':
        this.stopBlock(event.index)
        break
      case 'message_start':
        this.count(event.message.usage)
        break
      case 'message_delta':
        this.stopReason = event.delta.stop_reason ?? this.stopReason
        this.explainRefusal(event.delta.stop_details)
        this.count(event.usage)
        break
      case 'message_stop':
        this.complete = true
    }
  }

  /** A call whose block never stopped is left out: half of its arguments could pass for all of them. */
  finish(): ResponseStop | 'PAUSED' {
    // The SDK ends quietly when the body is cut short.
    if (!this.complete) throw endedEarly(this.endpoint)
    if (this.stopReason === 'schema_enforcement_failed') {
      throw new ProviderError("The model's response broke the schema that it was given.", 'retry')
    }
    return this.stopReason === 'pause_turn' ? 'PAUSED' : stopOf(this.endpoint, this.stopReason ?? '', this.response)
  }

  private explainRefusal(details: Anthropic.RawMessageDeltaEvent['delta']['stop_details']): void {
    const words = details?.type === 'refusal' && [details.category, details.explanation].filter(Boolean).join(': ')
    if (words) this.response.stopDetails = quote(this.endpoint, words)
  }

  private startBlock({ index, content_block: block }: Anthropic.RawContentBlockStartEvent): void {
    this.open.set(index, { block, json: '', start: this.response.textBoundary() })
    if (block.type === 'text') this.response.append('text', block.text)
    if (block.type === 'thinking') this.response.append('thinking', block.thinking)
  }

  private readDelta({ index, delta }: Anthropic.RawContentBlockDeltaEvent): void {
    const open = this.open.get(index)
    if (delta.type === 'text_delta') this.response.append('text', delta.text)
    if (open?.block.type === 'text') {
      if (delta.type === 'text_delta') open.block.text += delta.text
      if (delta.type === 'citations_delta') open.block.citations = [...(open.block.citations ?? []), delta.citation]
    }
    if (open && delta.type === 'input_json_delta') open.json += delta.partial_json
    if (open?.block.type !== 'thinking') return
    if (delta.type === 'signature_delta') open.block.signature = delta.signature
    if (delta.type === 'thinking_delta') {
      open.block.thinking += delta.thinking
      this.response.append('thinking', delta.thinking)
    }
  }

  private stopBlock(index: number): void {
    const open = this.open.get(index)
    if (!open) return
    this.open.delete(index)
    const { block, json } = open
    this.content.push(block)
    if (block.type === 'text') {
      const span = { start: open.start, end: this.response.textBoundary() }
      for (const cited of block.citations ?? []) {
        const quote = cited.cited_text
        if (cited.type === 'search_result_location')
          this.response.claims.push({ ...span, quote, ref: cited.source.split(' ').at(-1) })
        if (cited.type === 'web_search_result_location') this.response.claims.push({ ...span, quote, web: cited })
      }
      return
    }
    if (block.type === 'tool_use') {
      this.response.addCall(block.id, block.name, json || JSON.stringify(block.input ?? {}))
    } else if (block.type === 'thinking') {
      if (block.signature && block.thinking.isWellFormed()) this.response.sealThinking({ ...block })
    } else {
      const input = tryParseJson(json)
      this.response.addOpaque(
        cleanDeep(Object.assign(block, isPlainObject(input) && { input })) as unknown as JsonObject,
      )
    }
  }

  /** Counts are running totals, and a later one may revise the input. */
  private count(usage: Partial<Anthropic.MessageDeltaUsage> | undefined): void {
    Object.assign(this.counts, withoutNulls(usage ?? {}))
    const { counts, usageBefore: before } = this
    this.response.usage = {
      inputTokens: countOf(counts.input_tokens) + countOf(before?.inputTokens),
      outputTokens: countOf(counts.output_tokens) + countOf(before?.outputTokens),
      cacheReadTokens: countOf(counts.cache_read_input_tokens) + countOf(before?.cacheReadTokens),
      cacheWriteTokens: countOf(counts.cache_creation_input_tokens) + countOf(before?.cacheWriteTokens),
      webSearches: countOf(counts.server_tool_use?.web_search_requests) + countOf(before?.webSearches),
    }
  }
}
