import { RunEnded } from '../events/run-stream.js'
import { ShuttingDown } from '../jobs/dispatcher.js'
import { hasCode, RunwireError } from '../lib/errors.js'
import type { Log } from '../lib/log.js'
import { runAgentLoop } from '../loop/agent-loop.js'
import { ProviderError } from '../models/provider.js'
import { discardDraft } from '../sessions/messages/drafts.js'
import { readHistoryFrom } from '../sessions/messages/history.js'
import { ofType } from '../sessions/messages/parts.js'
import { closeRun } from '../sessions/runs/close-run.js'
import { endTaskEarly, timedOut } from '../sessions/tasks/ending.js'
import { holdForModel, servesChat } from '../sessions/tasks/outage-hold.js'
import type { EarlyEnd } from '../sessions/tasks/task-end.js'
import { HeldByBudget } from './budget-check.js'
import type { Work } from './core.js'
import { modelsFor } from './model.js'
import { mayWait } from './outage-rules.js'
import { recallKnowledge, recallMemories } from './recall.js'
import { sinkFor } from './sink.js'
import { TaskClock } from './task-clock.js'
import { toolsFor } from './tools.js'

export function failureOf(cause: unknown, log: Log): EarlyEnd {
  if (cause instanceof ProviderError) return { status: 'FAILED', code: 'PROVIDER_ERROR', message: cause.message }
  if (cause instanceof RunwireError) return { status: 'FAILED', code: cause.code, message: cause.message }
  log.error({ err: cause }, 'A run hit an internal error')
  return { status: 'FAILED', code: 'INTERNAL', message: "An internal error ended the task. See the server's log." }
}

/** Puts the task back in line without counting the run as lost. */
const handOver = ({ run }: Work) =>
  run.write(async (session, task) => {
    await discardDraft(session, task, 'The server is shutting down.')
    closeRun(session)
    session.move(task, 'requeue')
  })

async function conclude(work: Work, cause: unknown): Promise<void> {
  if (cause instanceof ShuttingDown || cause instanceof HeldByBudget) return handOver(work)
  if (cause instanceof RunEnded) throw cause
  // With the database away there is nothing to conclude. The job comes back, and another run carries on.
  if (hasCode(cause, 'UNAVAILABLE')) throw cause
  if (cause instanceof ProviderError && cause.outage && mayWait(work)) {
    const { model } = work.assignment
    await work.run.write((session, task) => holdForModel(session, task, model, cause.retryAfterMs))
    return work.log.warn({ model, reason: cause.message }, 'A task waits for its model')
  }
  const failure = failureOf(cause, work.log)
  await work.run.write((session, task) => endTaskEarly(session, task, failure))
  work.log.warn(failure, 'A task failed')
}

async function readInbox({ core, run, assignment }: Work, from: number) {
  const messages = await run.patiently(() => readHistoryFrom(core.db, run.ids.sessionId, from))
  // A steering message may bring the session's first file.
  assignment.hasFiles ||= messages.some(({ kind, body }) => kind === 'USER' && ofType(body.parts, 'file').length > 0)
  return messages
}

/** Runs the agent loop within the task's time, and concludes the run however the loop ends. */
export async function workUntilOver(given: Omit<Work, 'clock'>): Promise<void> {
  const { core, run, assignment, log } = given
  const { timeoutSeconds } = assignment.agent
  const timeOut = () => run.interrupt(new RunwireError('TIMED_OUT', timedOut(timeoutSeconds)))
  const work: Work = { ...given, clock: new TaskClock(timeoutSeconds * 1000 - assignment.workedMs, timeOut) }
  work.clock.start()
  try {
    const { task, chargedAbove } = assignment
    work.inBackground = task.takesSlot && !(chargedAbove && (await run.patiently(() => servesChat(core.db, task.id))))
    const tools = task.eval ? await core.replay(work, toolsFor(work)) : toolsFor(work)
    await recallKnowledge(work)
    await recallMemories(work)
    await runAgentLoop({
      assignment,
      models: modelsFor(work),
      tools,
      inbox: (from) => readInbox(work, from),
      sink: sinkFor(work),
      signal: run.signal,
      toolOutputChars: core.limits.toolOutputChars.value,
      log,
    })
  } catch (error) {
    await conclude(work, run.signal.aborted ? run.signal.reason : error)
  } finally {
    work.clock.stop()
  }
}
