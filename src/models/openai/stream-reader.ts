import type OpenAI from 'openai'
import { cleanDeep, type JsonObject } from '../../lib/json.js'
import { type Endpoint, endedEarly } from '../failures.js'
import { earlyStopOf, stopOf } from '../finish-reason.js'
import type { ResponseStop } from '../provider.js'
import type { ResponseBuilder } from '../response-builder.js'
import { ThinkTags } from '../think-tags.js'
import { countOf, usageOf } from '../token-counts.js'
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

interface Counts extends Partial<OpenAI.CompletionUsage> {
  /** DeepSeek's and Moonshot's names for the tokens read from the cache, and LiteLLM's for those written to it. */
  prompt_cache_hit_tokens?: number
  cached_tokens?: number
  cache_creation_input_tokens?: number
  /** OpenRouter's charge in US dollars. With the customer's own key, it is only OpenRouter's fee. */
  cost?: number
  is_byok?: boolean
}

/** Moonshot puts the usage in the choice, and Groq under a name of its own. */
export interface Chunk {
  choices?: { delta?: Delta; finish_reason?: string | null; usage?: Counts }[] | null
  usage?: Counts | null
  x_groq?: { usage?: Counts }
  error?: unknown
}

/** Turns the chunks of one chat completion into a response. */
export class StreamReader {
  private readonly calls = new CallAssembler()
  private readonly reasoning: { reasoning_content?: string; reasoning?: string } = {}
  private readonly details: JsonObject[] = []
  private finishReason: string | undefined
  private refused = false
  private done = false
  private garbled = false
  private readonly content: ThinkTags

  constructor(
    private readonly endpoint: Endpoint,
    private readonly response: ResponseBuilder,
    private readonly answersResults: boolean,
  ) {
    this.content = new ThinkTags(response)
  }

  read({ choices, usage, x_groq }: Chunk): void {
    const choice = choices?.[0]
    if (choice?.delta) this.readDelta(choice.delta)
    this.finishReason = choice?.finish_reason || this.finishReason
    const counts = usage ?? choice?.usage ?? x_groq?.usage
    if (counts) this.count(counts)
  }

  /** For an event that is not JSON. One that should have been has lost a part of the response. */
  readOther(data: string): void {
    this.done ||= data.startsWith('[DONE]')
    this.garbled ||= data.startsWith('{')
  }

  /** Some servers give no finish reason, and others no `[DONE]`. Either shows that nothing is missing. */
  finish(): ResponseStop {
    if (this.garbled || !(this.finishReason || this.done)) throw endedEarly(this.endpoint)
    const reason = this.refused ? 'refusal' : (this.finishReason ?? '')
    const calls = this.calls.finish().filter((call) => !earlyStopOf(reason) || hasWholeArguments(call))
    this.content.end()
    this.response.endBlock()
    if (calls.length > 0 || this.answersResults) this.seal(calls)
    for (const { id, name, json } of calls) this.response.addCall(id, name, json)
    return stopOf(this.endpoint, reason, this.response)
  }

  private count(counts: Counts): void {
    const details = counts.prompt_tokens_details
    const usage = usageOf({
      input: counts.prompt_tokens,
      output: counts.completion_tokens,
      total: counts.total_tokens,
      cacheRead: details?.cached_tokens ?? counts.prompt_cache_hit_tokens ?? counts.cached_tokens,
      cacheWrite: details?.cache_write_tokens ?? counts.cache_creation_input_tokens,
    })
    const chargedUsd = counts.is_byok === false ? countOf(counts.cost) || undefined : undefined
    if (usage) this.response.usage = { ...usage, chargedUsd }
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
      if (kind === 'text') this.content.append(content)
      else this.response.append(kind, content)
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
