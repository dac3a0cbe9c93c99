import type { Queue } from 'pg-boss'

export interface JobData {
  /** Works on a task until it ends or waits. Jobs from before fair shares have no `party` and no `group`. */
  run: { sessionId: string; taskId: string; lane: 'shared' | 'background'; party?: string; group?: string }
  /** Ends the wait that the task's `runCount`th run began, if it still lasts. */
  inputTimeout: { sessionId: string; taskId: string; runCount: number }
  /** Lets one task that is held for the model try it again, and comes back while others are held. */
  probeModel: { model: string }
  /** The model has answered, so a few more of the tasks that are held for it go on. */
  modelBack: { model: string }
  /** Tells a call that the task which it delegated has ended, or waits for something else than before. */
  childEnded: { toolUseId: string }
  /** Judges the eval's tasks that have ended, and starts its next cases. */
  eval: { evalId: string }
  /** Takes a run from its daemon, if that has fallen silent. */
  daemonLease: { sessionId: string; runId: string }
  /** Marks a runtime offline, if its daemon has fallen silent. */
  presence: { runtimeId: string }
  /** Fires a CRON trigger, if this is still its slot. */
  tick: { triggerId: string; slot: string }
  /** Makes a delivery of this body for each webhook that wants it. */
  notice: {
    workspaceId: string
    agentId: string
    taskId: string
    /** Of the task's session. */
    ownerId?: string | null
    topic: `TASK_${'COMPLETED' | 'FAILED' | 'CANCELLED' | 'WAITING'}`
    timestamp: string
    body: string
  }
  /** Sends a webhook's due deliveries. */
  webhook: { webhookId: string }
  /** Embeds the documents that lack it. */
  embed: { failures: number }
  /** Prunes, and finishes what a crash left half done. */
  upkeep: Record<string, never>
}

export type QueueName = keyof JobData

const day = 24 * 3600

/** pg-boss ends a job after 14 days at most, heartbeats or not, so every run must time out before that. */
export const longestRunSeconds = 7 * day
export const longestWaitSeconds = 180 * day

const neverGivesUp = {
  // At pg-boss's own limits a job would vanish and strand its task. Lost runs are counted on the task instead.
  retryLimit: 1_000_000,
  retentionSeconds: 365 * day,
  expireInSeconds: 14 * day,
}

export const queues: Record<QueueName, Omit<Queue, 'name'>> = {
  run: neverGivesUp,
  inputTimeout: neverGivesUp,
  daemonLease: neverGivesUp,
  presence: neverGivesUp,
  tick: neverGivesUp,
  // One waiting for each model.
  probeModel: { ...neverGivesUp, policy: 'short' },
  modelBack: neverGivesUp,
  childEnded: neverGivesUp,
  eval: neverGivesUp,
  notice: neverGivesUp,
  webhook: neverGivesUp,
  // One at work and one waiting at most. Upkeep replaces one that is lost.
  embed: { policy: 'stately', retryLimit: 0, expireInSeconds: day },
  upkeep: { policy: 'exclusive', retryLimit: 0, expireInSeconds: day },
}

export const queueNames = Object.keys(queues) as QueueName[]
