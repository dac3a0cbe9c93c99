import type OpenAI from 'openai'
import { cleanDeep, type JsonObject } from '../../lib/json.js'
import { type Endpoint, endedEarly } from '../failures.js'
import { stopOf } from '../finish-reason.js'
import type { ResponseStop } from '../provider.js'
import type { ResponseBuilder } from '../response-builder.js'
import { usageOf } from '../token-counts.js'
import type { Seal } from './request.js'

export type StreamEvent = OpenAI.Responses.ResponseStreamEvent

const storable = (seal: Seal) => cleanDeep(seal) as JsonObject

/** Turns the events of one Responses API stream into a response. */
export class StreamReader {
  private finishReason: string | undefined
  private refused = false
  private webSearches = 0
  /** Where the text part that is being read starts in the response's text. */
  private partStart = 0

  constructor(
    private readonly endpoint: Endpoint,
    private readonly response: ResponseBuilder,
  ) {}

  read(event: StreamEvent): void {
    const { response } = this
    switch (event.type) {
      case 'response.output_text.delta':
        response.append('text', event.delta)
        break
      case 'response.content_part.added':
        this.partStart = response.textBoundary()
        break
      case 'response.output_text.annotation.added': {
        const cited = event.annotation as OpenAI.Responses.ResponseOutputText['annotations'][number]
        if (cited.type === 'url_citation')
          response.claims.push({
            web: cited,
            start: response.placeOf(this.partStart, cited.start_index),
            end: response.placeOf(this.partStart, cited.end_index),
          })
        break
      }
      case 'response.refusal.delta':
        this.refused = true
        response.append('text', event.delta)
        break
      case 'response.reasoning_summary_part.added':
        if (event.summary_index > 0) response.append('thinking', '\n\n')
        break
      case 'response.reasoning_summary_text.delta':
      case 'response.reasoning_text.delta':
        response.append('thinking', event.delta)
        break
      case 'response.output_item.added':
        if (event.item.type === 'message' && event.item.phase) response.addOpaque(storable({ phase: event.item.phase }))
        break
      case 'response.output_item.done':
        this.endItem(event.item)
        break
      case 'response.completed':
      case 'response.incomplete':
      case 'response.failed':
        this.end(event.response)
    }
  }

  finish(): ResponseStop {
    if (!this.finishReason) throw endedEarly(this.endpoint)
    return stopOf(this.endpoint, this.refused ? 'refusal' : this.finishReason, this.response)
  }

  private endItem(item: OpenAI.Responses.ResponseOutputItem): void {
    if (item.type === 'function_call' && item.status !== 'incomplete') {
      this.response.addCall(item.call_id, item.name, item.arguments)
    } else if (item.type === 'reasoning' && item.encrypted_content) {
      const { summary, encrypted_content } = item
      this.response.sealThinking(storable({ reasoning: { summary, encrypted_content } }))
    } else if (item.type === 'web_search_call' && (item.action?.type ?? 'search') === 'search') {
      // Opening a page, or looking in one, is not charged for.
      this.webSearches++
    }
  }

  private end({ status, incomplete_details, usage: counts }: OpenAI.Responses.Response): void {
    this.finishReason = incomplete_details?.reason ?? (status === 'incomplete' ? 'length' : (status ?? 'completed'))
    const usage = usageOf({
      input: counts?.input_tokens,
      output: counts?.output_tokens,
      total: counts?.total_tokens,
      cacheRead: counts?.input_tokens_details?.cached_tokens,
      cacheWrite: counts?.input_tokens_details?.cache_write_tokens,
    })
    this.response.usage = usage && { ...usage, webSearches: this.webSearches }
  }
}
