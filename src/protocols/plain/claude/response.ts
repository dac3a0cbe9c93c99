import { ofType } from '../../../sessions/messages/parts.js'
import type { StopReason, StoredBlock, ToolUse } from '../../../sessions/messages/tables.js'
import type { UsageTotal } from '../../../usage/records.js'
import { type Line, stopReasonOf, tokensOf } from './lines.js'

interface Words {
  type: 'text' | 'thinking'
  text: string
}

/** A response as it was stored. */
export interface Whole {
  blocks: readonly StoredBlock[]
  calls: readonly ToolUse[]
  stopReason: StopReason | null
  usage: UsageTotal | null
}

/** The blocks as deltas show them: neighbours of one kind are one, and signatures stay on the server. */
function wordsIn(blocks: readonly StoredBlock[]): Words[] {
  const words: Words[] = []
  for (const block of ofType(blocks, 'text', 'thinking')) {
    if (!block.text) continue
    const last = words.at(-1)
    if (last?.type === block.type) last.text += block.text
    else words.push({ type: block.type, text: block.text })
  }
  return words
}

const contentOf = ({ type, text }: Words) =>
  type === 'text' ? { type, text } : { type, thinking: text, signature: '' }

/** The lines of one model response, from `message_start` to `message_stop`. It keeps none of the text. */
export class ResponseLines {
  private readonly lines: Line[] = []
  private index = -1
  /** The block that deltas are going into, and how much of it has been sent. */
  private open: { type: Words['type']; length: number } | undefined

  constructor(
    private readonly id: string,
    private readonly model: string,
  ) {
    this.event({ type: 'message_start', message: this.message([], null) })
  }

  append(words: Words): Line[] {
    this.write(words)
    return this.lines.splice(0)
  }

  /**
   * Sends whatever no delta has, and ends the response. Snapshots wait until now, since a reader keeps them and until
   * now the draft could have been discarded.
   */
  finish({ blocks, calls, stopReason, usage }: Whole): Line[] {
    for (const [index, words] of wordsIn(blocks).entries()) {
      const unsent = index < this.index ? '' : words.text.slice(index === this.index ? this.open?.length : 0)
      if (unsent) this.write({ type: words.type, text: unsent })
      this.snapshot(contentOf(words), usage)
    }
    for (const { id, body } of calls) {
      const block = { type: 'tool_use', id, name: body.toolName }
      this.startBlock({ ...block, input: {} })
      this.delta({ type: 'input_json_delta', partial_json: JSON.stringify(body.input) })
      this.snapshot({ ...block, input: body.input }, usage)
    }
    const awaitsResults = stopReason === 'MAX_ITERATIONS' && calls.length > 0
    return this.stop(awaitsResults ? 'TOOL_USE' : stopReason, usage)
  }

  discard(): Line[] {
    return this.stop(null, null)
  }

  private write({ type, text }: Words): void {
    if (this.open?.type !== type) {
      this.startBlock(contentOf({ type, text: '' }))
      this.open = { type, length: 0 }
    }
    this.open.length += text.length
    this.delta(type === 'text' ? { type: 'text_delta', text } : { type: 'thinking_delta', thinking: text })
  }

  private stop(reason: StopReason | null, usage: UsageTotal | null): Line[] {
    this.stopBlock()
    const delta = { stop_reason: stopReasonOf(reason), stop_sequence: null }
    this.event({ type: 'message_delta', delta, usage: tokensOf(usage) })
    this.event({ type: 'message_stop' })
    return this.lines.splice(0)
  }

  private startBlock(block: object): void {
    this.stopBlock()
    this.event({ type: 'content_block_start', index: ++this.index, content_block: block })
  }

  private delta(delta: object): void {
    this.event({ type: 'content_block_delta', index: this.index, delta })
  }

  private stopBlock(): void {
    if (this.index >= 0) this.event({ type: 'content_block_stop', index: this.index })
  }

  private snapshot(block: object, usage: UsageTotal | null): void {
    this.lines.push({ type: 'assistant', message: this.message([block], usage), parent_tool_use_id: null })
  }

  private event(event: object): void {
    this.lines.push({ type: 'stream_event', event, parent_tool_use_id: null })
  }

  private message(content: object[], usage: UsageTotal | null) {
    const { model, id } = this
    const unfinished = { stop_reason: null, stop_sequence: null }
    return { model, id, type: 'message', role: 'assistant', content, ...unfinished, usage: tokensOf(usage) }
  }
}
