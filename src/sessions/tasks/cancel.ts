import { type RawBuilder, sql } from 'kysely'
import type { Actor } from '../../access/actor.js'
import { audit } from '../../access/audit.js'
import { authorize } from '../../access/rules.js'
import { query } from '../../db/query.js'
import { chunks, groupBy } from '../../lib/collections.js'
import type { SessionCore } from '../core.js'
import { LockedSession } from '../locked-session.js'
import { lockVisibleSession, reachAgent } from '../sessions.js'
import type { Task } from '../tables.js'
import { endTaskEarly } from './ending.js'
import { reachTask } from './reads.js'

const sessionsPerTransaction = 50

export async function cancelTask(core: SessionCore, actor: Actor, id: string): Promise<Task> {
  await core.db.transaction(async (tx) => {
    const row = await tx.first(query.selectFrom('tasks').select(['sessionId', 'requesterId']).where('id', '=', id))
    const [session, standing] = await lockVisibleSession(core, tx, actor, row?.sessionId, 'Task')
    authorize(standing, 'steerTask', { ownerId: session.state.ownerId, requesterId: row?.requesterId })
    const task = session.unfinished.find((unfinished) => unfinished.id === id)
    if (task) await endTaskEarly(session, task, { status: 'CANCELLED' })
    audit(tx, standing, 'cancelTask', id)
  })
  return reachTask(core.db, actor, id)
}

/** Cancels the actor's own task with this idempotency key, if there is one. */
export async function cancelByKey(core: SessionCore, actor: Actor, key: string): Promise<void> {
  const { workspaceId } = actor.token
  const joined = query.selectFrom('members').select('workspaceId').where('userId', '=', actor.userId)
  const own = query
    .selectFrom('tasks')
    .select('id')
    .where('requesterId', '=', actor.userId)
    .where('idempotencyKey', '=', key)
  const task = await core.db.first(own.where('workspaceId', 'in', workspaceId ? [workspaceId] : joined))
  if (task) await cancelTask(core, actor, task.id)
}

/** Cancels the unfinished tasks that match a condition on `tasks`, and counts them. The caller has authorized it. */
export async function cancelMatching(core: SessionCore, condition: RawBuilder<boolean>, actorId?: string) {
  const matching = await core.db.all(
    query
      .selectFrom('tasks')
      .select(['id', 'sessionId'])
      .where('completedAt', 'is', null)
      .where(condition)
      // Sessions that hold a slot go last, so that no slot is handed to a task that is about to be cancelled.
      .orderBy(sql`bool_or(status <> 'QUEUED') over (partition by session_id)`),
  )
  const taskIds = new Set(matching.map(({ id }) => id))
  let cancelled = 0
  for (const sessionIds of chunks([...groupBy(matching, (task) => task.sessionId).keys()], sessionsPerTransaction)) {
    cancelled += await core.db.transaction(async (tx) => {
      let count = 0
      for (const session of await Promise.all(sessionIds.sort().map((id) => LockedSession.lock(core, tx, id)))) {
        if (!session) continue
        session.actorId = actorId
        for (const task of session.unfinished.filter(({ id }) => taskIds.has(id))) {
          await endTaskEarly(session, task, { status: 'CANCELLED' })
          count++
        }
      }
      return count
    })
  }
  return cancelled
}

/** An admin cancels all of the agent's background tasks, and a member those that they requested. */
export async function cancelTasks(core: SessionCore, actor: Actor, agentId: string): Promise<number> {
  const standing = await core.db.transaction(async (tx) => {
    const [, standing] = await reachAgent(tx, actor, agentId)
    authorize(standing, 'actAsMember')
    audit(tx, standing, 'cancelTasks', agentId)
    return standing
  })
  const mayCancel = standing.role === 'MEMBER' ? sql`requester_id = ${actor.userId}` : sql`true`
  return cancelMatching(
    core,
    sql`agent_id = ${agentId} and source not in ('CHAT', 'EVAL') and ${mayCancel}`,
    actor.userId,
  )
}
