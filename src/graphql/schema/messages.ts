import type { Message, MessageKind } from '../../db/tables/messages.js'
import { readMessages, textOf } from '../../sessions/messages/reads.js'
import { readSessions } from '../../sessions/session-reads.js'
import { decideToolUse } from '../../sessions/tasks/input.js'
import { readTasks } from '../../sessions/tasks/reads.js'
import { readUsageOfMessages } from '../../sessions/usage/records.js'
import { builder, enumOf } from '../builder.js'
import type { Context } from '../context.js'
import { StopReason } from './enums.js'
import { fetchable, NodeRef } from './node.js'
import { payloadOf } from './payloads.js'
import { MessageRef, TaskRef, ToolUseRef, UsageRef, UserRef } from './refs.js'
import { userIn } from './users.js'

const typeNames: Record<MessageKind, string> = {
  USER: 'UserMessage',
  ASSISTANT: 'AssistantMessage',
  TOOL_USE: 'ToolUse',
  TOOL_RESULT: 'ToolResult',
}

export const getToolUse = (context: Context, id: string) =>
  context.get(readMessages, id) as Promise<Message<'TOOL_USE'>>

fetchable('message', readMessages, ({ kind }) => typeNames[kind])

MessageRef.implement({
  description: 'One entry of a conversation.',
  interfaces: [NodeRef],
  resolveType: ({ kind }) => typeNames[kind],
  fields: (t) => ({
    sequence: t.exposeInt('sequence', { description: 'The sequence of its MessageAdded event.' }),
    task: t.field({
      description: 'The task that added it.',
      type: TaskRef,
      nullable: true,
      resolve: ({ taskId }, _args, context) => context.find(readTasks, taskId),
    }),
    createdAt: t.expose('createdAt', { description: 'When it joined the conversation.', type: 'DateTime' }),
  }),
})

const interfaces = [MessageRef, NodeRef]

const textBlock = (name: string, description: string) =>
  builder.objectRef<{ type: string; text: string }>(name).implement({
    description,
    fields: (t) => ({ text: t.exposeString('text', { description: 'Its text.' }) }),
  })

const TextBlock = textBlock('TextBlock', 'Words for the reader.')
const ThinkingBlock = textBlock('ThinkingBlock', "The model's reasoning, as far as its provider shows it.")

const ContentBlock = builder.unionType('ContentBlock', {
  description: 'One part of a message.',
  types: [TextBlock, ThinkingBlock],
  resolveType: ({ type }) => (type === 'text' ? TextBlock : ThinkingBlock),
})

builder.objectRef<Message<'USER'>>('UserMessage').implement({
  description:
    "What a user said. It joins the conversation when its task starts; until then it is the task's `prompt`.",
  interfaces,
  fields: (t) => ({
    author: t.field({
      description: 'Who sent it.',
      type: UserRef,
      nullable: true,
      resolve: async ({ sessionId, body }, _args, context) =>
        userIn(context, await context.get(readSessions, sessionId), body.authorId),
    }),
    content: t.field({
      description: 'Its parts.',
      type: [ContentBlock],
      resolve: ({ body }) => [{ type: 'text', text: body.text }],
    }),
    text: t.string({ description: 'Its text blocks, joined.', resolve: ({ body }) => body.text }),
  }),
})

builder.objectRef<Message<'ASSISTANT'>>('AssistantMessage').implement({
  description: 'One model response. The tool calls in it follow as ToolUse messages.',
  interfaces,
  fields: (t) => ({
    content: t.field({
      description: 'Its text and thinking, in order.',
      type: [ContentBlock],
      resolve: ({ body }) => body.blocks.flatMap((block) => ('text' in block && block.text ? [block] : [])),
    }),
    text: t.string({
      description: 'Its text blocks, joined: exactly its TextDeltas, joined.',
      resolve: ({ body }) => textOf(body.blocks),
    }),
    model: t.string({
      description: 'The model that was asked, as `provider/model`.',
      resolve: ({ body }) => body.model,
    }),
    stopReason: t.field({
      description: 'Why it ended.',
      type: StopReason,
      nullable: true,
      resolve: ({ body }) => body.stopReason,
    }),
    usage: t.field({
      description: 'Null where the provider counted nothing, and for an end user.',
      type: UsageRef,
      nullable: true,
      resolve: ({ id }, _args, context) => context.forMembers(() => context.find(readUsageOfMessages, id)),
    }),
  }),
})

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
      description: 'Null if the call succeeded.',
      nullable: true,
      resolve: ({ body }) => (body.isError ? body.text : null),
    }),
  }),
})

const ToolUseStatus = enumOf('ToolUseStatus', 'Where a call is in its life.', {
  PENDING: 'It has not started.',
  RUNNING: 'The tool has been called.',
  DONE: 'It has an output.',
  ERROR: 'It failed, was refused or was never run.',
})

const ToolUseWait = enumOf('ToolUseWait', 'What a call waits for.', {
  APPROVAL: '`decideToolUse`.',
  CLIENT_RESULT: '`submitToolResult`.',
  DELEGATED_TASK: 'The end of its `childTask`.',
})

ToolUseRef.implement({
  description: "A model's call of a tool.",
  interfaces,
  fields: (t) => ({
    toolName: t.string({
      description: 'As the model wrote it, even if there is no such tool.',
      resolve: ({ body }) => body.toolName,
    }),
    input: t.field({ description: 'Its arguments.', type: 'JSON', resolve: ({ body }) => body.input }),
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
    result: t.field({
      description: 'Null until it has ended.',
      type: ToolResultRef,
      nullable: true,
      resolve: ({ resultId }, _args, context) =>
        context.find(readMessages, resultId) as Promise<Message<'TOOL_RESULT'> | null>,
    }),
  }),
})

const DecideToolUseInput = builder.inputType('DecideToolUseInput', {
  description: 'An answer to a call that waits for approval.',
  fields: (t) => ({
    toolUseId: t.id({ description: 'The call.', required: true }),
    approved: t.boolean({ description: 'Whether it may run.', required: true }),
    reason: t.string({ description: 'Told to the model on a refusal.' }),
  }),
})

const ToolUsePayload = payloadOf(ToolUseRef, 'toolUse')

builder.mutationField('decideToolUse', (t) =>
  t.field({
    description: "For the task's requester and admins. The first answer stands; a second one is a CONFLICT.",
    type: ToolUsePayload,
    args: { input: t.arg({ description: 'The answer.', type: DecideToolUseInput, required: true }) },
    resolve: (_root, { input }, { core, actor }) => decideToolUse(core, actor, input),
  }),
)
