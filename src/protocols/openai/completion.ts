import type { ChatCompletion, ChatCompletionChunk } from 'openai/resources/chat/completions'
import type { CompletionUsage } from 'openai/resources/completions'
import type { Happening } from '../../chats/happenings.js'
import { labelOf, sourcesOf } from '../../chats/sources.js'
import { AnswerText } from '../../chats/turn.js'
import { RunwireError } from '../../lib/errors.js'
import { inputTokensOf } from '../../models/provider.js'
import type { Citation, StopReason, ToolUse } from '../../sessions/messages/tables.js'
import type { Task } from '../../sessions/tables.js'
import type { UsageTotal } from '../../usage/records.js'
import { asEvents, type Translator } from '../chat-requests.js'
import { httpFor } from '../http.js'

type FinishReason = ChatCompletion.Choice['finish_reason']

const finishReasons: Partial<Record<StopReason, FinishReason>> = {
  MAX_TOKENS: 'length',
  MAX_ITERATIONS: 'length',
  REFUSAL: 'content_filter',
}

export function errorOf({ code, message, details }: RunwireError) {
  const type = httpFor(code, details).status < 500 ? 'invalid_request_error' : 'server_error'
  return { error: { message, type, param: details.field ?? null, code: code.toLowerCase() } }
}

const callOf = ({ id, body }: ToolUse) => ({
  id,
  type: 'function' as const,
  function: { name: body.toolName, arguments: body.inputJson ?? JSON.stringify(body.input) },
})

export function usageOf(totals: readonly UsageTotal[]): CompletionUsage {
  const sum = (count: (total: UsageTotal) => number) => totals.reduce((all, total) => all + count(total), 0)
  const [prompt_tokens, completion_tokens] = [sum(inputTokensOf), sum(({ outputTokens }) => outputTokens)]
  const prompt_tokens_details = { cached_tokens: sum(({ cacheReadTokens }) => cacheReadTokens) }
  return { prompt_tokens, completion_tokens, total_tokens: prompt_tokens + completion_tokens, prompt_tokens_details }
}

const listOf = (sources: Citation[]) =>
  sources.length > 0
    ? `\n\nSources:${sources.map((one) => `\n- ${labelOf(one)}${one.url ? `: ${one.url}` : ''}`).join('')}`
    : ''

/** What a task does for one request, as one completion. */
export class Completion {
  readonly responseIds: string[] = []
  finishReason: FinishReason | undefined
  failure: RunwireError | undefined
  calls: ReturnType<typeof callOf>[] = []
  private readonly citations: Citation[] = []
  private readonly answer = new AnswerText()
  readonly head

  constructor(
    private readonly task: Task,
    model: string,
  ) {
    this.head = { id: `chatcmpl-${task.id}`, created: Math.floor(Date.now() / 1000), model }
  }

  /** Gives the text that this adds, or undefined if it takes text back. Under a schema, only what fits is given. */
  take(happening: Happening): string | undefined {
    if (happening.type === 'response') {
      this.responseIds.push(happening.response.id)
      this.citations.push(...(happening.response.body.citations ?? []))
    }
    if (happening.type === 'asks') {
      this.calls = happening.calls.map(callOf)
      this.finishReason = 'tool_calls'
    }
    if (happening.type !== 'end') return this.task.outputSchema ? '' : this.answer.take(happening)
    const { task, error } = happening
    if (error) this.failure = new RunwireError(error.code, error.message)
    else if (task.status === 'CANCELLED') this.failure = new RunwireError('CONFLICT', 'The task was cancelled.')
    else this.finishReason = finishReasons[task.stopReason ?? 'END_TURN'] ?? 'stop'
    const text = task.outputSchema ? (task.outputJson ?? task.result ?? '') : listOf(sourcesOf(this.citations))
    this.answer.text += text
    return text
  }

  whole(usage: CompletionUsage | undefined): ChatCompletion {
    const { calls, answer, finishReason = 'stop' } = this
    const said = calls.length > 0 ? { content: answer.text || null, tool_calls: calls } : { content: answer.text }
    const message = { role: 'assistant' as const, refusal: null, ...said }
    const choices = [{ index: 0, message, finish_reason: finishReason, logprobs: null }]
    return { ...this.head, object: 'chat.completion', choices, usage }
  }
}

/** A completion in chunks. Nothing in them can take text back, so a void draft ends the stream with an error. */
export class CompletionChunks implements Translator {
  hasGivenUp = false
  private hasStarted = false

  constructor(
    private readonly completion: Completion,
    /** Absent unless the usage was asked for. */
    private readonly readUsage?: () => Promise<CompletionUsage | undefined>,
  ) {}

  async translate(batch: Happening[]): Promise<string> {
    const { completion } = this
    const chunks = this.hasStarted ? [] : [this.chunk({ role: 'assistant', content: '' })]
    this.hasStarted = true
    for (const happening of batch) {
      const content = completion.take(happening)
      if (content) chunks.push(this.chunk({ content }))
      if (content !== undefined) continue
      this.hasGivenUp = true
      const broke = 'The answer broke off, and the text so far is void. Send the request again.'
      return asEvents(chunks) + this.refuse(new RunwireError('UNAVAILABLE', broke))
    }
    const { failure, finishReason, calls } = completion
    if (failure) return asEvents(chunks) + this.refuse(failure)
    if (!finishReason) return asEvents(chunks)
    chunks.push(
      ...calls.map((call, index) => this.chunk({ tool_calls: [{ index, ...call }] })),
      this.chunk({}, finishReason),
    )
    const usage = await this.readUsage?.()
    if (usage) chunks.push({ ...this.chunk({}), choices: [], usage })
    return `${asEvents(chunks)}data: [DONE]\n\n`
  }

  refuse = (error: RunwireError) => asEvents([errorOf(error)])

  private chunk(
    delta: ChatCompletionChunk.Choice.Delta,
    finish_reason: FinishReason | null = null,
  ): ChatCompletionChunk {
    return { ...this.completion.head, object: 'chat.completion.chunk', choices: [{ index: 0, delta, finish_reason }] }
  }
}
