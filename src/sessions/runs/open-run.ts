import { sql } from 'kysely'
import { readOwnSkills, type SkillHeader } from '../../catalog/skill-reads.js'
import type { Agent } from '../../catalog/tables.js'
import { readCompaction } from '../../context/builds.js'
import type { Compaction } from '../../context/tables.js'
import { precompiled } from '../../db/executor.js'
import { query } from '../../db/query.js'
import type { Transaction } from '../../db/transaction.js'
import type { Job } from '../../jobs/jobs.js'
import { costIsCapped } from '../../usage/budget.js'
import type { SessionCore } from '../core.js'
import { LockedSession } from '../locked-session.js'
import { liveHistory } from '../messages/history.js'
import type { Message } from '../messages/tables.js'
import type { Session, Task } from '../tables.js'
import { endTaskEarly } from '../tasks/ending.js'
import { chargedAbove, writePolicyInChain } from '../tasks/lineage.js'
import { addUserMessage, beginRun, writeOffLostRun } from './begin-run.js'

/** All that a run needs to do the task's next step. */
export interface Assignment {
  task: Pick<
    Task,
    'id' | 'sessionId' | 'workspaceId' | 'requesterId' | 'tokenId' | 'iterations' | 'outputSchema' | 'createdAt'
  >
  /** Fixed at the task's first run. */
  model: string
  /** With the strictest write policy of its chain of delegation. */
  agent: Agent
  /** For a delegated task: the tasks above it, and their sessions. */
  chargedAbove: string[] | null
  skills: SkillHeader[]
  hasKnowledge: boolean
  hasRecording: boolean
  session: Pick<Session, 'projectProfile' | 'immutableRules' | 'clientTools' | 'sealedMcpEnv'>
  /** An end user sent the task or owns its session, and so sees whatever its tools give. */
  forEndUser: boolean
  /** Whether a cap on cost may have applied when the run opened. */
  capped: boolean
  /** The model is one that someone other than an admin chose. */
  modelByMember: boolean
  /** What earlier runs used of the task's time. */
  workedMs: number
  firstRun: boolean
  compaction: Compaction | undefined
  /** At least the messages that the compaction does not cover. */
  history: Message[]
}

const briefs = query
  .selectFrom('tasks')
  .innerJoin('sessions', 'sessions.id', 'tasks.sessionId')
  .innerJoin('agents', 'agents.id', 'tasks.agentId')
  .selectAll('agents')
  .select(['tokenId', 'prompt', 'pageContext', 'outputSchema', 'userMessageId', 'tasks.createdAt as queuedAt'])
  .select(['sessions.model as sessionModel', 'projectProfile', 'immutableRules', 'modelByAdmin'])
  .select([
    'clientTools',
    'attached',
    writePolicyInChain.as('strictestPolicy'),
    chargedAbove.as('chargedAbove'),
    // A member's task may have been queued before the owner gave the session its secrets.
    sql<string | null>`case when sealed_mcp_env is not null and (requester_id = sessions.owner_id or exists (
      select from members where user_id = requester_id and workspace_id = tasks.workspace_id and role <> 'MEMBER'
    )) then sealed_mcp_env end`.as('sealedMcpEnv'),
    sql<boolean>`exists (
      select from users where id in (tasks.requester_id, sessions.owner_id) and end_user_id is not null
    )`.as('forEndUser'),
    sql<boolean>`exists (select from messages where id = tasks.user_message_id)`.as('messageStored'),
    sql<boolean>`exists (select from compactions where session_id = sessions.id)`.as('compacted'),
    costIsCapped.as('capped'),
    sql<boolean>`exists (select from agent_skills where agent_id = agents.id)`.as('hasSkills'),
    sql<boolean>`exists (
      select from knowledge_corpora where workspace_id = tasks.workspace_id and chunk_count > 0
    )`.as('hasKnowledge'),
    sql<boolean>`(exists (select from frames where session_id = sessions.id)
      or exists (select from transcript_segments where session_id = sessions.id))`.as('hasRecording'),
    sql<number>`(
      select coalesce(extract(epoch from sum(coalesce(ended_at, now()) - started_at)) * 1000, 0)::float8
      from runs where task_id = tasks.id
    )`.as('workedMs'),
  ])

const briefOf = precompiled((taskId) => briefs.where('tasks.id', '=', taskId))

/**
 * Makes `runId` the session's current run, unless the job is stale or the task has to end instead. A first start, a
 * resume and a recovery all come through here. Calling it again with the same `runId` does no harm.
 */
export async function openRun(
  core: SessionCore,
  tx: Transaction,
  job: Job<'run'>,
  runId: string,
  defaultModel: string,
): Promise<Assignment | undefined> {
  const { sessionId, taskId } = job.data
  const [session, brief, history] = await Promise.all([
    LockedSession.lock(core, tx, sessionId),
    tx.first(briefOf(taskId)),
    tx.all(liveHistory(sessionId)),
  ])
  const task = session?.head
  if (!session || !brief || task?.id !== taskId || task.jobId !== job.id) return undefined
  const model = task.model ?? brief.sessionModel ?? brief.model ?? defaultModel

  if (session.state.currentRunId !== runId) {
    // A worker that fetched the job and then froze must not take the task from the one that fetched it next.
    if (task.jobAttempt !== null && job.retryCount <= task.jobAttempt) return undefined
    if (session.state.currentRunId !== null && !(await writeOffLostRun(session, task, 'worker'))) return undefined
    if (brief.deletedAt) {
      await endTaskEarly(session, task, { status: 'CANCELLED' })
      return undefined
    }
    const running = { status: 'RUNNING', jobAttempt: job.retryCount, model, runtimeId: null } as const
    const startedAt = task.startedAt ?? session.now
    beginRun(session, task, { id: runId, runtimeId: null, leaseUntil: null }, { ...running, startedAt })
    if (!brief.messageStored) history.push(addUserMessage(session, task, brief))
  }

  const { workspaceId, tokenId, outputSchema, queuedAt: createdAt } = brief
  const { requesterId, iterations } = task
  return {
    task: { id: taskId, sessionId, workspaceId, requesterId, tokenId, iterations, outputSchema, createdAt },
    model,
    agent: { ...brief, writePolicy: brief.strictestPolicy },
    chargedAbove: brief.chargedAbove,
    skills: brief.hasSkills ? await readOwnSkills(tx, brief.id) : [],
    hasKnowledge: brief.hasKnowledge,
    hasRecording: brief.hasRecording,
    session: brief,
    forEndUser: brief.forEndUser,
    capped: brief.capped || brief.chargedAbove !== null,
    modelByMember: model === brief.sessionModel && !brief.modelByAdmin,
    workedMs: brief.workedMs,
    firstRun: task.runCount === 1,
    compaction: brief.compacted ? await readCompaction(tx, sessionId) : undefined,
    history,
  }
}
