import type { ColumnType, Selectable } from 'kysely'
import type { Principal } from '../access/actor.js'
import type { Visibility } from '../access/tables.js'
import type { Tables } from '../db/query.js'
import type { ErrorCode } from '../lib/errors.js'
import type { Json, JsonObject } from '../lib/json.js'
import type { TraceHeaders } from '../lib/tracer.js'
import type { ToolSpec } from '../models/provider.js'
import type { Part } from './messages/parts.js'
import type { StopReason } from './messages/tables.js'

export type TaskStatus = 'QUEUED' | 'DISPATCHED' | 'RUNNING' | 'WAITING' | 'COMPLETED' | 'FAILED' | 'CANCELLED'
export type TaskSource = 'CHAT' | 'API' | 'TRIGGER' | 'DELEGATION' | 'EVAL'

/** An MCP server whose tools a task was to be offered, and was not. */
export interface MissingServer {
  server: string
  reason: 'FAILING' | 'REFUSED' | 'NEEDS_AUTHORIZATION' | 'NEEDS_VALUE' | 'BUSY'
}

/** What a client of one of the chat protocols calls a message, and the request that brought it. */
export interface ClientKeys {
  clientId?: string
  requestKey?: string
}

/** Any JSON value. It is written as text, since drivers take a bare string or array for something else. */
type AnyJson = ColumnType<Json, string | null, string | null>

declare module '../db/query.js' {
  interface Tables {
    sessions: {
      id: string
      workspaceId: string
      agentId: string
      ownerId: string | null
      issueKey: string | null
      /** What a client of one of the chat protocols calls it. */
      chatId: string | null
      /** For a copy: whose conversation it holds. It is erased with them. */
      subjectId: string | null
      /** The eval or the eval case that it belongs to. No list shows such a session. */
      keptFor: string | null
      usesMemory: boolean
      title: string | null
      defaultTitle: string | null
      visibility: Visibility
      model: string | null
      modelByAdmin: boolean
      projectProfile: AnyJson
      immutableRules: string[]
      metadata: JsonObject | null
      clientTools: ColumnType<ToolSpec[] | null, string | null, string | null>
      mcpEnvNames: string[]
      sealedMcpEnv: string | null
      turnCount: number
      lastTaskFailed: boolean
      lastSequence: number
      currentRunId: string | null
      lastWrite: number
      lastDeltaBatch: number
      draftFrom: number | null
      createdAt: Date
      updatedAt: Date
    }
    tasks: {
      id: string
      workspaceId: string
      agentId: string
      sessionId: string
      source: TaskSource
      requesterId: string
      byEndUser: boolean
      /** Null only for a task that had ended before principals were stored. */
      principal: Principal | null
      agentVersionId: string | null
      /** Its version was chosen for it, so the published one does not bind it. */
      followsVersion?: boolean
      /** The sequence of the latest steering message, until a response has been given with it in view. */
      steeredAt?: number | null
      /** The caller's, if the node that accepted it was tracing. */
      trace?: TraceHeaders | null
      prompt: string
      /** What its message holds beside the prompt. */
      attached: ({ parts: Part[] } & ClientKeys) | null
      outputSchema: JsonObject | null
      retryOfId: string | null
      parentCallId: string | null
      ancestorIds: string[]
      userMessageId: string
      issueKey: string | null
      idempotencyKey: string | null
      inputHash: string | null
      metadata: JsonObject | null
      priority: number
      status: TaskStatus
      awaitsInput: boolean
      takesSlot: boolean
      ready: boolean
      runtimeId: string | null
      jobId: string | null
      jobAttempt: number | null
      model: string | null
      /** The fallback that is answering, while it is not `model`. */
      fallbackModel: string | null
      /** The model that is down. Admission passes the task over. */
      heldForModel: string | null
      /** Since when no model has answered it. */
      heldSince: Date | null
      /** The provider asked for no call before this. */
      heldUntil?: Date | null
      missingServers?: Record<string, MissingServer['reason']> | null
      iterations: number
      runCount: number
      lostRuns: number
      /** In the table it is null if `resultAt` is set, so read it from `wholeTasks`. */
      result: string | null
      /** The sequence of the message whose last block is the result. */
      resultAt: number | null
      outputJson: string | null
      stopReason: StopReason | null
      errorCode: ErrorCode | null
      errorMessage: string | null
      queuedSequence: number
      finishedSequence: number | null
      deltasPruned: boolean
      createdAt: Date
      updatedAt: Date
      dispatchedAt: Date | null
      startedAt: Date | null
      completedAt: Date | null
    }
    wholeTasks: Tables['tasks']
    runs: {
      id: string
      sessionId: string
      taskId: string
      number: number
      startedAt: Date
      endedAt: Date | null
      lost: boolean
      runtimeId: string | null
      leaseUntil: Date | null
    }
  }
}

export type Session = Selectable<Tables['sessions']>
export type Task = Tables['tasks']
export type Run = Tables['runs']
