import { sql } from 'kysely'
import type { Actor, Standing } from '../../access/actor.js'
import { audienceColumns } from '../../access/audience.js'
import { partsReader, readerOf } from '../../access/reader.js'
import { seesSession, sessionsSeenBy, sessionsSeenByEveryMember } from '../../access/rules.js'
import type { Database } from '../../db/database.js'
import { byCreation, type Listing, type Order } from '../../db/paging.js'
import { query } from '../../db/query.js'
import { found } from '../../lib/errors.js'
import { readerWithinSessions } from '../read-within.js'
import type { Run, Task, TaskStatus } from '../tables.js'

export interface TaskFilter {
  id?: string
  agentId?: string | null
  sessionId?: string
  issueKey?: string | null
  status?: readonly TaskStatus[] | null
  metadata?: unknown
  updatedSince?: Date | null
  /** Keeps this session's tasks, their children, and those that every member may see: what a tool may bring into the session. */
  sharedWith?: string
}

export const hasEnded = (status: TaskStatus) => status === 'COMPLETED' || status === 'FAILED' || status === 'CANCELLED'

/** With their results, which `tasks` itself may only point to. */
const wholeTasks = query.selectFrom('wholeTasks as tasks').selectAll('tasks')
const tasksInSessions = wholeTasks
  .innerJoin('sessions', 'sessions.id', 'tasks.sessionId')
  .innerJoin('agents', 'agents.id', 'tasks.agentId')
const tasksWithAudience = tasksInSessions.select([
  ...audienceColumns,
  'sessions.lastSequence',
  'sessions.draftFrom',
  'sessions.chatId',
])

const newestFirst = byCreation<Task>('tasks', 'desc')

const stalestFirst: Order<Task> = {
  name: 'changedTasks',
  direction: 'asc',
  keys: [
    ['updatedAt', 'timestamptz'],
    ['id', 'text'],
  ],
}

export const readTasks = readerOf(seesSession, (id) => tasksWithAudience.where('tasks.id', '=', id))

export const reachTask = async (db: Database, actor: Actor, id: string) =>
  found((await readTasks(db, actor, [id]))[0], 'Task')

/** Written out, so that the planner can choose the small index of unfinished tasks. */
function statusIn(statuses: readonly TaskStatus[] | null | undefined) {
  if (!statuses) return sql<boolean>`true`
  const wanted = sql<boolean>`tasks.status = any(${statuses})`
  return statuses.some(hasEnded) ? wanted : sql<boolean>`(${wanted} and tasks.completed_at is null)`
}

function filteredTasks(standing: Standing, filter: TaskFilter) {
  const { id, agentId, sessionId, issueKey, status, metadata, updatedSince, sharedWith } = filter
  let rows = tasksInSessions.where(sessionsSeenBy(standing)).where('keptFor', 'is', null).where(statusIn(status))
  if (id != null) rows = rows.where('tasks.id', '=', id)
  if (agentId != null) rows = rows.where('tasks.agentId', '=', agentId)
  if (sessionId != null) rows = rows.where('tasks.sessionId', '=', sessionId)
  if (issueKey != null) rows = rows.where('tasks.issueKey', '=', issueKey)
  if (metadata != null) rows = rows.where(sql<boolean>`tasks.metadata @> ${JSON.stringify(metadata)}::jsonb`)
  if (updatedSince != null) rows = rows.where('tasks.updatedAt', '>=', updatedSince)
  if (sharedWith) {
    const delegatedHere = sql`exists (select from messages where id = tasks.parent_call_id and session_id = ${sharedWith})`
    rows = rows.where(sql<boolean>`(sessions.id = ${sharedWith} or ${sessionsSeenByEveryMember} or ${delegatedHere})`)
  }
  return rows
}

export const workspaceTasks = (standing: Standing, filter: TaskFilter): Listing<Task> => ({
  order: filter.updatedSince == null ? newestFirst : stalestFirst,
  rows: (workspaceId) => filteredTasks(standing, filter).where('tasks.workspaceId', '=', workspaceId),
})

export const agentTasks = (standing: Standing, filter: TaskFilter): Listing<Task> => ({
  order: newestFirst,
  rows: (agentId) => filteredTasks(standing, filter).where('tasks.agentId', '=', agentId),
})

// These take sessions and tasks that the actor has reached: whoever sees one sees all that it holds.

export const sessionTasks = ({ status }: TaskFilter): Listing<Task> => ({
  order: { name: 'sessionTasks', direction: 'desc', keys: [['queuedSequence', 'int']] },
  rows: (sessionId) => wholeTasks.where('sessionId', '=', sessionId).where(statusIn(status)),
})

export const readCurrentTasks = partsReader((sessionId) =>
  wholeTasks
    .distinctOn('sessionId')
    .where('sessionId', '=', sessionId)
    .where('completedAt', 'is', null)
    .orderBy('sessionId')
    .orderBy('queuedSequence'),
)

export const readRunsOfTasks = partsReader((taskId) =>
  query.selectFrom('runs').selectAll().where('taskId', '=', taskId).orderBy('number'),
)

export const readRuns = readerWithinSessions<Run>('runs')

export const readChildrenOfCalls = readerOf(seesSession, (callId) =>
  tasksWithAudience.where('parentCallId', '=', callId),
)
