/** Internal type. DO NOT USE DIRECTLY. */
type Exact<T extends { [key: string]: unknown }> = { [K in keyof T]: T[K] };
/** Internal type. DO NOT USE DIRECTLY. */
export type Incremental<T> = T | { [P in keyof T]?: P extends ' $fragmentName' | '__typename' ? T[P] : never };
import type { TypedDocumentNode as DocumentNode } from '@graphql-typed-document-node/core';
/** The `extensions.code` of an error, and the `code` of a failed task. */
export type ErrorCode =
  /** The request is wrong. `extensions.field` names the input, where there is one. */
  | 'BAD_USER_INPUT'
  /** The task's `maxCostUsd`, the workspace's monthly budget or the end user's daily budget is spent. */
  | 'BUDGET_EXCEEDED'
  /** The request clashes with what is stored. */
  | 'CONFLICT'
  /** The caller can see the thing and may not do this to it. */
  | 'FORBIDDEN'
  /** A fault in Runwire. The server's log has the details. */
  | 'INTERNAL'
  /** The answer did not fit `outputSchema`, even after the model was told why. */
  | 'INVALID_OUTPUT'
  /** The input is past a limit. The message names the setting and its value. */
  | 'LIMIT_EXCEEDED'
  /** It does not exist, or the caller may not know that it does. */
  | 'NOT_FOUND'
  /** The model provider failed, and retries did not help. */
  | 'PROVIDER_ERROR'
  /** Too many requests. `extensions.retryAfterSeconds` says how long to wait. */
  | 'RATE_LIMITED'
  /** A live feed may have missed changes: query again, then subscribe again. */
  | 'RESYNC_REQUIRED'
  /** The daemon's agent program failed. */
  | 'RUNTIME_ERROR'
  /** Every attempt lost its worker or daemon. */
  | 'RUNTIME_LOST'
  /** The session has an unfinished task, and `whenBusy` is REJECT. */
  | 'SESSION_BUSY'
  /** The task ran for longer than its agent's `timeoutSeconds`. */
  | 'TIMED_OUT'
  /** The token is missing, unknown, expired or revoked. */
  | 'UNAUTHENTICATED'
  /** The database cannot be reached, or the server is too busy. Try again. */
  | 'UNAVAILABLE';

/** How a run ended. */
export type FinishRunInput = {
  /** Fails the task, with this message. */
  error?: string | null | undefined;
  /** With `error`: RUNTIME_ERROR, the default, or BUDGET_EXCEEDED. */
  errorCode?: ErrorCode | null | undefined;
  /** The final answer. Default: the text of the last response. */
  result?: string | null | undefined;
  /** The claim's. */
  runId: string;
  /** Without `error`: why it completed. Default: END_TURN. */
  stopReason?: StopReason | null | undefined;
  /** This run's total, without earlier runs', which replaces the sum of its messages. */
  usage?: UsageInput | null | undefined;
};

/** The end of one model response. Report it before its calls. */
export type MessageEndInput = {
  /** The model that answered. `claude-…` is stored as `anthropic/claude-…`. */
  model: string;
  /** Default: END_TURN. */
  stopReason?: StopReason | null | undefined;
  /** Of this response. */
  usage?: UsageInput | null | undefined;
};

/** What a run has given since its last report. */
export type ReportRunInput = {
  /** Comes back as the session's next `priorSessionId`. */
  agentSessionId?: string | null | undefined;
  /** Counts from 1 within the run, heartbeats included. A gap is a CONFLICT. */
  batch: number;
  /** In order. Empty for a heartbeat. */
  output: Array<RunOutputInput>;
  /** The claim's. */
  runId: string;
  /** Comes back as the session's next `priorWorkDir`. */
  workDir?: string | null | undefined;
};

/** The outcome of an open call. */
export type ReportedToolResultInput = {
  /** The call's. */
  callId: string;
  /** Why it failed. It takes the place of `output`. */
  error?: string | null | undefined;
  /** What the tool gave. */
  output?: string | null | undefined;
};

/** A call that the agent program makes. */
export type ReportedToolUseInput = {
  /** Unique among the run's open calls. */
  callId: string;
  /** Its arguments. */
  input: unknown;
  /** The tool's name. */
  toolName: string;
};

/** One step of a run. Give exactly one field. A call or a result first closes the open draft. */
export type RunOutputInput = {
  /** Turns the draft into an AssistantMessage. */
  messageEnd?: MessageEndInput | null | undefined;
  /** More text of the draft. */
  textDelta?: string | null | undefined;
  /** More thinking of the draft. */
  thinkingDelta?: string | null | undefined;
  /** Ends a call. */
  toolResult?: ReportedToolResultInput | null | undefined;
  /** Opens a call. */
  toolUse?: ReportedToolUseInput | null | undefined;
};

