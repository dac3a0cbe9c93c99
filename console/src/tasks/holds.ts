import type { TaskHold } from './tasks.generated.js'

/** Why a queued task has not started. */
export const holds: Record<TaskHold, string> = {
  SESSION: 'Waits for an earlier task of its session.',
  PAUSED: 'Held while its agent is paused.',
  BUDGET: "Held because this month's budget is spent.",
  PROVIDER: 'Waits for its model, which is down. It is tried again from time to time.',
  RUNTIME: "Waits for a daemon of its agent's runtime to take it.",
  SLOTS: 'Waits because its agent is running as many tasks as it may.',
}
