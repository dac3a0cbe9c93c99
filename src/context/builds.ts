import { sql } from 'kysely'
import { inspectsAgent } from '../access/rules.js'
import type { Statement } from '../db/executor.js'
import { byCreation, type Listing } from '../db/paging.js'
import { query } from '../db/query.js'
import { readerWithinSessions } from '../sessions/read-within.js'
import type { ContextBuild } from './tables.js'

export type NewContextBuild = Omit<ContextBuild, 'createdAt'>

/** It needs no lock, so that a call that was cancelled is recorded too. Nothing is stored for a deleted session. */
export const insertContextBuild = (build: NewContextBuild): Statement<unknown> => sql`
  insert into context_builds
    (id, session_id, task_id, iteration, model, budget_tokens, estimated_tokens, actual_tokens, compacted, layout, recipe)
  select ${build.id}, id, ${build.taskId}, ${build.iteration}, ${build.model}, ${build.budgetTokens},
    ${build.estimatedTokens}, ${build.actualTokens}, ${build.compacted}, ${build.layout}, ${build.recipe}
  from sessions where id = ${build.sessionId} for key share
  on conflict do nothing`

const builds = query.selectFrom('contextBuilds').selectAll('contextBuilds')

export const readContextBuilds = readerWithinSessions<ContextBuild>('contextBuilds', inspectsAgent)

/** For a session whose agent the actor may inspect. */
export const sessionContextBuilds: Listing<ContextBuild> = {
  order: byCreation('contextBuilds', 'asc'),
  rows: (sessionId) => builds.where('sessionId', '=', sessionId),
}
