import { sql } from 'kysely'
import { isMember } from '../access/rules.js'
import type { Executor, Statement } from '../db/executor.js'
import { byCreation, type Listing } from '../db/paging.js'
import { query } from '../db/query.js'
import type { EventData } from '../events/tables.js'
import type { LockedSession } from '../sessions/locked-session.js'
import { readerWithinSessions } from '../sessions/read-within.js'
import type { Compaction, ContextBuild } from './tables.js'

export type NewContextBuild = Omit<ContextBuild, 'createdAt'>

export const readCompaction = (db: Executor, sessionId: string): Promise<Compaction | undefined> =>
  db.first(
    query.selectFrom('compactions').selectAll().where('sessionId', '=', sessionId).orderBy('sequence', 'desc').limit(1),
  )

/** Earlier compactions stay, for when an edit removes what a later one covers. */
export function storeCompaction(
  session: LockedSession,
  taskId: string,
  compaction: Compaction,
  sizes: EventData['ContextCompacted'],
): void {
  const sequence = session.append(taskId, 'ContextCompacted', sizes)
  session.tx.write(query.insertInto('compactions').values({ ...compaction, sessionId: session.id, sequence }))
}

/** It needs no lock, so that a call that was cancelled is recorded too. Nothing is stored for a deleted session. */
export const insertContextBuild = (build: NewContextBuild): Statement<unknown> => sql`
  insert into context_builds
    (id, session_id, task_id, iteration, model, budget_tokens, estimated_tokens, actual_tokens, compacted, layout)
  select ${build.id}, id, ${build.taskId}, ${build.iteration}, ${build.model}, ${build.budgetTokens},
    ${build.estimatedTokens}, ${build.actualTokens}, ${build.compacted}, ${build.layout}
  from sessions where id = ${build.sessionId} for key share
  on conflict do nothing`

const builds = query.selectFrom('contextBuilds').selectAll('contextBuilds')

export const readContextBuilds = readerWithinSessions<ContextBuild>('contextBuilds', isMember)

/** For a session that a member has reached. */
export const sessionContextBuilds: Listing<ContextBuild> = {
  order: byCreation('contextBuilds', 'asc'),
  rows: (sessionId) => builds.where('sessionId', '=', sessionId),
}
