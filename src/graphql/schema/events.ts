import type { FieldMap, ObjectFieldBuilder } from '@pothos/core'
import type { DeltaType, EventType, SessionEvent } from '../../events/tables.js'
import { type Following, followSession, followTask } from '../../sessions/follow.js'
import { readMessages } from '../../sessions/messages/reads.js'
import type { ToolUse } from '../../sessions/messages/tables.js'
import { toolTextFor } from '../../sessions/redaction.js'
import { readRuns, readTasks } from '../../sessions/tasks/reads.js'
import { builder } from '../builder.js'
import type { Context } from '../context.js'
import { link, time } from './fields.js'
import { getToolUse } from './messages.js'
import { MessageRef, RunRef, SessionEventRef, TaskRef, ToolUseRef } from './refs.js'
import type { Ref, Types } from './types.js'

type Fields<Type extends EventType> = ObjectFieldBuilder<Types, SessionEvent<Type>>

SessionEventRef.implement({
  description:
    "An entry of a session's log, stored before it is sent. Its scalars never change; the objects that it points to " +
    'are read as they are now.',
  resolveType: (event) => event.type,
  fields: (t) => ({
    sequence: t.exposeInt('sequence', {
      description: 'Starts at 1 and rises by one, with gaps only where expired deltas were pruned.',
    }),
    sessionId: t.exposeID('sessionId', { description: 'Whose log it is in.' }),
    taskId: t.exposeID('taskId', { description: 'The task that it belongs to.', nullable: true }),
    createdAt: t.expose('createdAt', time('When it was stored.')),
  }),
})

function event<Type extends EventType>(name: Type, description: string, fields: (t: Fields<Type>) => FieldMap): void {
  builder.objectType(builder.objectRef(name) as Ref<SessionEvent>, {
    description,
    interfaces: [SessionEventRef],
    fields: (t) => fields(t as unknown as Fields<Type>),
  })
}

const task = link(TaskRef, readTasks, 'taskId', 'The task, as it is now.')

const toolUse = {
  description: 'The call, as it is now.',
  type: ToolUseRef,
  resolve: ({ data }: { data: { toolUseId: string } }, _args: object, context: Context) =>
    getToolUse(context, data.toolUseId),
}

const draftId = {
  description: 'The id of the draft, which its message will have.',
  resolve: ({ data }: { data: { messageId: string } }) => data.messageId,
}

const deltaFields = (t: Fields<DeltaType>) => ({
  messageId: t.id(draftId),
  text: t.string({ description: 'The text to append.', resolve: ({ data }) => data.text }),
})

event('TaskQueued', 'The first event of every task.', (t) => ({ task: t.field(task) }))

event('RunStarted', 'A worker has begun on the task, or carries it on.', (t) => ({
  task: t.field(task),
  run: t.field({
    description: 'The run.',
    type: RunRef,
    resolve: ({ data }, _args, context) => context.get(readRuns, data.runId),
  }),
}))

event('MessageAdded', "Appending each one's message, less those removed, gives `Session.messages`.", (t) => ({
  message: t.field({
    description: 'The message. If it was a draft, it replaces the deltas with its id.',
    type: MessageRef,
    resolve: ({ data }, _args, context) => context.get(readMessages, data.messageId),
  }),
}))

event<DeltaType>(
  'TextDelta',
  'More text of a draft. Every draft ends in a MessageAdded with its id, or in a DraftDiscarded.',
  deltaFields,
)

event('MessagesRemoved', 'An edit or a retry took these out of the conversation.', (t) => ({
  messageIds: t.idList({ description: 'Oldest first.', resolve: ({ data }) => data.messageIds }),
}))

event(
  'ContextCompacted',
  'What the model is given was shortened or summarised. The stored messages stay whole.',
  (t) => ({
    tokensBefore: t.int({
      description: 'The estimated size of the request before.',
      resolve: ({ data }) => data.tokensBefore,
    }),
    tokensAfter: t.int({ description: 'And after.', resolve: ({ data }) => data.tokensAfter }),
  }),
)

event<DeltaType>('ThinkingDelta', 'More thinking of a draft.', deltaFields)

event('DraftDiscarded', "The model call broke off and is made again: drop this draft's text.", (t) => ({
  messageId: t.id(draftId),
  reason: t.string({ description: 'Why, in a sentence.', resolve: ({ data }) => data.reason }),
}))

event('ToolCallStarted', 'Stored before the tool runs. A call that never ran has none.', (t) => ({
  toolUse: t.field(toolUse),
}))

event('ToolCallFinished', 'A call has ended. Its ToolResult is the next event.', (t) => ({
  toolUse: t.field(toolUse),
  isError: t.boolean({ description: 'Whether it failed or was not run.', resolve: ({ data }) => data.isError }),
  preview: t.string({
    description: 'The first 500 characters of the output or the error.',
    resolve: ({ data }, _args, { actor }) => toolTextFor(actor, data, data.preview),
  }),
}))

event(
  'InputRequested',
  'The task is WAITING. It is repeated when a task that it delegated asks for approval, and when that is settled.',
  (t) => ({
    task: t.field(task),
    toolUses: t.field({
      description:
        'The calls that it waits for, then those of the tasks below it that wait for approval and that the caller sees.',
      type: [ToolUseRef],
      async resolve({ data: { toolUseIds, delegatedIds = [] } }, _args, context) {
        const own = toolUseIds.map((id) => getToolUse(context, id))
        const calls = await Promise.all([...own, ...delegatedIds.map((id) => context.find(readMessages, id))])
        return calls.filter((call) => call !== null) as ToolUse[]
      },
    }),
  }),
)

event('ToolUseDecided', 'Someone answered a call that waited for approval.', (t) => ({
  toolUse: t.field(toolUse),
  approved: t.boolean({ description: 'Whether it may run.', resolve: ({ data }) => data.approved }),
}))

event('TaskFinished', 'The last event of every task, however it ended.', (t) => ({ task: t.field(task) }))

function watched(context: Context, { events, scope }: Following): AsyncIterable<SessionEvent> {
  context.scope = scope
  return events
}

const afterDescription = 'Only events with a higher sequence. To resume, pass the last sequence that you saw.'

builder.subscriptionFields((t) => ({
  sessionEvents: t.field({
    description:
      'Every event of the session above `after`: stored ones first, then live, in order, once each. To join a ' +
      "conversation, query its messages and unfinished tasks, then pass the last message's `sequence`. A transport " +
      'that reconnects repeats the old `after`: drop sequences already seen.',
    type: SessionEventRef,
    args: {
      sessionId: t.arg.id({ description: 'The session to follow.', required: true }),
      after: t.arg.int({ description: afterDescription, defaultValue: 0 }),
    },
    subscribe: async (_root, { sessionId, after }, context) =>
      watched(context, await followSession(context.core, context.actor, sessionId, after ?? 0)),
    resolve: (sessionEvent) => sessionEvent,
  }),
  taskEvents: t.field({
    description: 'The same for one task. Completes after its TaskFinished, also when that is long past.',
    type: SessionEventRef,
    args: {
      taskId: t.arg.id({ description: 'The task to follow.', required: true }),
      after: t.arg.int({ description: afterDescription, defaultValue: 0 }),
    },
    subscribe: async (_root, { taskId, after }, context) =>
      watched(context, await followTask(context.core, context.actor, taskId, after ?? 0)),
    resolve: (sessionEvent) => sessionEvent,
  }),
}))
