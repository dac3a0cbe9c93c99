import type { RunOutputInput, StopReason } from '../../client/daemon.generated.js'
import type { Block, Line, Message, StreamEvent } from './stream-json.js'
import { callEntry, resultEntry } from './tool-entries.js'

/** A call starts while its response still streams. It waits this long for that response's end, and no longer. */
const holdMs = 1000

export const stopReasons = new Map<string | undefined, StopReason>([
  ['tool_use', 'TOOL_USE'],
  ['max_tokens', 'MAX_TOKENS'],
  ['model_context_window_exceeded', 'MAX_TOKENS'],
  ['refusal', 'REFUSAL'],
])

interface Response extends Omit<Message, 'content'> {
  /** Its end will come as an event. */
  streams: boolean
  /** Its text comes as deltas, which the whole blocks only repeat. */
  hasDeltas?: boolean
  hasCalls?: boolean
  /** It has given something that no `messageEnd` has closed. */
  isOpen?: boolean
  hasEnded?: boolean
}

/** Turns Claude Code's lines into a run's output. Of a sub-agent only the calls are told: its answer is a result. */
export class Translator {
  private response: Response | undefined
  private readonly held: RunOutputInput[] = []
  private timer: NodeJS.Timeout | undefined
  private readonly calls = new Map<string, 'open' | 'ended'>()

  constructor(private readonly emit: (entry: RunOutputInput) => void) {}

  read(line: Line): void {
    if (line.type === 'stream_event' && !line.parent_tool_use_id) this.readEvent(line.event)
    if (line.type === 'user') for (const block of line.message.content) this.readToolBlock(block)
    // A line with `error` is Claude Code's own notice of a failed request, which the result repeats.
    if (line.type !== 'assistant' || line.error) return
    if (line.parent_tool_use_id) for (const block of line.message.content) this.readToolBlock(block)
    else this.readBlocks(line.message)
  }

  /** Ends the open response, and lets out the calls that waited for that. */
  flush(stopReason?: string): void {
    clearTimeout(this.timer)
    this.timer = undefined
    const { response } = this
    if (response?.isOpen) {
      const { model = 'unknown', usage, hasCalls, hasEnded } = response
      const counts = usage && {
        inputTokens: usage.input_tokens,
        outputTokens: usage.output_tokens,
        cacheReadTokens: usage.cache_read_input_tokens,
        cacheWriteTokens: usage.cache_creation_input_tokens,
      }
      const reason = stopReasons.get(response.stop_reason ?? stopReason) ?? (hasCalls ? 'TOOL_USE' : 'END_TURN')
      this.emit({ messageEnd: { model, stopReason: reason, usage: hasEnded ? undefined : counts } })
      Object.assign(response, { isOpen: false, hasEnded: true })
    }
    for (const entry of this.held.splice(0)) this.emit(entry)
  }

  /** For output that breaks off. A response that is still being written stays a draft, which the server closes. */
  close(): void {
    if (this.held.length > 0) this.flush()
  }

  private begin({ content: _, ...message }: Message, streams: boolean): Response {
    this.flush()
    this.response = { ...message, streams }
    return this.response
  }

  private readEvent(event: StreamEvent): void {
    if (event.type === 'message_start') this.begin(event.message, true)
    const { response } = this
    if (!response) return
    if (event.type === 'content_block_delta' && (event.delta.text || event.delta.thinking)) {
      response.hasDeltas = true
      this.write(response, event.delta)
    }
    if (event.type === 'message_delta') {
      const known = Object.entries(event.usage ?? {}).filter(([, count]) => count !== undefined)
      response.usage = { ...response.usage, ...Object.fromEntries(known) }
      response.stop_reason = event.delta.stop_reason
      response.streams = false
      this.flush()
    }
  }

  private readBlocks(message: Message): void {
    const response = this.response && this.response.id === message.id ? this.response : this.begin(message, false)
    response.stop_reason ??= message.stop_reason
    for (const block of message.content) {
      if ((block?.type === 'text' || block?.type === 'thinking') && !response.hasDeltas) this.write(response, block)
      if (block?.type !== 'tool_use') continue
      response.hasCalls = true
      response.isOpen ||= !response.hasEnded
      this.readToolBlock(block)
    }
    if (response.hasCalls && !response.streams) this.flush()
  }

  private write(response: Response, { text, thinking }: { text?: string; thinking?: string }): void {
    if (!text && !thinking) return
    response.isOpen = true
    this.emit(text ? { textDelta: text } : { thinkingDelta: thinking })
  }

  private readToolBlock(block: Block | undefined): void {
    if (block?.type === 'tool_use' && !this.calls.has(block.id)) {
      this.calls.set(block.id, 'open')
      this.afterResponse(callEntry(block))
    }
    if (block?.type === 'tool_result' && this.calls.get(block.tool_use_id) === 'open') {
      this.calls.set(block.tool_use_id, 'ended')
      this.afterResponse(resultEntry(block))
    }
  }

  private afterResponse(entry: RunOutputInput): void {
    this.held.push(entry)
    if (this.response?.isOpen) this.timer ??= setTimeout(() => this.flush(), holdMs)
    else this.flush()
  }
}
