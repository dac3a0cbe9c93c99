import { stringifyMarked } from '../../lib/exact-json.js'
import { type Endpoint, endedEarly } from '../failures.js'
import { stopOf } from '../finish-reason.js'
import type { ResponseStop } from '../provider.js'
import type { ResponseBuilder } from '../response-builder.js'
import { ThinkTags } from '../think-tags.js'
import { usageOf } from '../token-counts.js'

/** A line of `/api/chat`, as `parseMarked` reads it. */
export interface Line {
  message?: {
    content?: string
    thinking?: string
    tool_calls?: { id?: string; function: { name: string; arguments?: object } }[]
  }
  done?: boolean
  done_reason?: string
  prompt_eval_count?: number
  eval_count?: number
  error?: string
}

/** Turns the lines of one of Ollama's answers into a response. */
export class StreamReader {
  private readonly content: ThinkTags
  private finishReason: string | undefined

  constructor(
    private readonly endpoint: Endpoint,
    private readonly response: ResponseBuilder,
  ) {
    this.content = new ThinkTags(response)
  }

  read({ message, done, done_reason, prompt_eval_count: input, eval_count: output }: Line): void {
    if (message?.thinking) this.response.append('thinking', message.thinking)
    if (message?.content) this.content.append(message.content)
    for (const { id = '', function: call } of message?.tool_calls ?? []) {
      this.content.end()
      this.response.addCall(id, call.name, stringifyMarked(call.arguments ?? {}))
    }
    if (!done) return
    this.finishReason = done_reason ?? ''
    this.response.usage = usageOf({ input, output })
  }

  finish(): ResponseStop {
    if (this.finishReason === undefined) throw endedEarly(this.endpoint)
    this.content.end()
    const stop = stopOf(this.endpoint, this.finishReason, this.response)
    // A model goes on from its thinking within a tool loop.
    const thinking = this.response.blocks.find((block) => block.type === 'thinking')
    if (thinking && stop === 'TOOL_USE') thinking.sealed = { thought: thinking.text }
    return stop
  }
}
