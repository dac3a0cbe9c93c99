import type Anthropic from '@anthropic-ai/sdk'
import { isPlainObject, type JsonObject, tryParseJson } from '../../lib/json.js'
import { ProviderError, type ResponseStop } from '../provider.js'
import type { ResponseBuilder } from '../response-builder.js'

const stops: Partial<Record<Anthropic.StopReason, ResponseStop>> = {
  tool_use: 'TOOL_USE',
  max_tokens: 'MAX_TOKENS',
  model_context_window_exceeded: 'MAX_TOKENS',
  refusal: 'REFUSAL',
}

/** Turns the events of one Messages API stream into a response. */
export class StreamReader {
  private readonly open = new Map<number, { block: Anthropic.ContentBlock; json: string }>()
  private stopReason: Anthropic.StopReason | null = null
  private complete = false

  constructor(private readonly response: ResponseBuilder) {}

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
        this.count(event.usage)
        break
      case 'message_stop':
        this.complete = true
    }
  }

  /** A call whose block never stopped is left out: half of its arguments could pass for all of them. */
  finish(): ResponseStop {
    // The SDK ends quietly when the body is cut short.
    if (!this.complete) throw new ProviderError("Anthropic's stream ended before the response was complete.", 'retry')
    if (this.stopReason === 'schema_enforcement_failed') {
      throw new ProviderError("The model's response broke the schema that it was given.", 'retry')
    }
    this.response.endBlock()
    return (this.stopReason && stops[this.stopReason]) || 'END_TURN'
  }

  private startBlock({ index, content_block: block }: Anthropic.RawContentBlockStartEvent): void {
    this.open.set(index, { block, json: '' })
    if (block.type === 'text') this.response.append('text', block.text)
    if (block.type === 'thinking') this.response.append('thinking', block.thinking)
  }

  private readDelta({ index, delta }: Anthropic.RawContentBlockDeltaEvent): void {
    if (delta.type === 'text_delta') {
      this.response.append('text', delta.text)
      return
    }
    const open = this.open.get(index)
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
    if (block.type === 'text') return
    if (block.type === 'tool_use') {
      this.response.addCall(block.id, block.name, json || JSON.stringify(block.input ?? {}))
    } else if (block.type === 'thinking') {
      if (block.signature && block.thinking.isWellFormed()) this.response.sealThinking({ ...block })
    } else {
      const input = tryParseJson(json)
      this.response.addOpaque({ ...block, ...(isPlainObject(input) && { input }) } as unknown as JsonObject)
    }
  }

  /** Counts are running totals, and a later one may revise the input. */
  private count(usage: Partial<Anthropic.MessageDeltaUsage> | undefined): void {
    const before = this.response.usage
    this.response.usage = {
      inputTokens: usage?.input_tokens ?? before?.inputTokens ?? 0,
      outputTokens: usage?.output_tokens ?? before?.outputTokens ?? 0,
      cacheReadTokens: usage?.cache_read_input_tokens ?? before?.cacheReadTokens ?? 0,
      cacheWriteTokens: usage?.cache_creation_input_tokens ?? before?.cacheWriteTokens ?? 0,
    }
  }
}
