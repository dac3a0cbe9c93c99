import type { Actor } from '../../access/actor.js'
import { badInput, conflict } from '../../lib/errors.js'
import { newId } from '../../lib/ids.js'
import { withoutNulls } from '../../lib/input.js'
import { firstChars } from '../../lib/text.js'
import type { LockedSession } from '../locked-session.js'
import { ofType } from '../messages/parts.js'
import type { Task } from '../tables.js'

const titleLength = 100

export const titleOf = ({ prompt, attached }: Pick<Task, 'prompt'> & Partial<Task>) =>
  firstChars(
    prompt.trim() ||
      ofType(attached?.parts, 'frame', 'transcript', 'file')
        .map((part) => (part.type === 'file' ? part.name : part.label))
        .join(', '),
    titleLength,
  )

export const notOnLocal = (field: string) => badInput(field, 'cannot be used with an agent on a LOCAL runtime')

/** Adds a task at the end of the session's line. The caller has authorized it. */
export function queueTask(
  session: LockedSession,
  actor: Pick<Actor, 'userId' | 'principal' | 'trace'>,
  request: Pick<Task, 'source' | 'prompt'> & Partial<Task>,
) {
  const { state, now } = session
  if (state.agentDeletedAt) throw conflict("The session's agent has been deleted.")
  if (state.keptFor && request.source !== 'EVAL') throw conflict("An eval's session takes no more messages. Fork it.")
  if (state.agentRuntimeId) {
    if (request.outputSchema) throw notOnLocal('outputSchema')
    if (ofType(request.attached?.parts, 'frame').length > 0) throw notOnLocal('attachmentIds')
  }
  session.core.limits.sessionTasks.check(session.unfinished.length + 1, "The number of the session's unfinished tasks")
  const task: Task = {
    id: newId('task'),
    workspaceId: state.workspaceId,
    agentId: state.agentId,
    sessionId: state.id,
    source: request.source,
    requesterId: actor.userId,
    byEndUser: actor.principal.agentIds !== null,
    principal: actor.principal,
    agentVersionId: null,
    trace: session.core.tracer && actor.trace,
    prompt: request.prompt,
    attached: null,
    outputSchema: null,
    retryOfId: null,
    parentCallId: null,
    ancestorIds: [],
    userMessageId: newId('message'),
    issueKey: null,
    idempotencyKey: null,
    inputHash: null,
    metadata: null,
    priority: 0,
    status: 'QUEUED',
    awaitsInput: false,
    takesSlot: (request.source !== 'CHAT' && request.source !== 'EVAL') || state.agentRuntimeId !== null,
    runtimeId: null,
    ready: false,
    jobId: null,
    jobAttempt: null,
    model: null,
    fallbackModel: null,
    heldForModel: null,
    heldSince: null,
    iterations: 0,
    runCount: 0,
    lostRuns: 0,
    result: null,
    resultAt: null,
    outputJson: null,
    stopReason: null,
    errorCode: null,
    errorMessage: null,
    queuedSequence: 0,
    finishedSequence: null,
    deltasPruned: false,
    createdAt: now,
    updatedAt: now,
    dispatchedAt: null,
    startedAt: null,
    completedAt: null,
    ...withoutNulls(request),
  }
  session.actorId = actor.userId
  session.addTask(task)
  if (state.defaultTitle === null) session.change({ defaultTitle: titleOf(task) })
  return task
}
