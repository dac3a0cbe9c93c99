import type { Actor } from '../access/actor.js'
import type { Executor } from '../db/executor.js'
import type { Follower } from '../events/follower.js'
import type { SessionCore } from './core.js'
import { checkCursor, reachSession } from './session-reads.js'
import { reachTask } from './tasks/reads.js'

export interface Following {
  events: Follower
  /** What the actor must go on being allowed to see. */
  scope: { workspaceId: string; agentId: string; sessionId: string }
}

/** Gives an earlier sequence to follow from, for a reader that must know what led up to its cursor. */
export type Rewind = (db: Executor, sessionId: string, cursor: number) => Promise<number>

export async function followSession(
  core: SessionCore,
  actor: Actor,
  sessionId: string,
  after: number,
  rewind?: Rewind,
): Promise<Following> {
  checkCursor(after)
  const { workspaceId, agentId, lastSequence } = await reachSession(core.db, actor, sessionId)
  const start = rewind && after > 0 ? await rewind(core.db, sessionId, Math.min(after, lastSequence)) : after
  return { events: core.feed.follow(sessionId, { after: start }), scope: { workspaceId, agentId, sessionId } }
}

export async function followTask(core: SessionCore, actor: Actor, taskId: string, after: number): Promise<Following> {
  checkCursor(after)
  const task = await reachTask(core.db, actor, taskId)
  const { workspaceId, agentId, sessionId } = task
  const from = Math.max(Math.min(after, task.lastSequence), task.queuedSequence - 1)
  const events = core.feed.follow(sessionId, { after, taskId, from })
  if (task.finishedSequence !== null && after >= task.finishedSequence) await events.return()
  return { events, scope: { workspaceId, agentId, sessionId } }
}
