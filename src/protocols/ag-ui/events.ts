import type { AGUIEvent, AssistantMessage, Interrupt, Message, RunFinishedOutcome } from '@ag-ui/core'
import type { Happening } from '../../chats/happenings.js'
import type { PastTurn } from '../../chats/transcript.js'
import type { RunwireError } from '../../lib/errors.js'
import type { ToolUse } from '../../sessions/messages/tables.js'
import { asEvents, type Translator } from '../chat-requests.js'

/** The library's events, with plain strings for its enum, so that nothing of it is loaded. */
type Plain<Event> = Event extends { type: string } ? Omit<Event, 'type'> & { type: `${Event['type']}` } : never
type Event = Plain<AGUIEvent>

const thoughtOf = (responseId: string) => `${responseId}-reasoning`

const interruptOf = ({ id, body }: ToolUse): Interrupt => ({
  id,
  reason: 'tool_call',
  toolCallId: id,
  message: `Allow ${body.toolName}?`,
  responseSchema: {
    type: 'object',
    properties: { approved: { type: 'boolean' }, reason: { type: 'string' } },
    required: ['approved'],
  },
})

/** A run's events. It keeps the messages as its client has them, since only a snapshot of them all takes one back. */
export class RunEvents implements Translator {
  private messages: Message[] = []
  private readonly calls = new Set<string>()
  private readonly results = new Set<string>()
  private readonly opening: Event[]
  private responseId: string | undefined
  private open: (Message & { content: string }) | undefined

  constructor(private readonly run: { threadId: string; runId: string }) {
    this.opening = [{ type: 'RUN_STARTED', ...run }]
  }

  /** Starts from what the client sent. What it has of a response that is about to be told again is taken back. */
  from(shown: readonly Message[]): this {
    const isSettled = (one: Message) =>
      !['assistant', 'reasoning'].includes(one.role) || ('toolCalls' in one && one.toolCalls?.length)
    const partial = shown.slice(shown.findLastIndex(isSettled) + 1)
    this.messages = [...shown]
    this.responseId = shown.findLast((one) => one.role === 'assistant' && isSettled(one))?.id
    for (const message of shown) {
      if (message.role === 'tool') this.results.add(message.toolCallId)
      if (message.role === 'assistant') for (const { id } of message.toolCalls ?? []) this.calls.add(id)
    }
    if (partial.length > 0) this.opening.push(this.without(partial.map(({ id }) => id)))
    return this
  }

  /** Starts with the whole conversation, for a client that sent none. */
  fromTranscript(turns: readonly PastTurn[]): this {
    for (const { question, happenings } of turns) {
      if (question) {
        const { id, text } = question
        const files = question.files.map(
          ({ url, mediaType, filename }) =>
            ({
              type: mediaType.startsWith('image/') ? 'image' : 'document',
              metadata: filename && { filename },
              source: { type: 'url', value: url, mimeType: mediaType },
            }) as const,
        )
        this.messages.push({ id, role: 'user', content: files.length > 0 ? [...files, { type: 'text', text }] : text })
      }
      this.responseId = undefined
      for (const happening of happenings) this.eventsOf(happening)
    }
    this.opening.push(this.without([]))
    return this
  }

  translate = (batch: Happening[]) =>
    asEvents([...this.opening.splice(0), ...batch.flatMap((one) => this.eventsOf(one))])

  /** A whole run, for a thread in which nothing is under way. */
  idle = () => asEvents([...this.opening, this.finished({ type: 'success' })])

  refuse = ({ code, message }: RunwireError) => asEvents([...this.opening, { type: 'RUN_ERROR', code, message }])

