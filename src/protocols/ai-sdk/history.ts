import type { UIMessage } from 'ai'
import type { Happening } from '../../chats/happenings.js'
import type { PastTurn } from '../../chats/transcript.js'
import type { ToolUse } from '../../sessions/messages/tables.js'
import { outputOf, sourceParts } from './chunks.js'

type UiPart = UIMessage['parts'][number]

function partsOf(happenings: readonly Happening[]): UiPart[] {
  const parts = new Map<string | number, UiPart>()
  const enter = (responseId: string) => parts.set(responseId, { type: 'step-start' })
  const show = ({ id, body }: ToolUse, state: object) =>
    parts.set(id, {
      type: `tool-${body.toolName}`,
      toolCallId: id,
      input: body.input,
      providerExecuted: true,
      ...state,
    } as UiPart)
  for (const happening of happenings) {
    if (happening.type === 'response') {
      enter(happening.response.id)
      for (const source of sourceParts(happening.response)) parts.set(parts.size, source)
    }
    if (happening.type === 'text' || happening.type === 'thinking') {
      enter(happening.responseId)
      parts.set(parts.size, {
        type: happening.type === 'text' ? 'text' : 'reasoning',
        text: happening.text,
        state: 'done',
      })
    }
    if (happening.type === 'call') show(happening.call, { state: 'input-available' })
    if (happening.type === 'result') {
      const { call, result } = happening
      if (call.approved === false) show(call, { state: 'output-denied', approval: { id: call.id, approved: false } })
      else if (result.isError) show(call, { state: 'output-error', errorText: result.text })
      else show(call, { state: 'output-available', output: outputOf(result.text) })
    }
    const isRunning = (part: UiPart) => 'state' in part && part.state === 'input-available'
    if (happening.type === 'asks' && [...parts.values()].some(isRunning)) enter('asks')
    for (const call of happening.type === 'asks' ? happening.calls : []) {
      if (call.awaiting === 'APPROVAL') show(call, { state: 'approval-requested', approval: { id: call.id } })
      else show(call, { state: 'input-available', providerExecuted: false })
    }
  }
  return [...parts.values()]
}

export function uiMessagesOf({ question, answerId, happenings }: PastTurn): UIMessage[] {
  const parts = partsOf(happenings)
  const answer: UIMessage[] = parts.length > 0 ? [{ id: answerId, role: 'assistant', parts }] : []
  if (!question) return answer
  const files = question.files.map((file): UiPart => ({ type: 'file', ...file }))
  return [{ id: question.id, role: 'user', parts: [...files, { type: 'text', text: question.text }] }, ...answer]
}
