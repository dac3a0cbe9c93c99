import type { Actor } from '../access/actor.js'
import type { WebhookCore } from '../automation/webhooks/core.js'
import type { DeltaWriter } from '../events/delta-writer.js'
import type { KnowledgeCore } from '../knowledge/core.js'
import type { Log } from '../lib/log.js'
import type { LoopTools } from '../loop/loop.js'
import type { Usage } from '../models/provider.js'
import type { Assignment } from '../sessions/runs/open-run.js'
import type { HttpCalls } from '../tools/http/call.js'
import type { Mcp } from '../tools/mcp/mcp.js'
import type { Toolbox } from '../tools/toolbox.js'
import type { ActiveRun } from './active-run.js'
import type { TaskClock } from './task-clock.js'

export interface WorkerMeter {
  runOpened(queuedSeconds: number | undefined): void
  firstDelta(seconds: number): void
  modelCalled(outcome: 'completed' | 'failed' | 'interrupted', usage: Usage | undefined): void
}

/** What a worker needs of a node. */
export interface WorkerCore extends WebhookCore, KnowledgeCore {
  writer: DeltaWriter
  toolbox: Toolbox
  mcp: Mcp
  httpCalls: HttpCalls
  meter: WorkerMeter
  /** For an eval's task: changes its assignment so that it can affect nothing outside, and gives its tools. */
  replay(work: Work, tools: LoopTools): Promise<LoopTools>
  log: Log
  /** How often a model call that failed for a passing reason is made again. */
  modelRetries: number
  /** How long a background task waits for a model that is down. */
  outageWaitSeconds: number
}

/** One run in progress. */
export interface Work {
  core: WorkerCore
  run: ActiveRun
  assignment: Assignment
  clock: TaskClock
  /** The rights of the task's principal, as read before its latest calls. */
  actor?: Actor
  /** Set if no person is waiting for the task, so that it may wait for a model that is down. */
  inBackground?: boolean
  /** When the model call in hand began, until its first delta. */
  calledAt?: number
  /** Its lines carry the ids of the session, the task and the run. */
  log: Log
}
