import { readNamedAgents } from '../../catalog/agent-reads.js'
import type { ErrorCode as ErrorCodeName } from '../../lib/errors.js'
import { readAwaitingCalls } from '../../sessions/messages/reads.js'
import { taskErrorFor } from '../../sessions/redaction.js'
import { readSessions } from '../../sessions/session-reads.js'
import { awaitTask, longestWaitSeconds } from '../../sessions/tasks/await-task.js'
import { readRuns, readRunsOfTasks, readTasks, workspaceTasks } from '../../sessions/tasks/reads.js'
import { noUsage, readUsageOfTasks } from '../../usage/records.js'
import { builder, enumOf } from '../builder.js'
import { connectInWorkspace, pageArgs, workspaceArg } from './connection.js'
import { ErrorCode, StopReason, TaskStatus } from './enums.js'
import { fetchable, NodeRef } from './node.js'
import { AgentRef, RunRef, SessionRef, TaskConnection, TaskRef, ToolUseRef, UsageRef, UserRef } from './refs.js'
import { userIn } from './users.js'

export const aboutTask = {
  issueKey: 'Tasks of one agent with one issue key share a session.',
  priority: 'Between sessions, higher starts first and equal ones oldest first. Within one, tasks run in order.',
  metadata: 'A JSON object of your own, which `tasks` can filter by. The model never sees it.',
  outputSchema: 'A JSON Schema for the answer, which then arrives as `Task.output`.',
  idempotencyKey: 'A repeat by the same user returns the first task; the same key with other input is a CONFLICT.',
  waitSeconds: `Answers once the task has ended or waits for input, or after this long: ${longestWaitSeconds} at most.`,
}

const TaskSource = enumOf('TaskSource', 'Where a task came from.', {
  CHAT: '`sendMessage`.',
  API: '`createTask`.',
  TRIGGER: 'A trigger, which its metadata names.',
  DELEGATION: "Another task's call of `delegate`.",
})

const TaskError = builder.objectRef<{ code: ErrorCodeName; message: string }>('TaskError').implement({
  description: 'Why a task failed.',
  fields: (t) => ({
    code: t.expose('code', { description: 'The kind of failure.', type: ErrorCode }),
    message: t.exposeString('message', { description: 'The cause. An end user gets only the meaning of the code.' }),
  }),
})

fetchable('run', readRuns, 'Run')

RunRef.implement({
  description: 'One stretch of work on a task by one worker or daemon. A wait, a shutdown or a lost worker ends it.',
  interfaces: [NodeRef],
  fields: (t) => ({
    number: t.exposeInt('number', { description: 'Counts from 1 within its task.' }),
    startedAt: t.expose('startedAt', { description: 'When it began.', type: 'DateTime' }),
    endedAt: t.expose('endedAt', { description: 'Null while it lasts.', type: 'DateTime', nullable: true }),
    lost: t.exposeBoolean('lost', { description: 'Its worker vanished, and another run took over.' }),
  }),
})

fetchable('task', readTasks, 'Task')

