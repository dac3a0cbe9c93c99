import { readMessages } from '../../sessions/messages/reads.js'
import type { Message } from '../../sessions/messages/tables.js'
import { toolTextFor } from '../../sessions/redaction.js'
import { submitToolResult } from '../../sessions/tasks/answers.js'
import { readChildrenOfCalls } from '../../sessions/tasks/reads.js'
import { builder, enumOf } from '../builder.js'
import { getToolUse } from './messages.js'
import { NodeRef } from './node.js'
import { inputField, payloadOf } from './payloads.js'
import { MessageRef, TaskRef, ToolUseRef } from './refs.js'
import { inputOf } from './types.js'

const interfaces = [MessageRef, NodeRef]

const ToolResultRef = builder.objectRef<Message<'TOOL_RESULT'>>('ToolResult').implement({
  description: 'The outcome of a call. Every ToolUse of an ended task has exactly one.',
  interfaces,
  fields: (t) => ({
    toolUse: t.field({
      description: 'The call.',
      type: ToolUseRef,
      resolve: ({ body }, _args, context) => getToolUse(context, body.toolUseId),
    }),
    output: t.string({
      description: 'Null if the call failed.',
      nullable: true,
      resolve: ({ body }) => (body.isError ? null : body.text),
    }),
    error: t.string({
      description: 'Null if the call succeeded. Of what a tool threw, an end user reads only that it failed.',
      nullable: true,
      resolve: ({ body }, _args, { actor }) => (body.isError ? toolTextFor(actor, body, body.text) : null),
    }),
  }),
})

const ToolUseStatus = enumOf('ToolUseStatus', 'Where a call is in its life.', {
  PENDING: 'It has not started, or waits for what `awaiting` says.',
  RUNNING: 'The tool has been called.',
  DONE: 'It has an output.',
  ERROR: 'It failed, was refused or was never run.',
})

const ToolUseWait = enumOf('ToolUseWait', 'What a call waits for.', {
  APPROVAL: '`decideToolUse`.',
  CLIENT_RESULT: '`submitToolResult`.',
  DELEGATED_TASK: 'The end of its `childTask`.',
  CALLBACK: "A POST to its `callbackUrl`, from the HTTP tool's endpoint.",
})

ToolUseRef.implement({
  description: "A model's call of a tool.",
  interfaces,
  fields: (t) => ({
    toolName: t.string({
      description: 'As the model wrote it, even if there is no such tool.',
      resolve: ({ body }) => body.toolName,
    }),
    input: t.field({
      description: 'Its arguments. A number too large for JavaScript is a string of its digits.',
      type: 'JSON',
      resolve: ({ body }) => body.input,
    }),
    status: t.field({
      description: 'Where it is now.',
      type: ToolUseStatus,
      resolve: ({ status }) => status ?? 'PENDING',
    }),
    awaiting: t.expose('awaiting', {
      description: 'What a PENDING call waits for.',
      type: ToolUseWait,
      nullable: true,
    }),
    approved: t.exposeBoolean('approved', { description: 'Null unless `decideToolUse` answered it.', nullable: true }),
    childTask: t.field({
      description: 'The task that a call of `delegate` started.',
      type: TaskRef,
      nullable: true,
      resolve: async ({ id, body }, _args, context) =>
        body.toolName === 'delegate' ? (await context.many(readChildrenOfCalls, 'parentCallId', id))[0] : null,
    }),
    result: t.field({
      description: 'Null until it has ended.',
      type: ToolResultRef,
      nullable: true,
      resolve: ({ resultId }, _args, context) =>
        context.find(readMessages, resultId) as Promise<Message<'TOOL_RESULT'> | null>,
    }),
  }),
})

export const ToolUsePayload = payloadOf(ToolUseRef, 'toolUse')

const SubmitToolResultInput = inputOf(
  'SubmitToolResultInput',
  'The outcome of a client tool. Give either `output` or `error`.',
  (t) => ({
    toolUseId: t.id({ description: 'The call.', required: true }),
    output: t.string({ description: 'What the tool gave.' }),
    error: t.string({ description: 'Why it failed.' }),
  }),
)

inputField(
  'submitToolResult',
  "For the task's requester, the session's owner and admins. A second answer is a CONFLICT.",
  { input: SubmitToolResultInput, payload: ToolUsePayload },
  submitToolResult,
)
