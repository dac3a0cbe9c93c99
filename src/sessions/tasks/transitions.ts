import { sql } from 'kysely'
import type { Task, TaskStatus } from '../tables.js'

// Every way in which a task's status changes. docs/architecture.md draws them.

interface Transition {
  from: readonly TaskStatus[]
  to: TaskStatus
  /** What holds afterwards, whoever makes it. */
  sets: Partial<Task>
  /** The time that it records, the first time that it is made. */
  stamps?: 'dispatchedAt' | 'startedAt' | 'completedAt'
}

const unfinished = ['QUEUED', 'DISPATCHED', 'RUNNING', 'WAITING'] as const
const ending = {
  sets: { awaitsInput: false, ready: false, jobId: null, heldForModel: null },
  stamps: 'completedAt',
} as const

const table = {
  /** It is given a job, or a daemon claims it. */
  dispatch: { from: ['QUEUED'], to: 'DISPATCHED', sets: { ready: false, jobAttempt: null }, stamps: 'dispatchedAt' },
  /** A worker opens a run, perhaps in place of a lost one, or a daemon first reports. */
  start: { from: ['DISPATCHED', 'RUNNING'], to: 'RUNNING', sets: {}, stamps: 'startedAt' },
  /** Its worker shuts down, its model is down, or its daemon never began. */
  requeue: { from: ['DISPATCHED', 'RUNNING'], to: 'QUEUED', sets: { jobId: null } },
  wait: { from: ['RUNNING'], to: 'WAITING', sets: { jobId: null } },
  resume: { from: ['WAITING'], to: 'QUEUED', sets: { awaitsInput: false } },
  complete: { from: ['RUNNING'], to: 'COMPLETED', ...ending },
  fail: { from: unfinished, to: 'FAILED', ...ending },
  cancel: { from: unfinished, to: 'CANCELLED', ...ending },
} satisfies Record<string, Transition>

export type TransitionName = keyof typeof table
export const transitions: Record<TransitionName, Transition> = table

/** The changes that a transition makes to a task. It throws if the task's status does not allow it. */
export function transition(task: Pick<Task, 'status'> & Partial<Task>, name: TransitionName, now: Date): Partial<Task> {
  const { from, to, sets, stamps } = transitions[name]
  if (!from.includes(task.status)) throw new Error(`A task that is ${task.status} cannot ${name}.`)
  return { ...sets, status: to, ...(stamps && { [stamps]: task[stamps] ?? now }) }
}

/** `dispatch` for an UPDATE of ready tasks, which admission makes without their sessions' locks. */
export const dispatchInSql = sql`
  status = 'DISPATCHED', ready = false, job_attempt = null, dispatched_at = coalesce(dispatched_at, clock_timestamp())`
