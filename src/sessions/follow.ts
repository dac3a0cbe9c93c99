import type { Actor } from '../access/actor.js'
import type { Follower } from '../events/follower.js'
import { found } from '../lib/errors.js'
import type { SessionCore } from './core.js'
import { checkCursor, readSessions } from './session-reads.js'
import { readTasks } from './tasks/reads.js'

export interface Following {
  events: Follower
  /** What the actor must go on being allowed to see. */
  scope: { workspaceId: string; agentId: string; sessionId: string }
}

export async function followSession(
  core: SessionCore,
  actor: Actor,
  sessionId: string,
  after: number,
): Promise<Following> {
  checkCursor(after)
  const { workspaceId, agentId } = found((await readSessions(core.db, actor, [sessionId]))[0], 'Session')
  return { events: core.feed.follow(sessionId, { after }), scope: { workspaceId, agentId, sessionId } }
}

export async function followTask(core: SessionCore, actor: Actor, taskId: string, after: number): Promise<Following> {
  checkCursor(after)
  const task = found((await readTasks(core.db, actor, [taskId]))[0], 'Task')
  const { workspaceId, agentId, sessionId } = task
  const from = Math.max(Math.min(after, task.lastSequence), task.queuedSequence - 1)
  const events = core.feed.follow(sessionId, { after, taskId, from })
  if (task.finishedSequence !== null && after >= task.finishedSequence) await events.return()
  return { events, scope: { workspaceId, agentId, sessionId } }
}
