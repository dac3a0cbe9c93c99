import { z } from 'zod'
import type { Answer } from '../../chats/answer-waits.js'
import type { ChatRequest } from '../../chats/converse.js'
import type { Entry } from '../../chats/match-history.js'
import { jsonObject, label, lenient, parseInput } from '../../lib/input.js'
import { textOrJson } from '../../lib/text.js'
import { ofType } from '../../sessions/messages/parts.js'
import { argumentsIn, declaredFunction, someOf } from '../chat-requests.js'

const isTool = (type: string) => type === 'dynamic-tool' || type.startsWith('tool-')

const toolPart = z.object({
  type: z.literal('tool'),
  toolName: z.string(),
  toolCallId: z.string(),
  state: z.string(),
  input: z.unknown().optional(),
  output: z.unknown().optional(),
  errorText: z.string().optional(),
  approval: z.object({ approved: z.boolean().optional(), reason: z.string().optional() }).optional(),
})

const part = z.preprocess(
  (given: { type?: unknown } | null) =>
    typeof given?.type === 'string' && isTool(given.type)
      ? { toolName: given.type.slice('tool-'.length), ...given, type: 'tool' }
      : given,
  z.discriminatedUnion('type', [
    z.object({ type: z.literal(['text', 'reasoning']), text: z.string() }),
    z.object({ type: z.literal('file'), url: z.string(), filename: z.string().optional() }),
    toolPart,
  ]),
)

const message = z.object({
  id: label,
  role: z.enum(['system', 'user', 'assistant']),
  parts: someOf(part, (type) => isTool(type) || ['text', 'reasoning', 'file'].includes(type)),
})

const body = z.object({
  id: label,
  messages: z.array(message),
  trigger: z.enum(['submit-message', 'regenerate-message']).default('submit-message'),
  messageId: z.string().nullish(),
  clientTools: z.unknown().optional(),
  /** As assistant-ui declares its frontend tools. It also edits by cutting the history. */
  tools: lenient(z.record(z.string(), jsonObject)),
  pageContext: z.string().nullish(),
  cutHistoryIsEdit: z.boolean().optional(),
})

type UiMessage = z.output<typeof message>
type ToolPart = z.output<typeof toolPart>

function resultOf({ state, output, errorText = '' }: ToolPart) {
  if (state === 'output-available') return { text: textOrJson(output), isError: false }
  if (state === 'output-denied') return { text: 'Not run: the user refused.', isError: true }
  return state === 'output-error' ? { text: errorText, isError: true } : undefined
}

function decisionOf({ state, approval: { approved, reason } = {} }: ToolPart) {
  return state === 'approval-responded' && approved !== undefined ? { approved, reason } : undefined
}

/** One assistant message holds many responses. Text that follows a call starts the next. */
function entriesOf({ id, role, parts }: UiMessage): Entry[] {
  let entry: Required<Pick<Entry, 'files' | 'calls'>> & Entry = { id, role, text: '', files: [], calls: [] }
  const entries = [entry]
  for (const one of parts) {
    if (one.type === 'file') entry.files.push({ data: one.url, name: one.filename })
    if (one.type === 'tool' && role === 'assistant')
      entry.calls.push({ id: one.toolCallId, name: one.toolName, input: argumentsIn(one.input), result: resultOf(one) })
    if (one.type !== 'text') continue
    if (entry.calls.length > 0) {
      entry = { role, text: '', files: [], calls: [] }
      entries.push(entry)
    }
    entry.text += entry.text ? `\n${one.text}` : one.text
  }
  return entries
}

/** `answer` is what the client already shows of the answer to its last message. */
export function readRequest(agentId: string, given: unknown) {
  const { id, messages, trigger, messageId, clientTools, tools, pageContext, cutHistoryIsEdit } = parseInput(
    body,
    given,
  )
  const last = messages.at(-1)
  const answer = last?.role === 'assistant' ? last.parts : []
  // A result still counts if the user has written since. An approval does not, since their message cancels the task.
  const calls = ofType(messages.findLast(({ role }) => role === 'assistant')?.parts, 'tool')
  const answers = calls.map(
    (call): Answer => ({
      id: call.toolCallId,
      result: resultOf(call),
      decision: answer.length > 0 ? decisionOf(call) : undefined,
    }),
  )
  const isEdit = last?.role === 'user' && messageId === last.id
  const request: ChatRequest = {
    agentId,
    chatId: id,
    history: messages.flatMap(entriesOf),
    answers,
    edits: true,
    cuts: cutHistoryIsEdit ? 'always' : tools && cutHistoryIsEdit !== false ? 'ifAnchored' : 'never',
    regenerate: trigger === 'regenerate-message' || isEdit ? (messageId ? 'always' : 'ifLatest') : undefined,
    clientTools:
      clientTools ??
      (tools && Object.entries(tools).map(([name, tool]) => parseInput(declaredFunction, { ...tool, name }))),
    pageContext: pageContext ?? undefined,
  }
  return {
    request,
    answerId: last?.role === 'assistant' ? last.id : undefined,
    knownCallIds: ofType(answer, 'tool').map(({ toolCallId }) => toolCallId),
    hasPartialStep: answer.length > 0 && answer.at(-1)?.type !== 'tool',
  }
}
