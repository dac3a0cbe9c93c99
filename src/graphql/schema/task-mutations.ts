import type { Actor } from '../../access/actor.js'
import type { Task } from '../../sessions/tables.js'
import { awaitTask, checkWait } from '../../sessions/tasks/await-task.js'
import { cancelTask, cancelTasks } from '../../sessions/tasks/cancel.js'
import { retryTask } from '../../sessions/tasks/retry.js'
import { createTask, sendMessage } from '../../sessions/tasks/submit.js'
import { builder, enumOf } from '../builder.js'
import type { ApiCore, Context } from '../context.js'
import { payloadOf } from './payloads.js'
import { TaskRef } from './refs.js'
import { aboutTask } from './tasks.js'
import { inputOf, objectOf } from './types.js'

const BusyPolicy = enumOf('BusyPolicy', 'What a new message does while the session has an unfinished task.', {
  REJECT: 'Fail with SESSION_BUSY and store nothing.',
  ENQUEUE: 'Run after the tasks that are there.',
  INTERRUPT: 'Cancel the unfinished tasks, then run.',
  STEER:
    'Give the message to the task that is under way, before its next model call, and return that task. Calls that wait for an approval ' +
    "or a client are refused. It is ENQUEUE for anyone but the task's requester, on a LOCAL runtime, and with an `outputSchema` or another version.",
})

const SendMessageInput = inputOf('SendMessageInput', 'A message to an agent.', (t) => ({
  sessionId: t.id({ description: 'Give either this or `agentId`.' }),
  agentId: t.id({ description: 'Starts a new session with this agent.' }),
  text: t.string({
    description:
      'What the user says. `@F0001`, `@T0002` and ranges such as `@F0001-F0004` attach what they name; one that names nothing stays text. May be empty if something is attached.',
    required: true,
  }),
  attachmentIds: t.idList({
    description: 'Frames and transcript segments of this session. Default in an edit: those of the replaced message.',
  }),
  fileIds: t.idList({ description: 'Files to attach. Default in an edit: those of the replaced message.' }),
  replaceMessageId: t.id({
    description:
      "Edit: first removes this user message and all after it. For the session's owner and admins. It cannot be enqueued.",
  }),
  pageContext: t.string({
    description:
      "What the user is looking at. The model sees it with this message; it is no part of the message's `content`.",
  }),
  agentVersionId: t.id({
    description: 'For admins: runs this turn on that version of the agent alone, such as a draft.',
  }),
  whenBusy: t.field({
    description: 'What to do if the session has an unfinished task.',
    type: BusyPolicy,
    defaultValue: 'REJECT',
  }),
  outputSchema: t.field({ description: aboutTask.outputSchema, type: 'JSON' }),
  metadata: t.field({ description: aboutTask.metadata, type: 'JSON' }),
  idempotencyKey: t.string({ description: aboutTask.idempotencyKey }),
  waitSeconds: t.int({ description: aboutTask.waitSeconds, defaultValue: 0 }),
}))

const CreateTaskInput = inputOf('CreateTaskInput', 'Background work for an agent.', (t) => ({
  agentId: t.id({ description: 'Who is to do it.', required: true }),
  prompt: t.string({ description: 'What is asked.', required: true }),
  fileIds: t.idList({ description: 'Files to attach.' }),
  issueKey: t.string({ description: aboutTask.issueKey }),
  priority: t.int({ description: aboutTask.priority, defaultValue: 0 }),
  outputSchema: t.field({ description: aboutTask.outputSchema, type: 'JSON' }),
  metadata: t.field({ description: aboutTask.metadata, type: 'JSON' }),
  idempotencyKey: t.string({ description: aboutTask.idempotencyKey }),
  waitSeconds: t.int({ description: aboutTask.waitSeconds, defaultValue: 0 }),
}))

const SendMessagePayload = objectOf<Task>('SendMessagePayload', 'An accepted message.', (t) => ({
  task: t.field({ description: 'The task that answers it.', type: TaskRef, resolve: (task) => task }),
  messageId: t.exposeID('userMessageId', {
    description: 'The id that the UserMessage will have, for matching an optimistic bubble.',
  }),
}))

const CancelTasksPayload = objectOf<number>('CancelTasksPayload', 'The result of `cancelTasks`.', (t) => ({
  cancelled: t.int({ description: 'How many tasks it ended.', resolve: (count) => count }),
}))

const TaskPayload = payloadOf(TaskRef, 'task')

async function submitAndWait(
  submit: (core: ApiCore, actor: Actor, input: object) => Promise<Task>,
  input: { waitSeconds?: number | null },
  { core, actor }: Context,
): Promise<Task> {
  const waitSeconds = checkWait(input.waitSeconds ?? 0)
  const task = await submit(core, actor, input)
  if (waitSeconds === 0) return task
  // The task is accepted whatever becomes of the wait, and the caller must learn its id.
  return (await awaitTask(core, actor, task.id, waitSeconds, core.draining).catch(() => undefined)) ?? task
}

builder.mutationFields((t) => ({
  sendMessage: t.field({
    description: 'Starts a chat turn. Follow it with `taskEvents`.',
    type: SendMessagePayload,
    args: { input: t.arg({ description: 'The message.', type: SendMessageInput, required: true }) },
    resolve: (_root, { input }, context) => submitAndWait(sendMessage, input, context),
  }),
  createTask: t.field({
    description: 'Queues background work for an agent.',
    type: TaskPayload,
    args: { input: t.arg({ description: 'The task.', type: CreateTaskInput, required: true }) },
    resolve: (_root, { input }, context) => submitAndWait(createTask, input, context),
  }),
  cancelTask: t.field({
    description:
      'Stops the model call, the tools and any delegated tasks. Text written so far is kept. No effect on an ended task.',
    type: TaskPayload,
    args: { id: t.arg.id({ description: "The task's id.", required: true }) },
    resolve: (_root, { id }, { core, actor }) => cancelTask(core, actor, id),
  }),
  retryTask: t.field({
    description:
      'Retry or regenerate: a new task for the same user message. Only for an ended task after which none has started. ' +
      'Calls that had a side effect stay, with their results; after a failure or a cancel, all finished calls do.',
    type: TaskPayload,
    args: { id: t.arg.id({ description: "The task's id.", required: true }) },
    resolve: (_root, { id }, { core, actor }) => retryTask(core, actor, id),
  }),
  cancelTasks: t.field({
    description:
      "Cancels the agent's unfinished background tasks: all of them for an admin, and their own for a member.",
    type: CancelTasksPayload,
    args: { agentId: t.arg.id({ description: "The agent's id.", required: true }) },
    resolve: (_root, { agentId }, { core, actor }) => cancelTasks(core, actor, agentId),
  }),
}))
