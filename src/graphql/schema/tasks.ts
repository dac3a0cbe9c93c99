import type { ErrorCode as ErrorCodeName } from '../../lib/errors.js'
import { parseKeepingDigits } from '../../lib/exact-json.js'
import { readAwaitingCalls } from '../../sessions/messages/reads.js'
import { taskErrorFor } from '../../sessions/redaction.js'
import { readSessions } from '../../sessions/session-reads.js'
import type { MissingServer } from '../../sessions/tables.js'
import { awaitTask, longestWaitSeconds } from '../../sessions/tasks/await-task.js'
import { readHolds, readRetryable } from '../../sessions/tasks/prospects.js'
import { readRuns, readRunsOfTasks, readTasks, workspaceTasks } from '../../sessions/tasks/reads.js'
import { readUsageOfTasks } from '../../usage/records.js'
import { builder, enumOf } from '../builder.js'
import { workspaceListField } from './connection.js'
import { ErrorCode, StopReason, TaskStatus } from './enums.js'
import { agentLink, link, linkedFrom, optionalLink, optionalTime, time, totalUsage, userLink } from './fields.js'
import { nodeOf } from './node.js'
import { RunRef, SessionRef, TaskRef, ToolUseRef } from './refs.js'
import { objectOf } from './types.js'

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
  EVAL: 'An eval, for one of its cases or to judge the answer. No list shows such a task.',
})

const TaskHold = enumOf('TaskHold', 'What keeps a task in the queue.', {
  SESSION: 'An earlier task of its session has not ended.',
  PAUSED: 'Its agent is paused.',
  BUDGET: "The workspace's monthly budget is spent.",
  PROVIDER: 'Its model is down, and so are its fallbacks.',
  SLOTS: 'Its agent is running `maxConcurrentTasks` tasks.',
  RUNTIME: "No daemon of its agent's runtime has claimed it yet.",
})

const TaskError = objectOf<{ code: ErrorCodeName; message: string }>('TaskError', 'Why a task failed.', (t) => ({
  code: t.expose('code', { description: 'The kind of failure.', type: ErrorCode }),
  message: t.exposeString('message', { description: 'The cause. An end user gets only the meaning of the code.' }),
}))

const MissingServerReason = enumOf('MissingServerReason', 'Why a task went without an MCP server.', {
  FAILING: 'It cannot be reached or started, or does not answer.',
  REFUSED: 'It refused the credentials of its config or of the session.',
  NEEDS_AUTHORIZATION: 'It needs consent that has not been given, or has ended: see `authorizeMcpServer`.',
  NEEDS_VALUE: "It needs a value that the session's `mcpEnv` lacks.",
  BUSY: 'The node had no connection to spare.',
})

const MissingServerRef = objectOf<MissingServer>('MissingServer', 'An MCP server that a task went without.', (t) => ({
  server: t.exposeString('server', { description: 'Its name in the config.' }),
  reason: t.expose('reason', { description: 'Why.', type: MissingServerReason }),
}))

nodeOf(RunRef, 'run', readRuns, {
  description: 'One stretch of work on a task by one worker or daemon. A wait, a shutdown or a lost worker ends it.',
  fields: (t) => ({
    number: t.exposeInt('number', { description: 'Counts from 1 within its task.' }),
    startedAt: t.expose('startedAt', time('When it began.')),
    endedAt: t.expose('endedAt', optionalTime('Null while it lasts.')),
    lost: t.exposeBoolean('lost', { description: 'Its worker vanished, and another run took over.' }),
  }),
})

