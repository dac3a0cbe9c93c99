import type { Transaction } from '../../db/transaction.js'
import type { Job } from '../../jobs/jobs.js'
import type { SessionCore } from '../core.js'
import { LockedSession } from '../locked-session.js'
import { type Compaction, readCompaction } from '../messages/compactions.js'
import { liveHistory } from '../messages/history.js'
import type { Message } from '../messages/tables.js'
import { endTaskEarly } from '../tasks/ending.js'
import { beginRun, writeOffLostRun } from './begin-run.js'
import { type Brief, readBrief } from './brief.js'

/** A task's brief, with the conversation that a worker's run carries on. */
export interface Assignment extends Brief {
  model: string
  firstRun: boolean
  compaction: Compaction | undefined
  /** At least the messages that the compaction does not cover. */
  history: Message[]
  /** The texts of the requester's memories by id, if the task may use them. */
  memories?: Map<string, string>
}

/** Locks the session of the job's task. The task is given only if this delivery of the job may still work on it. */
export async function lockJobTask(core: SessionCore, tx: Transaction, job: Job<'run'>, runId: string) {
  const session = await LockedSession.lock(core, tx, job.data.sessionId)
  const task = session?.head
  if (!session || task?.id !== job.data.taskId || task.jobId !== job.id) return undefined
  // A worker that fetched the job and then froze must not take the task from the one that fetched it next.
  const stale = session.state.currentRunId !== runId && task.jobAttempt !== null && job.retryCount <= task.jobAttempt
  return stale ? undefined : { session, task }
}

export interface Opening {
  job: Job<'run'>
  runId: string
  defaultModel: string
  /** For a job that this transaction has sent, and is fetching: whether it got it. */
  fetched?: Promise<boolean>
}

/**
 * Makes `runId` the session's current run, unless the job is stale or the task has to end instead. A first start, a
 * resume and a recovery all come through here. Calling it again with the same `runId` does no harm.
 */
export async function openRun(core: SessionCore, tx: Transaction, opening: Opening): Promise<Assignment | undefined> {
  const { job, runId, defaultModel, fetched = true } = opening
  const [held, brief, history, isOurs] = await Promise.all([
    lockJobTask(core, tx, job, runId),
    readBrief(tx, job.data.taskId),
    tx.all(liveHistory(job.data.taskId)),
    fetched,
  ])
  if (!held || !brief || !isOurs) return undefined
  const { session, task } = held
  const model = brief.model ?? defaultModel

  if (session.state.currentRunId !== runId) {
    if (session.state.currentRunId !== null && !(await writeOffLostRun(session, task, 'worker'))) return undefined
    if (brief.agent.deletedAt) {
      await endTaskEarly(session, task, { status: 'CANCELLED' })
      return undefined
    }
    session.move(task, 'start', { jobAttempt: job.retryCount, model })
    history.push(...(await beginRun(session, task, brief, { id: runId, runtimeId: null, leaseUntil: null })))
  }
  const compaction = brief.task.compacted ? await readCompaction(tx, session.id) : undefined
  return { ...brief, model, firstRun: task.runCount === 1, compaction, history }
}

/** The sequence up to which a run knows the conversation. */
export const heardThrough = ({ history, compaction }: Assignment) =>
  Math.max(history.at(-1)?.sequence ?? 0, compaction?.coversThrough ?? 0)
