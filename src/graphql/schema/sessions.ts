import { readWorkspaces } from '../../access/workspaces.js'
import { exportThreads } from '../../recordings/thread/export.js'
import { sessionMessages } from '../../sessions/messages/reads.js'
import {
  mostEventsPerRead,
  readEvents,
  readSessions,
  type SessionView,
  workspaceSessions,
} from '../../sessions/session-reads.js'
import { readCurrentTasks, sessionTasks } from '../../sessions/tasks/reads.js'
import { readUsageOfSessions } from '../../usage/records.js'
import { enumOf } from '../builder.js'
import type { Context } from '../context.js'
import { connect, connectionOf, pageArgs, paged, workspaceListField } from './connection.js'
import { TaskStatus, Visibility } from './enums.js'
import { agentLink, optionalLink, time, totalUsage, userLink } from './fields.js'
import { lookUpField, nodeOf } from './node.js'
import { MessageRef, SessionEventRef, SessionRef, TaskRef, WorkspaceRef } from './refs.js'
import { ToolRef } from './tools.js'

export const about = {
  title: 'Up to 200 characters. Unless set: the first 100 characters of the first message.',
  visibility: 'Who sees it. WORKSPACE shares it with the members who see its agent.',
  model: "Overrides the agent's model, from the next task on.",
  projectProfile: 'Facts about the project, given to the model in every prompt.',
  immutableRules: 'In every prompt, word for word. Fixed at creation.',
  metadata: 'A JSON object of your own, which `sessions` can filter by. The model never sees it.',
  mcpEnv: "Values for the `session.NAME` placeholders of the operator's MCP config. They replace all earlier ones.",
  mcpEnvNames: 'The names in its `mcpEnv`. The values are stored encrypted and never returned.',
  clientTools: 'Tools that the client runs. The model is offered them, whatever tools the agent has.',
}

const SessionStatus = enumOf('SessionStatus', 'What a session is doing.', {
  IDLE: 'It has no unfinished task.',
  RUNNING: 'Its current task is queued or running.',
  WAITING: 'Its current task waits for input.',
  ERROR: 'Nothing is under way and the last task failed. It still takes messages.',
})

const currentTaskOf = async (context: Context, { id }: SessionView) =>
  (await context.many(readCurrentTasks, 'sessionId', id))[0]

const forMembers = <Field extends keyof typeof about & keyof SessionView>(field: Field) => ({
  description: `${about[field]} Null for an end user.`,
  nullable: true as const,
  resolve: (session: SessionView, _args: object, context: Context) => context.forMembers(() => session[field]),
})

lookUpField('session', SessionRef, readSessions)

nodeOf(SessionRef, 'session', readSessions, {
  description: 'One conversation with one agent. It runs one task at a time.',
  fields: (t) => ({
    agent: t.field(agentLink('Whom the conversation is with.')),
    workspace: t.field(
      optionalLink(WorkspaceRef, readWorkspaces, 'workspaceId', 'Where it belongs. Null for an end user.'),
    ),
    owner: t.field(userLink('ownerId', 'Who started it. Null for the session of an issue key.')),
    title: t.string({
      description: about.title,
      nullable: true,
      resolve: (session) => session.title ?? session.defaultTitle,
    }),
    status: t.field({
      description: 'Derived from its tasks.',
      type: SessionStatus,
      async resolve(session, _args, context) {
        const task = await currentTaskOf(context, session)
        if (task) return task.status === 'WAITING' ? 'WAITING' : 'RUNNING'
        return session.lastTaskFailed ? 'ERROR' : 'IDLE'
      },
    }),
    visibility: t.expose('visibility', { description: about.visibility, type: Visibility }),
    model: t.exposeString('model', { description: about.model, nullable: true }),
    projectProfile: t.field({ type: 'JSON', ...forMembers('projectProfile') }),
    immutableRules: t.stringList(forMembers('immutableRules')),
    metadata: t.field({ type: 'JSON', ...forMembers('metadata') }),
    mcpEnvNames: t.stringList(forMembers('mcpEnvNames')),
    clientTools: t.field({
      description: about.clientTools,
      type: [ToolRef],
      resolve: ({ clientTools }) => (clientTools ?? []).map((tool) => ({ ...tool, readOnly: false })),
    }),
    turnCount: t.exposeInt('turnCount', { description: 'How many user messages it holds.' }),
    currentTask: t.field({
      description: 'The oldest task that has not ended.',
      type: TaskRef,
      nullable: true,
      resolve: (session, _args, context) => currentTaskOf(context, session),
    }),
    tasks: t.field({
      description: 'Its tasks, newest first.',
      type: connectionOf(TaskRef),
      args: { status: t.arg({ description: 'Only tasks in these states.', type: [TaskStatus] }), ...pageArgs },
      resolve: ({ id }, args, context, info) => connect(context, info, args, sessionTasks(args), id),
    }),
    messages: t.field(paged(MessageRef, sessionMessages, 'Oldest first; `last` gives the end of the conversation.')),
    events: t.field({
      description: 'Stored events, in order.',
      type: [SessionEventRef],
      args: {
        after: t.arg.int({ description: 'Only events with a higher sequence.', defaultValue: 0 }),
        first: t.arg.int({ description: `How many: ${mostEventsPerRead} at most.`, defaultValue: 200 }),
      },
      resolve: ({ id }, { after, first }, context) =>
        context.batch(`events ${after} ${first}`, id, (ids) =>
          readEvents(context.core.db, ids, after ?? 0, first ?? 200),
        ),
    }),
    thread: t.field({
      description: 'The conversation as a thread.json document. Null for an end user.',
      type: 'JSON',
      nullable: true,
      resolve: ({ id }, _args, context) =>
        context.forMembers(() => context.batch(exportThreads, id, (ids) => exportThreads(context.core.db, ids))),
    }),
    lastSequence: t.exposeInt('lastSequence', { description: 'The sequence of its newest event, or 0.' }),
    usage: t.field(totalUsage(readUsageOfSessions, 'Of all its tasks, with those that they delegated.')),
    createdAt: t.expose('createdAt', time('When it was created.')),
    updatedAt: t.expose('updatedAt', time('Its last change or event, deltas aside.')),
  }),
})

workspaceListField(
  'sessions',
  'The sessions that the caller may see, most recently active first.',
  SessionRef,
  workspaceSessions,
  (arg) => ({
    agentId: arg.id({ description: "Only this agent's." }),
    endUserId: arg.string({ description: "Only this end user's, by the id that your own system knows them by." }),
    metadata: arg({ description: 'Only those whose metadata contains this.', type: 'JSON' }),
  }),
)
