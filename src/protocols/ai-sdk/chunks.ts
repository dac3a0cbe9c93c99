import type { FinishReason, UIMessageChunk } from 'ai'
import type { Happening } from '../../chats/happenings.js'
import { labelOf, sourcesOf } from '../../chats/sources.js'
import { answerIdOf } from '../../chats/transcript.js'
import type { RunwireError } from '../../lib/errors.js'
import { parseKeepingDigits } from '../../lib/exact-json.js'
import { tryParseJson } from '../../lib/json.js'
import type { Message, StopReason, ToolUse } from '../../sessions/messages/tables.js'
import type { Task } from '../../sessions/tables.js'
import { asEvents, type Translator } from '../chat-requests.js'

const done = 'data: [DONE]\n\n'
const finishReasons: Partial<Record<StopReason, FinishReason>> = {
  MAX_TOKENS: 'length',
  MAX_ITERATIONS: 'other',
  REFUSAL: 'content-filter',
}

/** A result is stored as text. One that is a JSON object or array is given as that. */
export const outputOf = (text: string) => (/^[[{]/.test(text) && tryParseJson(text) ? parseKeepingDigits(text) : text)

export const sourceParts = ({ body }: Message<'ASSISTANT'>) =>
  sourcesOf(body.citations).map((source) => {
    const { id: sourceId, url, page = null, quote, docKey = null } = source
    const common = { sourceId, title: labelOf(source), providerMetadata: { runwire: { page, quote, docKey } } }
    return url
      ? ({ type: 'source-url', url, ...common } as const)
      : ({ type: 'source-document', mediaType: 'text/plain', ...common } as const)
  })

export interface StreamOptions {
  /** Of the client's message that this carries on. */
  answerId?: string
  knownCallIds?: readonly string[]
  /** The client shows part of a response that is about to be told again. */
  hasPartialStep?: boolean
  /** `reset-step` came in version 7.0.70, and fails an older client's chat. */
  canReset: boolean
}

/** A turn as one UIMessage, with a step for each response. */
export class UiMessageStream implements Translator {
  private readonly known: Set<string>
  private readonly running = new Set<string>()
  private opening: UIMessageChunk[]
  private inStep = false
  private hasStepped = false
  private responseId: string | undefined
  private part: { kind: 'text' | 'reasoning'; id: string } | undefined
  private parts = 0

  constructor(
    task: Task,
    private readonly options: StreamOptions,
  ) {
    const { id: taskId, sessionId, userMessageId } = task
    this.known = new Set(options.knownCallIds)
    this.opening = [
      {
        type: 'start',
        messageId: options.answerId ?? answerIdOf(userMessageId),
        messageMetadata: { sessionId, taskId },
      },
      ...(options.hasPartialStep ? [this.retraction()] : []),
    ]
  }

  translate(batch: Happening[]): string {
    const chunks = [...this.opening.splice(0), ...batch.flatMap((happening) => this.chunksOf(happening))]
    return asEvents(chunks) + (['finish', 'abort', 'error'].includes(chunks.at(-1)?.type ?? '') ? done : '')
  }

  refuse = ({ code, message }: RunwireError) => asEvents([{ type: 'error', errorText: `${code}: ${message}` }]) + done

  private chunksOf(happening: Happening): UIMessageChunk[] {
    switch (happening.type) {
      case 'text':
      case 'thinking':
        return this.words(happening.type === 'text' ? 'text' : 'reasoning', happening.responseId, happening.text)
      case 'response':
        return [...this.enter(happening.response.id), ...this.endPart(), ...sourceParts(happening.response)]
      case 'void':
        return happening.responseId === this.responseId ? [...this.endPart(), this.retraction()] : []
      case 'call':
        this.running.add(happening.call.id)
        return this.known.has(happening.call.id) ? [] : [this.input(happening.call, true)]
      case 'result': {
        const { call, result } = happening
        this.running.delete(call.id)
        // Marking even the client's own results keeps it from sending them again by itself.
        const of = { toolCallId: call.id, providerExecuted: true }
        if (call.approved === false) return [{ type: 'tool-output-denied', toolCallId: call.id }]
        if (result.isError) return [{ type: 'tool-output-error', ...of, errorText: result.text }]
        return [{ type: 'tool-output-available', ...of, output: outputOf(result.text) }]
      }
      case 'waits':
        return []
      case 'asks':
        return [...this.ask(happening.calls), ...this.leave(), { type: 'finish', finishReason: 'tool-calls' }]
      case 'end': {
        const { task, error } = happening
        // A message that still ended in its answered calls would be sent again, without end.
        const closing = [...(this.hasStepped ? [] : this.enter(task.id)), ...this.leave()]
        if (error) return [...closing, { type: 'error', errorText: `${error.code}: ${error.message}` }]
        if (task.status === 'CANCELLED') return [...closing, { type: 'abort' }]
        return [...closing, { type: 'finish', finishReason: finishReasons[task.stopReason ?? 'END_TURN'] ?? 'stop' }]
      }
    }
  }

  /** A client sends its answers only if nothing else in the last step is running, so then they get a step of their own. */
  private ask(calls: ToolUse[]): UIMessageChunk[] {
    const chunksOf = (call: ToolUse): UIMessageChunk[] => {
      if (call.awaiting !== 'APPROVAL') return [this.input(call, false)]
      const request = { type: 'tool-approval-request', approvalId: call.id, toolCallId: call.id } as const
      return this.known.has(call.id) ? [request] : [this.input(call, true), request]
    }
    const fresh = calls.filter(({ id }) => !this.known.has(id))
    const step = fresh.length > 0 && this.running.size > 0 ? this.enter('asks') : []
    return [...calls.filter((call) => !fresh.includes(call)).flatMap(chunksOf), ...step, ...fresh.flatMap(chunksOf)]
  }

  private input({ id, body }: ToolUse, providerExecuted: boolean): UIMessageChunk {
    return {
      type: 'tool-input-available',
      toolCallId: id,
      toolName: body.toolName,
      input: body.input,
      providerExecuted,
    }
  }

  private retraction = (): UIMessageChunk =>
    this.options.canReset ? { type: 'reset-step' } : { type: 'data-discarded', data: {} }

  private words(kind: 'text' | 'reasoning', responseId: string, delta: string): UIMessageChunk[] {
    const chunks = this.enter(responseId)
    if (this.part?.kind !== kind) {
      chunks.push(...this.endPart())
      this.part = { kind, id: `${responseId}-${this.parts++}` }
      chunks.push({ type: `${kind}-start`, id: this.part.id })
    }
    return [...chunks, { type: `${kind}-delta`, id: this.part.id, delta }]
  }

  private endPart(): UIMessageChunk[] {
    const { part } = this
    this.part = undefined
    return part ? [{ type: `${part.kind}-end`, id: part.id }] : []
  }

  private enter(responseId: string): UIMessageChunk[] {
    if (responseId === this.responseId) return []
    const chunks = this.leave()
    this.responseId = responseId
    this.inStep = this.hasStepped = true
    return [...chunks, { type: 'start-step' }]
  }

  private leave(): UIMessageChunk[] {
    const chunks: UIMessageChunk[] = this.inStep ? [...this.endPart(), { type: 'finish-step' }] : []
    this.inStep = false
    return chunks
  }
}
