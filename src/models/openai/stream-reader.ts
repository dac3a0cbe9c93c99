import type OpenAI from 'openai'
import { cleanDeep, type JsonObject } from '../../lib/json.js'
import { ProviderError, type ResponseStop } from '../provider.js'
import type { ResponseBuilder } from '../response-builder.js'
import { type AssembledCall, CallAssembler, type CallFragment, hasWholeArguments } from './call-assembler.js'

/** The server's own fields, to go back on the assistant message and on each of its calls. */
export type Seal = { message: JsonObject; calls: JsonObject[] }

/** Mistral sends content as parts. */
type Content = string | { type: string; text?: string; thinking?: Content }[] | null | undefined

interface Delta {
  content?: Content
  refusal?: string | null
  reasoning_content?: string | null
  reasoning?: string | null
  /** OpenRouter's signed form of the reasoning. */
  reasoning_details?: JsonObject[] | null
  tool_calls?: CallFragment[] | null
}

export interface Chunk {
  choices?: { delta?: Delta; finish_reason?: string | null }[]
  usage?: Partial<OpenAI.CompletionUsage> | null
}

const earlyStops: Record<string, ResponseStop> = {
  length: 'MAX_TOKENS',
  model_length: 'MAX_TOKENS',
  content_filter: 'REFUSAL',
}
const brokenFinishes = ['error', 'abort', 'insufficient_system_resource']

/** Turns the chunks of one chat completion into a response. */
export class StreamReader {
  private readonly calls = new CallAssembler()
  private readonly reasoning: { reasoning_content?: string; reasoning?: string } = {}
  private readonly details: JsonObject[] = []
  private finishReason: string | undefined
  private refused = false

  constructor(
    private readonly response: ResponseBuilder,
    private readonly providerName: string,
    private readonly answersResults: boolean,
  ) {}

  read({ choices, usage }: Chunk): void {
    const choice = choices?.[0]
    if (choice?.delta) this.readDelta(choice.delta)
    this.finishReason = choice?.finish_reason || this.finishReason
    if (!usage) return
    // Tokens read from the cache or written to it are counted in `prompt_tokens` too.
    const cacheReadTokens = usage.prompt_tokens_details?.cached_tokens ?? 0
    const cacheWriteTokens = usage.prompt_tokens_details?.cache_write_tokens ?? 0
    this.response.usage = {
      inputTokens: Math.max(0, (usage.prompt_tokens ?? 0) - cacheReadTokens - cacheWriteTokens),
      outputTokens: usage.completion_tokens ?? 0,
      cacheReadTokens,
      cacheWriteTokens,
    }
  }

  /** Calls decide the stop, since some servers finish with `stop` in spite of them. */
  finish(): ResponseStop {
    if (!this.finishReason || brokenFinishes.includes(this.finishReason)) {
      throw new ProviderError(`${this.providerName}'s stream ended before the response was complete.`, 'retry')
    }
    const earlyStop = this.refused ? 'REFUSAL' : earlyStops[this.finishReason]
    const calls = this.calls.finish().filter((call) => !earlyStop || hasWholeArguments(call))
    this.response.endBlock()
    if (calls.length > 0 || this.answersResults) this.seal(calls)
    for (const { id, name, json } of calls) this.response.addCall(id, name, json)
    return earlyStop ?? (calls.length > 0 ? 'TOOL_USE' : 'END_TURN')
  }

  private readDelta(delta: Delta): void {
    // A server that fills both fields gives the same text twice.
    const field = delta.reasoning_content ? 'reasoning_content' : 'reasoning'
    const thought = delta[field]
    if (thought) {
      this.reasoning[field] = (this.reasoning[field] ?? '') + thought
      this.response.append('thinking', thought)
    }
    for (const detail of delta.reasoning_details ?? []) this.addDetail(detail)
    this.append('text', delta.content)
    this.append('text', delta.refusal)
    this.refused ||= Boolean(delta.refusal)
    for (const fragment of delta.tool_calls ?? []) this.calls.add(fragment)
  }

  private append(kind: 'text' | 'thinking', content: Content): void {
    if (!content) return
    if (typeof content === 'string') {
      this.response.append(kind, content)
      return
    }
    for (const part of content) {
      this.append('thinking', part.thinking)
      this.append(kind, part.text)
    }
  }

  /** A text comes in pieces, with its signature in the last. */
  private addDetail(detail: JsonObject): void {
    const last = this.details.at(-1)
    if (last?.type === 'reasoning.text' && detail.type === last.type && !last.signature) {
      Object.assign(last, detail, { text: `${last.text ?? ''}${detail.text ?? ''}` })
    } else {
      this.details.push(detail)
    }
  }

  /** Servers that stream reasoning want it back within a tool loop, in the field that it came in. */
  private seal(calls: AssembledCall[]): void {
    const message = this.details.length > 0 ? { reasoning_details: this.details } : this.reasoning
    const extras = calls.map(({ extra }) => extra)
    if ([message, ...extras].every((fields) => Object.keys(fields).length === 0)) return
    const sealed: Seal = cleanDeep({ message, calls: extras })
    const thinking = this.response.blocks.find((block) => block.type === 'thinking')
    if (thinking) thinking.sealed = sealed
    else this.response.addOpaque(sealed)
  }
}