TaskRef.implement({
  description: 'One request to an agent: a chat turn or a piece of background work.',
  interfaces: [NodeRef],
  fields: (t) => ({
    agent: t.field({
      description: 'Who works on it.',
      type: AgentRef,
      resolve: ({ agentId }, _args, context) => context.get(readNamedAgents, agentId),
    }),
    session: t.field({
      description: 'Where its messages and events are.',
      type: SessionRef,
      resolve: ({ sessionId }, _args, context) => context.get(readSessions, sessionId),
    }),
    source: t.expose('source', { description: 'Where it came from.', type: TaskSource }),
    requester: t.field({
      description: 'Who sent it. Its tools act with their rights.',
      type: UserRef,
      nullable: true,
      resolve: (task, _args, context) => userIn(context, task, task.requesterId),
    }),
    parent: t.field({
      description: 'The task that delegated it.',
      type: TaskRef,
      nullable: true,
      resolve: ({ ancestorIds }, _args, context) => context.find(readTasks, ancestorIds.at(-1)),
    }),
    retryOf: t.field({
      description: 'The task that `retryTask` was called on.',
      type: TaskRef,
      nullable: true,
      resolve: ({ retryOfId }, _args, context) => context.find(readTasks, retryOfId),
    }),
    output: t.field({
      description: 'The final answer as data, where the task has an `outputSchema`.',
      type: 'JSON',
      nullable: true,
      resolve: ({ outputJson }) => outputJson && JSON.parse(outputJson),
    }),
    prompt: t.exposeString('prompt', { description: 'What was asked.' }),
    issueKey: t.exposeString('issueKey', { description: aboutTask.issueKey, nullable: true }),
    idempotencyKey: t.exposeString('idempotencyKey', { description: 'As it was sent.', nullable: true }),
    metadata: t.expose('metadata', { description: aboutTask.metadata, type: 'JSON', nullable: true }),
    status: t.expose('status', { description: 'Where it is now.', type: TaskStatus }),
    priority: t.exposeInt('priority', { description: aboutTask.priority }),
    result: t.exposeString('result', { description: 'The final answer. Null unless it is COMPLETED.', nullable: true }),
    error: t.field({
      description: 'Null unless it is FAILED.',
      type: TaskError,
      nullable: true,
      resolve: (task, _args, { actor }) => taskErrorFor(actor, task),
    }),
    stopReason: t.expose('stopReason', { description: 'Null until it has ended.', type: StopReason, nullable: true }),
    pendingToolUses: t.field({
      description: 'Its calls that wait for an approval, a client or a delegated task.',
      type: [ToolUseRef],
      resolve: ({ id }, _args, context) => context.many(readAwaitingCalls, 'taskId', id),
    }),
    runs: t.field({
      description: 'Oldest first.',
      type: [RunRef],
      resolve: ({ id }, _args, context) => context.many(readRunsOfTasks, 'taskId', id),
    }),
    usage: t.field({
      description: 'Of all its model calls, and of the tasks that it delegated. Null for an end user.',
      type: UsageRef,
      nullable: true,
      resolve: ({ id }, _args, context) =>
        context.forMembers(async () => (await context.find(readUsageOfTasks, id)) ?? noUsage),
    }),
    createdAt: t.expose('createdAt', { description: 'When it was accepted.', type: 'DateTime' }),
    updatedAt: t.expose('updatedAt', { description: 'When it last changed.', type: 'DateTime' }),
    dispatchedAt: t.expose('dispatchedAt', {
      description: 'When it first left the queue.',
      type: 'DateTime',
      nullable: true,
    }),
    startedAt: t.expose('startedAt', { description: 'When its first run began.', type: 'DateTime', nullable: true }),
    completedAt: t.expose('completedAt', {
      description: 'When it ended, however it did.',
      type: 'DateTime',
      nullable: true,
    }),
  }),
})

builder.queryFields((t) => ({
  task: t.field({
    description: 'One task by its id.',
    type: TaskRef,
    nullable: true,
    args: {
      id: t.arg.id({ description: "The task's id.", required: true }),
      waitSeconds: t.arg.int({ description: aboutTask.waitSeconds, defaultValue: 0 }),
    },
    resolve: (_root, { id, waitSeconds }, context) =>
      waitSeconds
        ? awaitTask({ ...context.core, db: context.reading() }, context.actor, id, waitSeconds, context.core.draining)
        : context.find(readTasks, id),
  }),
  tasks: t.field({
    description: 'The tasks that the caller may see, newest first; with `updatedSince`, least recently changed first.',
    type: TaskConnection,
    args: {
      ...workspaceArg(t.arg),
      agentId: t.arg.id({ description: "Only this agent's." }),
      issueKey: t.arg.string({ description: 'Only those with this issue key.' }),
      status: t.arg({ description: 'Only those in these states.', type: [TaskStatus] }),
      metadata: t.arg({ description: 'Only those whose metadata contains this.', type: 'JSON' }),
      updatedSince: t.arg({
        description:
          'Only those changed at or after this. A change is stamped just before it commits, so overlap polls by some seconds.',
        type: 'DateTime',
      }),
      ...pageArgs(t.arg),
    },
    resolve: (_root, args, context, info) => connectInWorkspace(context, info, args, workspaceTasks),
  }),
}))
