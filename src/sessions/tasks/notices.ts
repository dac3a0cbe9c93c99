import { precompiled } from '../../db/executor.js'
import { query } from '../../db/query.js'
import type { LockedSession } from '../locked-session.js'
import type { TaskState } from '../session-state.js'
import type { Task } from '../tables.js'

export type NoticeStatus = 'COMPLETED' | 'FAILED' | 'CANCELLED' | 'WAITING'

type Notice = Pick<Task, 'workspaceId' | 'agentId' | 'sessionId' | 'source' | 'issueKey' | 'metadata'> & {
  taskId: string
  status: NoticeStatus
  errorCode: string | null
}

export function noticeBody(notice: Notice, timestamp: string): string {
  const { workspaceId, agentId, sessionId, taskId, source, status, issueKey, metadata, errorCode } = notice
  const data = { workspaceId, agentId, sessionId, taskId, source, status, issueKey, metadata, errorCode }
  return JSON.stringify({ type: `task.${status.toLowerCase()}`, timestamp, data })
}

const originOfTask = precompiled((id) =>
  query.selectFrom('tasks').select(['source', 'issueKey', 'metadata']).where('id', '=', id),
)

/** Tells the workspace's webhooks, if the transaction commits. The job holds the whole body, so it outlives the task. */
export function sendNotice(
  session: LockedSession,
  { id: taskId }: TaskState,
  status: NoticeStatus,
  errorCode: string | null = null,
): void {
  const { core, tx, state } = session
  if (!state.hasWebhooks || state.keptFor) return
  const { workspaceId, agentId, ownerId, id: sessionId } = state
  const timestamp = session.now.toISOString()
  // Read now, since the transaction may go on to delete the row. A failure is the transaction's, which reports it.
  const origin = tx.one(originOfTask(taskId))
  origin.catch(() => {})
  tx.beforeCommit(async () => {
    const body = noticeBody(
      { ...(await origin), workspaceId, agentId, sessionId, taskId, status, errorCode },
      timestamp,
    )
    core.jobs.send(tx, 'notice', { workspaceId, agentId, ownerId, taskId, topic: `TASK_${status}`, timestamp, body })
  })
}

export function tellEval({ core, tx, state }: LockedSession): void {
  if (state.keptFor) core.jobs.send(tx, 'eval', { evalId: state.keptFor })
}

/** A job of its own, because a parent's session is locked before its child's, and never after. */
export function tellParent({ core, tx }: LockedSession, { parentCallId }: TaskState): void {
  if (parentCallId) core.jobs.send(tx, 'childEnded', { toolUseId: parentCallId })
}
