import { sql } from 'kysely'
import { audienceColumns } from '../access/audience.js'
import type { Audience } from '../access/tables.js'
import { precompiled } from '../db/executor.js'
import { databaseNow, query } from '../db/query.js'
import type { Session, Task } from './tables.js'

// What a transaction reads when it locks a session. Prompts, results and profiles are left out: they can be large.

const sessionFields = [
  'id',
  'workspaceId',
  'agentId',
  'defaultTitle',
  'mcpEnvNames',
  'turnCount',
  'lastTaskFailed',
  'lastSequence',
  'currentRunId',
  'lastWrite',
  'draftFrom',
  'keptFor',
] as const

const taskFields = [
  'id',
  'requesterId',
  'byEndUser',
  'source',
  'agentVersionId',
  'steeredAt',
  'trace',
  'parentCallId',
  'status',
  'priority',
  'takesSlot',
  'ready',
  'jobId',
  'jobAttempt',
  'model',
  'fallbackModel',
  'heldSince',
  'iterations',
  'runCount',
  'lostRuns',
  'dispatchedAt',
  'startedAt',
] as const

export interface SessionState extends Audience, Pick<Session, (typeof sessionFields)[number]> {
  agentPaused: boolean
  agentRuntimeId: string | null
  agentDeletedAt: Date | null
  /** Not read for a session that is being created, in which no task can end yet. */
  hasWebhooks?: boolean
}

export type TaskState = Pick<Task, (typeof taskFields)[number]>

const sessionStates = query
  .selectFrom('sessions')
  .innerJoin('agents', 'agents.id', 'sessions.agentId')
  .select(sessionFields.map((field) => `sessions.${field}` as const))
  .select(audienceColumns)
  .select(['agents.paused as agentPaused', 'agents.runtimeId as agentRuntimeId'])
  .select(['agents.deletedAt as agentDeletedAt', databaseNow.as('now')])
  .select(sql<boolean>`exists (select from webhooks where workspace_id = sessions.workspace_id)`.as('hasWebhooks'))
  .forNoKeyUpdate('sessions')

const unfinishedTasks = query
  .selectFrom('tasks')
  .select(taskFields)
  .where('completedAt', 'is', null)
  .orderBy('queuedSequence')

export const lockSessionRow = precompiled((sessionId) => sessionStates.where('sessions.id', '=', sessionId))
export const selectUnfinishedTasks = precompiled((sessionId) => unfinishedTasks.where('sessionId', '=', sessionId))
