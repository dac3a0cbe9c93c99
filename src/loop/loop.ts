import type { Recipe } from '../context/recipe.js'
import type { ContextSection } from '../context/tables.js'
import type { EventData } from '../events/tables.js'
import type { Log } from '../lib/log.js'
import type { ModelFacts } from '../models/facts.js'
import type { ImageLimits } from '../models/images.js'
import type { CallUsage, ModelRequest, Prompt, ProviderError, ResponseStop, Usage } from '../models/provider.js'
import type { ResponseBuilder } from '../models/response-builder.js'
import type { Compaction } from '../sessions/messages/compactions.js'
import type { Message, MessageBodies, ToolUse, ToolUseWait } from '../sessions/messages/tables.js'
import type { CallOutcome } from '../sessions/messages/tool-calls.js'
import type { Assignment } from '../sessions/runs/open-run.js'
import type { TaskEnd } from '../sessions/tasks/task-end.js'
import type { TaskTools, Verdict } from '../tools/task-tools.js'
import type { ServerTool } from '../tools/tool.js'

/** All that the agent loop touches. A worker gives it the real things, and a test may give it any. */
export interface Loop {
  /** The loop keeps its history, compaction, agent and count of iterations up to date. */
  assignment: Assignment
  /** The task's model, then its fallbacks. */
  models: LoopModel[]
  tools: LoopTools
  /** The session's messages from this sequence on, whoever has written them. */
  inbox(from: number): Promise<Message[]>
  sink: Sink
  /** Aborts when the model call and the tools should stop. */
  signal: AbortSignal
  toolOutputChars: number
  log: Pick<Log, 'warn'>
}

export interface LoopModel {
  id: string
  /** What is known of it now. It throws if this node cannot call it. */
  traits(): Promise<ModelTraits>
  /** Adds the model's name and the bytes of the images. It waits for room in the budgets, and throws if one is spent. */
  prepare(prompt: Prompt, inputTokens: number): Promise<ModelRequest>
  respond(request: ModelRequest, response: ResponseBuilder): Promise<ResponseStop>
  /** How long to wait before a call that failed so is made again. Undefined gives up on this model. */
  retryWaitMs(failure: ProviderError, retries: number): number | undefined
  /** Why the model is to be passed over for now, if so. */
  whyPassedOver(): ProviderError | undefined
}

export interface ModelTraits {
  facts: ModelFacts & { contextTokens: number }
  /** Undefined if it takes no images. */
  imageLimits: ImageLimits | undefined
  /** Whether it can make the agent's web search. */
  searchesWeb: boolean
  /** It is on a server that may crash on tools, or have no template for them. */
  isLocal: boolean
}

/** The loop, while one of its models is being called. */
export interface Calling extends Loop {
  model: LoopModel
}

export interface LoopTools {
  list(): Promise<TaskTools>
  /** Comes before any call. Gives the agent's settings as they now bind the task, or throws if it may no longer act. */
  authorize(): Promise<Assignment['agent']>
  /** A tool that fails gives an outcome too. One that will call back gives none. */
  run(call: ToolUse, tool: ServerTool): Promise<CallOutcome | undefined>
}

/** What one model call was given and used, whether or not it gave a message. */
export interface CallRecord {
  messageId: string
  model: string
  sections: ContextSection[]
  budget: number
  compacted: boolean
  recipe: Recipe
  facts: ModelFacts
  /** As the provider counted, and with an estimate for what it had not counted yet. */
  counted: Usage | undefined
  billed: CallUsage | undefined
  /** How the adapter departed from its usual request. */
  quirks: string[]
}

export interface NewCall {
  id: string
  body: MessageBodies['TOOL_USE']
  awaiting: ToolUseWait | null
  /** Its result, if it is not to run. */
  refusal?: string
}

/** A response, and all that is stored in one step with it. */
export interface Answer {
  record: CallRecord
  body: MessageBodies['ASSISTANT']
  calls: NewCall[]
  end: TaskEnd | undefined
  /** The sequence of the last message that the model had been given. */
  heardThrough: number
}

export interface Runnable {
  call: ToolUse
  tool: ServerTool
}

export interface CallStep {
  call: ToolUse
  verdict: Exclude<Verdict, { do: 'run' }>
}

/** Where the loop's output goes, in order. Each method but `delta` resolves once its change is stored. */
export interface Sink {
  delta(kind: 'text' | 'thinking', messageId: string, text: string): void
  discardDraft(): Promise<void>
  /** The deltas that follow are this fallback's, or with null those of the task's own model. */
  useFallback(model: string | null): Promise<void>
  /** For a call that gave no message. It never throws. */
  recordCall(record: CallRecord): Promise<void>
  compact(compaction: Compaction, sizes: EventData['ContextCompacted']): Promise<void>
  /** These messages are too long ever to give to the model. */
  leaveOut(messageIds: string[]): Promise<void>
  /** Gives whether the task has ended. It does not if a steering message has come that the model has yet to read. */
  answer(answer: Answer): Promise<boolean>
  /** Gives those that have started. A callback may have ended one that a lost worker began, and a steering message stops side effects. */
  startCalls(calls: Runnable[]): Promise<Runnable[]>
  /** With no outcome, the call waits for its callback. If that has already come, it stands. */
  finishCall(started: Runnable, outcome: CallOutcome | undefined): Promise<void>
  /**
   * Takes the steps that `plan` gives for the open calls as they are at that moment, since answers may arrive at any
   * time. If the first call that is left has to wait, so does the task: the run is over, and it gives true.
   */
  settleCalls(plan: (calls: ToolUse[]) => CallStep[]): Promise<boolean>
}