  private eventsOf(happening: Happening): Event[] {
    switch (happening.type) {
      case 'text':
        return this.words('assistant', happening.responseId, happening.text)
      case 'thinking':
        return this.words('reasoning', thoughtOf(happening.responseId), happening.text)
      case 'response': {
        const { id: messageId, body } = happening.response
        this.responseId = messageId
        const sources: Event[] = body.citations?.length
          ? [{ type: 'CUSTOM', name: 'citations', value: { messageId, citations: body.citations } }]
          : []
        return [...this.close(), ...sources]
      }
      case 'void':
        return [...this.close(), this.without([happening.responseId, thoughtOf(happening.responseId)])]
      case 'call':
        return this.call(happening.call)
      case 'result': {
        const { call, id, result } = happening
        if (this.results.has(call.id)) return []
        this.messages.push({ id, role: 'tool', toolCallId: call.id, content: result.text })
        return [{ type: 'TOOL_CALL_RESULT', messageId: id, toolCallId: call.id, content: result.text, role: 'tool' }]
      }
      case 'waits':
        return []
      case 'asks': {
        // A client must answer every interrupt, and would run a frontend tool meanwhile, so those come in a later run.
        const approvals = happening.calls.filter(({ awaiting }) => awaiting === 'APPROVAL')
        const outcome: RunFinishedOutcome =
          approvals.length > 0
            ? { type: 'interrupt', interrupts: approvals.map(interruptOf) }
            : { type: 'success', pendingToolCallIds: happening.calls.map(({ id }) => id) }
        return [
          ...(approvals.length > 0 ? approvals : happening.calls).flatMap((call) => this.call(call)),
          this.finished(outcome),
        ]
      }
      case 'end': {
        const { task, error } = happening
        if (error) return [...this.close(), { type: 'RUN_ERROR', ...error }]
        return [...this.close(), this.finished({ type: task.status === 'CANCELLED' ? 'cancelled' : 'success' })]
      }
    }
  }

  private finished = (outcome: RunFinishedOutcome): Event => ({ type: 'RUN_FINISHED', ...this.run, outcome })

  /** A client keeps reasoning that a snapshot leaves out, unless the snapshot has some. So it is emptied instead. */
  private without(ids: string[]): Event {
    const gone = new Set(ids)
    this.messages = this.messages.flatMap((one): Message[] => {
      if (!gone.has(one.id)) return [one]
      return one.role === 'reasoning' ? [{ ...one, content: '' }] : []
    })
    return { type: 'MESSAGES_SNAPSHOT', messages: structuredClone(this.messages) }
  }

  private messageOf<Role extends 'assistant' | 'reasoning'>(role: Role, id: string) {
    const known = this.messages.findLast((one) => one.id === id)
    const message = known ?? ({ id, role, content: '' } as Message)
    if (!known) this.messages.push(message)
    return message as Message & { content: string }
  }

  private words(role: 'assistant' | 'reasoning', messageId: string, delta: string): Event[] {
    const events: Event[] = []
    if (this.open?.id !== messageId) {
      events.push(...this.close())
      this.open = this.messageOf(role, messageId)
      if (role === 'assistant') events.push({ type: 'TEXT_MESSAGE_START', messageId, role })
      else events.push({ type: 'REASONING_START', messageId }, { type: 'REASONING_MESSAGE_START', messageId, role })
    }
    this.open.content += delta
    return [
      ...events,
      { type: role === 'assistant' ? 'TEXT_MESSAGE_CONTENT' : 'REASONING_MESSAGE_CONTENT', messageId, delta },
    ]
  }

  private close(): Event[] {
    const { open } = this
    this.open = undefined
    if (!open) return []
    const messageId = open.id
    if (open.role === 'assistant') return [{ type: 'TEXT_MESSAGE_END', messageId }]
    return [
      { type: 'REASONING_MESSAGE_END', messageId },
      { type: 'REASONING_END', messageId },
    ]
  }

  private call({ id: toolCallId, body }: ToolUse): Event[] {
    if (this.calls.has(toolCallId)) return []
    this.calls.add(toolCallId)
    const parentMessageId = this.responseId ?? `${toolCallId}-response`
    const called = { name: body.toolName, arguments: body.inputJson ?? JSON.stringify(body.input) }
    const parent = this.messageOf('assistant', parentMessageId) as AssistantMessage
    parent.toolCalls = [...(parent.toolCalls ?? []), { id: toolCallId, type: 'function', function: called }]
    return [
      { type: 'TOOL_CALL_START', toolCallId, toolCallName: called.name, parentMessageId },
      { type: 'TOOL_CALL_ARGS', toolCallId, delta: called.arguments },
      { type: 'TOOL_CALL_END', toolCallId },
    ]
  }
}
