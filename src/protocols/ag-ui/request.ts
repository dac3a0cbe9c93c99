import type { Message } from '@ag-ui/core'
import { z } from 'zod'
import type { Answer } from '../../chats/answer-waits.js'
import type { ChatRequest } from '../../chats/converse.js'
import { label, lenient, parseInput } from '../../lib/input.js'
import { declaredFunction } from '../chat-requests.js'
import { contentOf, entriesOf, type FlatMessage, functionCall, latestCalls } from '../function-history.js'

const part = z.union(
  [
    z.object({ type: z.literal('text'), text: z.string() }),
    z
      .object({
        source: z.object({ value: z.string(), mimeType: z.string().optional() }),
        metadata: lenient(z.object({ filename: z.string() })),
      })
      .transform(({ source, metadata }) => ({
        file: { data: source.value, mediaType: source.mimeType, name: metadata?.filename },
      })),
    // The form before version 1.0, which CopilotKit still sends.
    z
      .object({
        type: z.literal('binary'),
        data: z.string(),
        mimeType: z.string().optional(),
        filename: z.string().optional(),
      })
      .transform(({ data, mimeType, filename }) => ({ file: { data, mediaType: mimeType, name: filename } })),
  ],
  'must be text, or a file with its data',
)

const content = contentOf(part)

const message = z.discriminatedUnion('role', [
  z
    .object({
      id: label,
      role: z.enum(['system', 'developer', 'user', 'assistant']),
      content,
      toolCalls: z.array(functionCall).nullish(),
    })
    .transform(({ toolCalls, ...rest }): FlatMessage[] => [{ ...rest, calls: toolCalls ?? undefined }]),
  z
    .object({ role: z.literal('tool'), content, toolCallId: z.string(), error: z.string().nullish() })
    .transform(({ role, content, toolCallId, error }): FlatMessage[] => [
      { role, content, callId: toolCallId, error: error ?? undefined },
    ]),
  z.object({ role: z.enum(['reasoning', 'activity']) }).transform((): FlatMessage[] => []),
])

const resumeEntry = z
  .object({
    interruptId: z.string(),
    status: z.enum(['resolved', 'cancelled']),
    payload: lenient(z.object({ approved: z.boolean(), reason: z.string().optional() })),
  })
  .refine(({ status, payload }) => status === 'cancelled' || payload, {
    path: ['payload'],
    error: 'must be { "approved": true or false }',
  })
  .transform(
    ({ interruptId, status, payload }): Answer => ({
      id: interruptId,
      decision: status === 'resolved' ? payload : { approved: false },
    }),
  )

const body = z.object({
  threadId: label,
  runId: label,
  messages: z.array(message),
  tools: z.array(declaredFunction).optional(),
  context: z.array(z.object({ description: z.string(), value: z.string() })).default([]),
  resume: z.array(resumeEntry).nullish(),
  forwardedProps: lenient(z.object({ cutHistoryIsEdit: z.boolean().optional() })),
})

const cutsBy = (chosen: boolean | undefined) => (chosen === undefined ? 'ifAnchored' : chosen ? 'always' : 'never')

export function readRequest(agentId: string, given: Record<string, unknown>) {
  const { threadId, runId, messages, tools, context, resume, forwardedProps } = parseInput(body, given)
  const history = entriesOf(messages.flat())
  const isAnswering = history.at(-1)?.role === 'assistant'
  const calls = latestCalls(history)
  const request: ChatRequest & { chatId: string } = {
    agentId,
    chatId: threadId,
    history,
    // An approval does not count if the user has written since, because their message cancels the task.
    answers: [...calls, ...(resume ?? []).filter(({ decision }) => isAnswering || !decision?.approved)],
    edits: true,
    cuts: cutsBy(forwardedProps?.cutHistoryIsEdit),
    regenerate: (given.messages as Message[]).at(-1)?.role === 'reasoning' ? undefined : 'ifEnded',
    requestKey: runId,
    clientTools: tools,
    pageContext: context.map(({ description, value }) => `${description}:\n${value}`).join('\n\n') || undefined,
  }
  return {
    request,
    run: { threadId, runId },
    shown: given.messages as Message[],
    knownCallIds: isAnswering ? calls.map(({ id }) => id) : [],
  }
}