/** Why a response or a task ended. */
export type StopReason =
  /** The task was cancelled. */
  | 'CANCELLED'
  /** The model had finished. */
  | 'END_TURN'
  /** The task failed. */
  | 'ERROR'
  /** The task reached its agent's `maxIterations`. */
  | 'MAX_ITERATIONS'
  /** The response was cut off at `maxTokens`, or by the size of the context. */
  | 'MAX_TOKENS'
  /** The model refused. */
  | 'REFUSAL'
  /** The model asked for tools. */
  | 'TOOL_USE';

/** Where a task is in its life. */
export type TaskStatus =
  /** It was stopped. */
  | 'CANCELLED'
  /** It ended with an answer. */
  | 'COMPLETED'
  /** Handed to its runtime, not yet started. */
  | 'DISPATCHED'
  /** It ended with an error. */
  | 'FAILED'
  /** It waits for its session or its agent to have room. */
  | 'QUEUED'
  /** A worker is at it. */
  | 'RUNNING'
  /** It waits for an approval, a client, a callback or a delegated task. It holds its session, but no worker and no slot. */
  | 'WAITING';

/** What model calls used. */
export type UsageInput = {
  /** Read from the provider's cache. */
  cacheReadTokens?: number | null | undefined;
  /** Written to the provider's cache. */
  cacheWriteTokens?: number | null | undefined;
  /** Default: by the model's price, if that is known. */
  costUsd?: number | null | undefined;
  /** Not counting the two cache figures. */
  inputTokens?: number | null | undefined;
  /** Thinking included. */
  outputTokens?: number | null | undefined;
};

export type ClaimTaskMutationVariables = Exact<{
  waitSeconds?: number | null | undefined;
}>;


export type ClaimTaskMutation = { claimTask: { claim: { runId: string, taskId: string, sessionId: string, prompt: string, issueKey: string | null, agentName: string, instructions: string, model: string | null, runtimeConfig: unknown, maxIterations: number, maxCostUsd: number | null, priorSessionId: string | null, leaseSeconds: number, skills: Array<{ name: string, files: Array<{ path: string, content: string }> }> } | null } };

export type ReportRunMutationVariables = Exact<{
  input: ReportRunInput;
}>;


export type ReportRunMutation = { reportRun: { stop: boolean } };

export type FinishRunMutationVariables = Exact<{
  input: FinishRunInput;
}>;


export type FinishRunMutation = { finishRun: { status: TaskStatus } };


export const ClaimTaskDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"ClaimTask"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"waitSeconds"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"Int"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"claimTask"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"waitSeconds"},"value":{"kind":"Variable","name":{"kind":"Name","value":"waitSeconds"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"claim"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"runId"}},{"kind":"Field","name":{"kind":"Name","value":"taskId"}},{"kind":"Field","name":{"kind":"Name","value":"sessionId"}},{"kind":"Field","name":{"kind":"Name","value":"prompt"}},{"kind":"Field","name":{"kind":"Name","value":"issueKey"}},{"kind":"Field","name":{"kind":"Name","value":"agentName"}},{"kind":"Field","name":{"kind":"Name","value":"instructions"}},{"kind":"Field","name":{"kind":"Name","value":"model"}},{"kind":"Field","name":{"kind":"Name","value":"runtimeConfig"}},{"kind":"Field","name":{"kind":"Name","value":"maxIterations"}},{"kind":"Field","name":{"kind":"Name","value":"maxCostUsd"}},{"kind":"Field","name":{"kind":"Name","value":"skills"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"files"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"path"}},{"kind":"Field","name":{"kind":"Name","value":"content"}}]}}]}},{"kind":"Field","name":{"kind":"Name","value":"priorSessionId"}},{"kind":"Field","name":{"kind":"Name","value":"leaseSeconds"}}]}}]}}]}}]} as unknown as DocumentNode<ClaimTaskMutation, ClaimTaskMutationVariables>;
export const ReportRunDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"ReportRun"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"input"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ReportRunInput"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"reportRun"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"input"},"value":{"kind":"Variable","name":{"kind":"Name","value":"input"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"stop"}}]}}]}}]} as unknown as DocumentNode<ReportRunMutation, ReportRunMutationVariables>;
export const FinishRunDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"FinishRun"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"input"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"FinishRunInput"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"finishRun"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"input"},"value":{"kind":"Variable","name":{"kind":"Name","value":"input"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"status"}}]}}]}}]} as unknown as DocumentNode<FinishRunMutation, FinishRunMutationVariables>;