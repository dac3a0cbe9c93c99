import type { Actor } from '../../access/actor.js'
import { reauthenticate } from '../../access/authenticate.js'
import { badInput } from '../../lib/errors.js'
import { atMost, deferred } from '../../lib/wait.js'
import type { SessionCore } from '../core.js'
import type { Task } from '../tables.js'
import { hasEnded, readTasks } from './reads.js'

/** Under the 60 seconds after which proxies commonly give up. */
export const longestWaitSeconds = 55

export function checkWait(waitSeconds: number): number {
  if (waitSeconds < 0 || waitSeconds > longestWaitSeconds) {
    throw badInput('waitSeconds', `must be from 0 to ${longestWaitSeconds}`)
  }
  return waitSeconds
}

/** The task once it has ended or waits for input, or as it is when the time is up or `signal` aborts. */
export async function awaitTask(
  { db, changes }: SessionCore,
  actor: Actor,
  taskId: string,
  waitSeconds: number,
  signal: AbortSignal,
): Promise<Task | undefined> {
  const deadline = performance.now() + checkWait(waitSeconds) * 1000
  let change = deferred()
  const wake = () => change.resolve()
  const unwatch = changes.watch(taskId, wake)
  signal.addEventListener('abort', wake)
  try {
    for (let current = actor; ; current = await reauthenticate(db, actor)) {
      const [task] = await readTasks(db, current, [taskId])
      const leftMs = deadline - performance.now()
      if (!task || hasEnded(task.status) || task.awaitsInput || leftMs <= 0 || signal.aborted) return task
      await atMost(leftMs, change.promise)
      change = deferred()
    }
  } finally {
    unwatch()
    signal.removeEventListener('abort', wake)
  }
}
