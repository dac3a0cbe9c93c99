import { sql } from 'kysely'
import type { Actor } from '../../access/actor.js'
import { authorize, seesAgent } from '../../access/rules.js'
import { allowsAll, type Gate } from '../../catalog/gates.js'
import { anyOf, query } from '../../db/query.js'
import { readLastEvent } from '../../events/log.js'
import type { JobData } from '../../jobs/queues.js'
import { conflict, forbidden } from '../../lib/errors.js'
import { firstChars } from '../../lib/text.js'
import type { TraceHeaders } from '../../lib/tracer.js'
import type { SessionCore } from '../core.js'
import { LockedSession } from '../locked-session.js'
import type { ToolUse } from '../messages/tables.js'
import { finishCall } from '../messages/tool-calls.js'
import type { TaskState } from '../session-state.js'
import { liveAgents, startSession } from '../sessions.js'
import { outcomeOfChild, readAwaited, readChild } from './lineage.js'
import { queueTask } from './queue-task.js'
import { answerCalls } from './waiting.js'

async function reachNamedAgent({ tx, state }: LockedSession, actor: Actor, named: string) {
  const candidates = liveAgents
    .where('workspaceId', '=', state.workspaceId)
    .where(sql<boolean>`(id = ${named} or lower(name) = lower(${named.trim()}))`)
    .orderBy(sql`id <> ${named}`)
  return actor.reach(tx, await tx.first(candidates), seesAgent, `Agent "${firstChars(named, 200)}"`)
}

/** Queues the call's child task in a session of its own. If it throws a RunwireError, it has changed nothing. */
export async function startChild(
  session: LockedSession,
  parent: TaskState,
  call: ToolUse,
  actor: Actor,
  { agent: named, prompt, gates, trace }: { agent: string; prompt: string; gates: Gate[]; trace?: TraceHeaders },
): Promise<void> {
  const { core, tx, state } = session
  core.limits.messageBytes.checkBytes(prompt, 'prompt')
  const [agent, standing] = await reachNamedAgent(session, actor, named)
  authorize(standing, 'actAsMember')
  const inherited = await tx.one(
    query
      .selectFrom('tasks')
      .innerJoin('sessions', 'sessions.id', 'tasks.sessionId')
      .select(['ancestorIds', 'projectProfile', 'immutableRules'])
      .where('tasks.id', '=', parent.id),
  )
  const { projectProfile, immutableRules } = inherited
  if (agent.runtimeId && !allowsAll(gates)) {
    throw forbidden(
      'A LOCAL agent asks for no approvals, so only a task whose write policy is ALLOW, as are its tool policies, may delegate to it.',
    )
  }
  const ancestorIds = [...inherited.ancestorIds, parent.id]
  const chain = await tx.all(query.selectFrom('tasks').select('agentId').where('id', '=', anyOf(ancestorIds)))
  if (chain.some(({ agentId }) => agentId === agent.id)) {
    throw conflict('That agent is already in this chain of delegation.')
  }
  core.limits.delegationDepth.check(ancestorIds.length, 'The depth of delegation')

  // A shared session of a private agent is hidden from members, and so must be what it hands on.
  const audience =
    state.agentVisibility === 'PRIVATE'
      ? { ownerId: state.ownerId ?? actor.userId, visibility: 'PRIVATE' as const }
      : { ownerId: state.ownerId, visibility: state.visibility }
  const child = startSession(core, tx, agent, { ...audience, projectProfile, immutableRules })
  queueTask(child, actor, {
    source: 'DELEGATION',
    prompt,
    priority: parent.priority,
    parentCallId: call.id,
    ancestorIds,
    trace,
  })
  session.append(parent.id, 'ToolCallStarted', { toolUseId: call.id })
  session.changeCall(call, { awaiting: 'DELEGATED_TASK' })
}

/** Repeats InputRequested if the approvals that are wanted below the task are no longer those that it last named. */
async function relayApprovals(session: LockedSession, task: TaskState): Promise<void> {
  const { tx, id } = session
  const [awaited, told] = await Promise.all([readAwaited(tx, task.id), readLastEvent(tx, id, 'InputRequested')])
  const idsWhere = (own: boolean) => awaited.flatMap((call) => (call.own === own ? call.id : []))
  if (idsWhere(false).join() === (told?.data.delegatedIds ?? []).join()) return
  session.append(task.id, 'InputRequested', { toolUseIds: idsWhere(true), delegatedIds: idsWhere(false) })
}

/** Brings a parent up to date with the task that one of its calls delegated. */
export function answerParent(core: SessionCore, { toolUseId }: JobData['childEnded']): Promise<void> {
  return core.db.transaction(async (tx) => {
    const asked = await tx.first(query.selectFrom('messages').select('sessionId').where('id', '=', toolUseId))
    const session = asked && (await LockedSession.lock(core, tx, asked.sessionId))
    if (!session) return
    await answerCalls(session, async (calls) => {
      const call = calls.find(({ id }) => id === toolUseId)
      const outcome = call && outcomeOfChild(await readChild(tx, call))
      if (call && outcome) finishCall(session, call, outcome)
    })
    if (session.head?.status === 'WAITING') await relayApprovals(session, session.head)
  })
}
