import { z } from 'zod'
import type { Actor } from '../../access/actor.js'
import { audit } from '../../access/audit.js'
import { authorize } from '../../access/rules.js'
import { query } from '../../db/query.js'
import type { ToolUse } from '../../db/tables/messages.js'
import type { JobData } from '../../jobs/queues.js'
import { conflict } from '../../lib/errors.js'
import { parseInput } from '../../lib/input.js'
import type { SessionCore } from '../core.js'
import { LockedSession } from '../locked-session.js'
import { finishCall, readOpenCalls } from '../messages/tool-calls.js'
import { closeRun } from '../runs/close-run.js'
import type { TaskState } from '../session-state.js'
import { lockVisibleSession } from '../sessions.js'

const decisionInput = z.object({
  toolUseId: z.string(),
  approved: z.boolean(),
  reason: z.string().max(10_000).nullish(),
})

/** Ends the run and leaves the task WAITING for these calls. It keeps its session, and frees its worker and slot. */
export function requestInput(session: LockedSession, task: TaskState, calls: ToolUse[], timeoutSeconds: number): void {
  closeRun(session)
  session.changeTask(task, { status: 'WAITING', jobId: null })
  session.append(task.id, 'InputRequested', { toolUseIds: calls.map(({ id }) => id) })
  const data = { sessionId: session.id, taskId: task.id, runCount: task.runCount }
  session.core.jobs.send(session.tx, 'inputTimeout', data, { afterSeconds: timeoutSeconds })
}

function resumeIfAnswered(session: LockedSession, task: TaskState, calls: ToolUse[]): void {
  if (task.status === 'WAITING' && calls.every((call) => call.awaiting === null)) {
    session.changeTask(task, { status: 'QUEUED' })
  }
}

export async function decideToolUse(core: SessionCore, actor: Actor, input: object): Promise<ToolUse> {
  const { toolUseId, approved, reason } = parseInput(decisionInput, input)
  return core.db.transaction(async (tx) => {
    const asked = await tx.first(
      query
        .selectFrom('messages')
        .innerJoin('tasks', 'tasks.id', 'messages.taskId')
        .select(['tasks.id as taskId', 'tasks.sessionId', 'tasks.requesterId'])
        .where('messages.id', '=', toolUseId)
        .where('kind', '=', 'TOOL_USE'),
    )
    const [session, standing] = await lockVisibleSession(core, tx, actor, asked?.sessionId, 'Tool use')
    authorize(standing, 'decideToolUse', { requesterId: asked?.requesterId })
    const task = session.head
    const calls = task ? await readOpenCalls(tx, [task.id]) : []
    const call = calls.find(({ id }) => id === toolUseId)
    if (!task || call?.awaiting !== 'APPROVAL') throw conflict('This call is not waiting for approval.')

    session.changeCall(call, { awaiting: null, approved })
    session.append(task.id, 'ToolUseDecided', { toolUseId, approved })
    audit(tx, standing, 'decideToolUse', toolUseId, { approved })
    if (!approved) {
      finishCall(session, call, {
        text: `Not run: the user refused.${reason ? ` Reason: ${reason}` : ''}`,
        isError: true,
      })
    }
    resumeIfAnswered(session, task, calls)
    return call
  })
}

export function expireInput(
  core: SessionCore,
  { sessionId, taskId, runCount }: JobData['inputTimeout'],
): Promise<void> {
  return core.db.transaction(async (tx) => {
    const session = await LockedSession.lock(core, tx, sessionId)
    const task = session?.head
    if (!session || task?.id !== taskId || task.status !== 'WAITING' || task.runCount !== runCount) return
    const calls = await readOpenCalls(tx, [taskId])
    for (const call of calls.filter(({ awaiting }) => awaiting !== null)) {
      finishCall(session, call, { text: 'Not run: nobody answered in time.', isError: true })
    }
    resumeIfAnswered(session, task, calls)
  })
}
