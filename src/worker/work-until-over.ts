import { RunEnded } from '../events/run-stream.js'
import { ShuttingDown } from '../jobs/dispatcher.js'
import { hasCode, RunwireError } from '../lib/errors.js'
import { ProviderError } from '../models/provider.js'
import { discardDraft } from '../sessions/messages/drafts.js'
import { closeRun } from '../sessions/runs/close-run.js'
import { type EarlyEnd, endTaskEarly, timedOut } from '../sessions/tasks/ending.js'
import { runAgentLoop } from './agent-loop.js'
import type { Work } from './core.js'

function failureOf(cause: unknown, { log }: Work): EarlyEnd {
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
    session.changeTask(task, { status: 'QUEUED', jobId: null })
  })

async function conclude(work: Work, cause: unknown): Promise<void> {
  if (cause instanceof ShuttingDown) return handOver(work)
  if (cause instanceof RunEnded) throw cause
  // With the database away there is nothing to conclude. The job comes back, and another run carries on.
  if (hasCode(cause, 'UNAVAILABLE')) throw cause
  const failure = failureOf(cause, work)
  await work.run.write((session, task) => endTaskEarly(session, task, failure))
  work.log.warn(failure, 'A task failed')
}

/** Runs the agent loop within the task's time, and concludes the run however the loop ends. */
export async function workUntilOver(work: Work): Promise<void> {
  const { run, assignment } = work
  const { timeoutSeconds } = assignment.agent
  const timeOut = () => run.interrupt(new RunwireError('TIMED_OUT', timedOut(timeoutSeconds)))
  const timer = setTimeout(timeOut, Math.max(0, timeoutSeconds * 1000 - assignment.workedMs))
  try {
    await runAgentLoop(work)
  } catch (error) {
    await conclude(work, run.signal.aborted ? run.signal.reason : error)
  } finally {
    clearTimeout(timer)
  }
}