nodeOf(TaskRef, 'task', readTasks, {
  description: 'One request to an agent: a chat turn or a piece of background work.',
  fields: (t) => ({
    agent: t.field(agentLink('Who works on it.')),
    session: t.field(link(SessionRef, readSessions, 'sessionId', 'Where its messages and events are.')),
    source: t.expose('source', { description: 'Where it came from.', type: TaskSource }),
    requester: t.field(userLink('requesterId', 'Who sent it. Its tools act with their rights.')),
    parent: t.field({
      description: 'The task that delegated it.',
      type: TaskRef,
      nullable: true,
      resolve: ({ ancestorIds }, _args, context) => context.find(readTasks, ancestorIds.at(-1)),
    }),
    retryOf: t.field(optionalLink(TaskRef, readTasks, 'retryOfId', 'The task that `retryTask` was called on.')),
    output: t.field({
      description: 'The final answer as data, where the task has an `outputSchema`.',
      type: 'JSON',
      nullable: true,
      resolve: ({ outputJson }) => outputJson && parseKeepingDigits(outputJson),
    }),
    prompt: t.exposeString('prompt', { description: 'What was asked.' }),
    issueKey: t.exposeString('issueKey', { description: aboutTask.issueKey, nullable: true }),
    idempotencyKey: t.exposeString('idempotencyKey', { description: 'As it was sent.', nullable: true }),
    metadata: t.expose('metadata', { description: aboutTask.metadata, type: 'JSON', nullable: true }),
    status: t.expose('status', { description: 'Where it is now.', type: TaskStatus }),
    heldBy: t.field({
      description: 'Why it has not started. Null unless it is QUEUED, and for an end user.',
      type: TaskHold,
      nullable: true,
      resolve: ({ id, status }, _args, context) =>
        status === 'QUEUED' ? context.forMembers(async () => (await context.find(readHolds, id))?.hold) : null,
    }),
    retryable: t.boolean({
      description: 'Whether `retryTask` would take it now, from a caller who has the right.',
      resolve: async ({ id, completedAt }, _args, context) =>
        Boolean(completedAt && (await context.find(readRetryable, id))),
    }),
    priority: t.exposeInt('priority', { description: aboutTask.priority }),
    result: t.exposeString('result', { description: 'The final answer. Null unless it is COMPLETED.', nullable: true }),
    error: t.field({
      description: 'Null unless it is FAILED.',
      type: TaskError,
      nullable: true,
      resolve: (task, _args, { actor }) => taskErrorFor(actor, task),
    }),
    stopReason: t.expose('stopReason', { description: 'Null until it has ended.', type: StopReason, nullable: true }),
    pendingToolUses: t.field(
      linkedFrom(
        ToolUseRef,
        readAwaitingCalls,
        'taskId',
        'Its calls that wait for an approval, a client, a callback or a delegated task.',
      ),
    ),
    missingServers: t.field({
      description: 'The MCP servers that its agent was to use, and that it went without in any of its steps.',
      type: [MissingServerRef],
      resolve: ({ missingServers }) =>
        Object.entries(missingServers ?? {}).map(([server, reason]) => ({ server, reason })),
    }),
    runs: t.field(linkedFrom(RunRef, readRunsOfTasks, 'taskId', 'Oldest first.')),
    usage: t.field(totalUsage(readUsageOfTasks, 'Of all its model calls, and of the tasks that it delegated.')),
    createdAt: t.expose('createdAt', time('When it was accepted.')),
    updatedAt: t.expose('updatedAt', time('When it last changed.')),
    dispatchedAt: t.expose('dispatchedAt', optionalTime('When it first left the queue.')),
    startedAt: t.expose('startedAt', optionalTime('When its first run began.')),
    completedAt: t.expose('completedAt', optionalTime('When it ended, however it did.')),
  }),
})

builder.queryField('task', (t) =>
  t.field({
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
)

workspaceListField(
  'tasks',
  'The tasks that the caller may see, newest first; with `updatedSince`, least recently changed first.',
  TaskRef,
  workspaceTasks,
  (arg) => ({
    agentId: arg.id({ description: "Only this agent's." }),
    issueKey: arg.string({ description: 'Only those with this issue key.' }),
    status: arg({ description: 'Only those in these states.', type: [TaskStatus] }),
    metadata: arg({ description: 'Only those whose metadata contains this.', type: 'JSON' }),
    updatedSince: arg({
      description:
        'Only those changed at or after this. A change is stamped just before it commits, so overlap polls by some seconds.',
      type: 'DateTime',
    }),
  }),
)
