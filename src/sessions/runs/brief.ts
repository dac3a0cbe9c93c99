import { sql } from 'kysely'
import type { Principal } from '../../access/actor.js'
import { type Gate, versionsOfTasks } from '../../catalog/gates.js'
import { narrow, type TaskSettings } from '../../catalog/narrow.js'
import type { VersionedSkill } from '../../catalog/skill-reads.js'
import type { AgentSettings } from '../../catalog/tables.js'
import { type Executor, precompiled } from '../../db/executor.js'
import { camelCaseRow, query } from '../../db/query.js'
import { costIsCapped, sharesBudget } from '../../usage/budget.js'
import { chargedAbove } from '../tasks/lineage.js'

/** An eval's session has no owner, and runs as if it were that of the user whose conversation it replays. */
const owner = sql`case when sessions.kept_for is null then sessions.owner_id else sessions.subject_id end`

const rows = query
  .selectFrom('tasks')
  .innerJoin('sessions', 'sessions.id', 'tasks.sessionId')
  .innerJoin('agents', 'agents.id', 'tasks.agentId')
  .innerJoin('agentVersions as published', (on) =>
    on.on('published.id', '=', sql<string>`case when follows_version then agent_version_id else version_id end`),
  )
  .innerJoin('agentVersions as own', (on) => on.on('own.id', '=', sql<string>`coalesce(agent_version_id, version_id)`))
  .select(['tasks.id', 'sessionId', 'tasks.workspaceId', 'tasks.agentId', 'requesterId', 'tasks.createdAt'])
  .select(['tasks.issueKey', 'prompt', 'attached', 'outputSchema', 'userMessageId', 'iterations'])
  .select(['fallbackModel', 'heldSince', 'takesSlot', 'missingServers', 'trace'])
  .select(
    sql<{ id: string; starterId: string } | null>`(
    select json_build_object('id', id, 'starterId', starter ->> 'userId') from evals where id = sessions.kept_for
  )`.as('eval'),
  )
  .select(['own.id as versionId', 'agents.name', 'agents.runtimeId', 'agents.deletedAt'])
  .select(['tasks.model as fixedModel', 'sessions.model as sessionModel', 'modelByAdmin'])
  .select(['projectProfile', 'immutableRules', 'clientTools', chargedAbove.as('chargedAbove')])
  .select([
    sql<Principal>`principal`.as('principal'),
    sql<Record<string, unknown>>`to_json(own)`.as('own'),
    sql<Record<string, unknown> | null>`case when published.id <> own.id then to_json(published) end`.as('published'),
    sql<Gate[] | null>`(
      select json_agg(json_build_object('writePolicy', write_policy, 'toolPolicies', tool_policies))
      ${versionsOfTasks(sql`tasks.ancestor_ids`)}
    )`.as('gatesAbove'),
    // A skill that the published version lacks is withheld.
    sql<VersionedSkill[] | null>`(
      select json_agg(json_build_object('revisionId', id, 'name', name, 'description', description) order by name)
      from skill_revisions where id = any(own.skill_revision_ids)
        and skill_id in (select skill_id from skill_revisions where id = any(published.skill_revision_ids))
    )`.as('skills'),
    // A member's task may have been queued before the owner gave the session its secrets.
    sql<string | null>`case when sealed_mcp_env is not null and (requester_id = sessions.owner_id or exists (
      select from members where user_id = requester_id and workspace_id = tasks.workspace_id and role <> 'MEMBER'
    )) then sealed_mcp_env end`.as('sealedMcpEnv'),
    sql<boolean>`exists (
      select from users where id in (tasks.requester_id, ${owner}) and end_user_id is not null
    )`.as('forEndUser'),
    sql<boolean>`exists (select from messages where id = tasks.user_message_id)`.as('messageStored'),
    sql<boolean | null>`(
      select removed or left_out from messages where session_id = sessions.id order by sequence desc limit 1
    )`.as('mayFollowEdit'),
    sql<boolean>`exists (select from compactions where session_id = sessions.id)`.as('compacted'),
    sql<boolean>`exists (select from http_tools where workspace_id = tasks.workspace_id)`.as('hasHttpTools'),
    sql<string[] | null>`(select groups from users where id = ${owner} and end_user_id is not null)`.as('groups'),
    sql<boolean>`(sessions.visibility = 'PRIVATE' and ${owner} = requester_id and parent_call_id is null)`.as(
      'isPersonal',
    ),
    sql<boolean>`exists (select from file_uses where session_id = sessions.id)`.as('hasFiles'),
    costIsCapped.as('capped'),
    sharesBudget.as('isShared'),
    sql<boolean>`exists (
      select from knowledge_corpora where workspace_id = tasks.workspace_id and chunk_count > 0
    )`.as('hasKnowledge'),
    sql<boolean>`(exists (select from frames where session_id = sessions.id)
      or exists (select from transcript_segments where session_id = sessions.id))`.as('hasRecording'),
    sql<number>`(
      select coalesce(extract(epoch from sum(coalesce(ended_at, now()) - started_at)) * 1000 - sum(coalesce(waited_ms, 0)), 0)::float8
      from runs where task_id = tasks.id
    )`.as('workedMs'),
  ])

const rowOf = precompiled((taskId) => rows.where('tasks.id', '=', taskId))

const settingsOf = (version: Record<string, unknown>) => camelCaseRow(version) as unknown as AgentSettings

/** All that a run needs to know of a task, for a worker and for a daemon alike. Undefined if the task is gone. */
export async function readBrief(db: Executor, taskId: string) {
  const row = await db.first(rowOf(taskId))
  if (!row) return undefined
  const { own, published, gatesAbove, versionId, name, runtimeId, deletedAt, skills, ...rest } = row
  const { fixedModel, sessionModel, modelByAdmin, projectProfile, immutableRules, clientTools, sealedMcpEnv, ...more } =
    rest
  const {
    forEndUser,
    chargedAbove,
    capped,
    isShared,
    hasKnowledge,
    hasRecording,
    hasHttpTools,
    workedMs,
    groups,
    isPersonal,
    hasFiles,
    ...task
  } = more
  const settings: TaskSettings = narrow(settingsOf(own), settingsOf(published ?? own))
  const gates = [...settings.gates, ...(gatesAbove ?? [])]
  const knowledge = { workspaceId: task.workspaceId, prefixes: settings.knowledgePrefixes, groups }
  const model = fixedModel ?? sessionModel ?? settings.model
  return {
    task,
    /** With the gates of its whole chain of delegation, and the documents that it may reach for this session. */
    agent: { ...settings, gates, versionId, name, runtimeId, deletedAt, skills: skills ?? [], knowledge },
    session: { projectProfile, immutableRules, clientTools, sealedMcpEnv },
    /** Fixed at the task's first run. Null leaves it to the server or the daemon. */
    model,
    /** The model is one that someone other than an admin chose. */
    modelByMember: model !== null && model === sessionModel && !modelByAdmin,
    /** An end user sent the task or owns its session, and so sees whatever its tools give. */
    forEndUser,
    /** For a delegated task: the tasks above it, and their sessions. */
    chargedAbove,
    /** Whether a cap on cost may apply. */
    capped: capped || settings.maxCostUsd !== null || isShared,
    /** The session is private, and its owner sent the task. */
    isPersonal,
    hasFiles,
    hasKnowledge,
    hasRecording,
    hasHttpTools,
    /** What earlier runs used of the task's time. */
    workedMs,
  }
}

export type Brief = NonNullable<Awaited<ReturnType<typeof readBrief>>>
