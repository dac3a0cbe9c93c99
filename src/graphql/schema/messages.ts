import { contentOf, textOf, userTextOf } from '../../sessions/messages/content.js'
import { readMessages } from '../../sessions/messages/reads.js'
import type { Citation, Message, MessageKind } from '../../sessions/messages/tables.js'
import { readSessions } from '../../sessions/session-reads.js'
import { readTasks } from '../../sessions/tasks/reads.js'
import { readUsageOfMessages } from '../../usage/records.js'
import { builder } from '../builder.js'
import type { Context } from '../context.js'
import { StopReason } from './enums.js'
import { optionalLink, time, userIn } from './fields.js'
import { FileBlockRef } from './files.js'
import { fetchable, NodeRef } from './node.js'
import { ImageBlockRef, TranscriptBlockRef } from './recordings.js'
import { AssistantMessageRef, MessageRef, TaskRef, UsageRef, UserRef } from './refs.js'
import { objectOf } from './types.js'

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
    task: t.field(
      optionalLink(
        TaskRef,
        readTasks,
        'taskId',
        'The task that added it. Null if it was imported, or copied into a fork.',
      ),
    ),
    createdAt: t.expose('createdAt', time('When it joined the conversation.')),
  }),
})

const interfaces = [MessageRef, NodeRef]

const textBlock = (name: string, description: string) =>
  objectOf<{ type: string; text: string }>(name, description, (t) => ({
    text: t.exposeString('text', { description: 'Its text.' }),
  }))

const TextBlock = textBlock('TextBlock', 'Words for the reader.')
const ThinkingBlock = textBlock('ThinkingBlock', "The model's reasoning, as far as its provider shows it.")

const blockTypes = {
  text: TextBlock,
  thinking: ThinkingBlock,
  frame: ImageBlockRef,
  transcript: TranscriptBlockRef,
  file: FileBlockRef,
}

const blocksOf = (message: Message<'USER' | 'ASSISTANT'>) =>
  contentOf(message).map((block) => ({ ...block, sessionId: message.sessionId }))

const ContentBlock = builder.unionType('ContentBlock', {
  description: 'One part of a message.',
  types: Object.values(blockTypes),
  resolveType: ({ type }) => blockTypes[type as keyof typeof blockTypes].name,
})

const CitationRef = objectOf<Citation>(
  'Citation',
  'A passage that the model was given, and the part of its answer that rests on it.',
  (t) => ({
    title: t.exposeString('title', { description: 'Of the document, the file or the web page.' }),
    url: t.exposeString('url', { description: 'Where a reader finds the original, if that is known.', nullable: true }),
    page: t.exposeInt('page', { description: 'From 1, where the source has pages.', nullable: true }),
    quote: t.exposeString('quote', {
      description: 'Words of the passage. Empty for a web page whose provider gives none.',
    }),
    docKey: t.exposeString('docKey', { description: 'For a document of the workspace.', nullable: true }),
    start: t.exposeInt('start', { description: "An offset into the message's `text`, in UTF-16 code units." }),
    end: t.exposeInt('end', { description: 'Where that part ends.' }),
  }),
)

const imported = {
  description: 'It comes from a conversation that was held elsewhere, as the client told it. No task added it.',
  resolve: ({ taskId, body }: Message) => taskId === null && !body.copied,
}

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
      description: 'Its text, and the files, frames and segments that are attached.',
      type: [ContentBlock],
      resolve: blocksOf,
    }),
    text: t.string({ description: 'Its text blocks, joined.', resolve: userTextOf }),
    imported: t.boolean(imported),
  }),
})

AssistantMessageRef.implement({
  description: 'One model response. The tool calls in it follow as ToolUse messages.',
  interfaces,
  fields: (t) => ({
    content: t.field({
      description: 'Its text and thinking, in order.',
      type: [ContentBlock],
      resolve: blocksOf,
    }),
    text: t.string({
      description: 'Its text blocks, joined: exactly its TextDeltas, joined.',
      resolve: ({ body }) => textOf(body.blocks),
    }),
    model: t.string({
      description: 'The model that answered, as `provider/model`. It may be a fallback.',
      resolve: ({ body }) => body.model,
    }),
    imported: t.boolean(imported),
    citations: t.field({
      description: 'What its text rests on.',
      type: [CitationRef],
      resolve: ({ body }) => body.citations ?? [],
    }),
    stopReason: t.field({
      description: 'Why it ended.',
      type: StopReason,
      nullable: true,
      resolve: ({ body }) => body.stopReason,
    }),
    stopDetails: t.string({
      description: 'What the provider said of a REFUSAL, if anything. Null for an end user.',
      nullable: true,
      resolve: ({ body }, _args, { actor }) => (actor.isEndUser ? null : body.stopDetails),
    }),
    usage: t.field({
      description: 'Null where the provider counted nothing, and for an end user.',
      type: UsageRef,
      nullable: true,
      resolve: ({ id }, _args, context) => context.forMembers(() => context.find(readUsageOfMessages, id)),
    }),
  }),
})
