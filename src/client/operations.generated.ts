/** Internal type. DO NOT USE DIRECTLY. */
type Exact<T extends { [key: string]: unknown }> = { [K in keyof T]: T[K] };
/** Internal type. DO NOT USE DIRECTLY. */
export type Incremental<T> = T | { [P in keyof T]?: P extends ' $fragmentName' | '__typename' ? T[P] : never };
import type { TypedDocumentNode as DocumentNode } from '@graphql-typed-document-node/core';
/** What a new message does while the session has an unfinished task. */
export type BusyPolicy =
  /** Run after the tasks that are there. */
  | 'ENQUEUE'
  /** Cancel the unfinished tasks, then run. */
  | 'INTERRUPT'
  /** Fail with SESSION_BUSY and store nothing. */
  | 'REJECT';

/** An answer to a call that waits for approval. */
export type DecideToolUseInput = {
  /** Whether it may run. */
  approved: boolean;
  /** Told to the model on a refusal. */
  reason?: string | null | undefined;
  /** The call. */
  toolUseId: string;
};

/** The `extensions.code` of an error, and the `code` of a failed task. */
export type ErrorCode =
  /** The request is wrong. `extensions.field` names the input, where there is one. */
  | 'BAD_USER_INPUT'
  /** The task's `maxCostUsd` or the workspace's monthly budget is spent. */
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
  /** The database cannot be reached. Try again. */
  | 'UNAVAILABLE';

/** A message to an agent. */
export type SendMessageInput = {
  /** Starts a new session with this agent. */
  agentId?: string | null | undefined;
  /** Frames and transcript segments of this session. Default in an edit: those of the replaced message. */
  attachmentIds?: Array<string> | null | undefined;
  /** A repeat by the same user returns the first task; the same key with other input is a CONFLICT. */
  idempotencyKey?: string | null | undefined;
  /** A JSON object of your own, which `tasks` can filter by. The model never sees it. */
  metadata?: unknown;
  /** A JSON Schema for the answer, which then arrives as `Task.output`. */
  outputSchema?: unknown;
  /** What the user is looking at. The model sees it with this message; it is no part of the message's `content`. */
  pageContext?: string | null | undefined;
  /** Edit: first removes this user message and all after it. For the session's owner and admins. It cannot be enqueued. */
  replaceMessageId?: string | null | undefined;
  /** Give either this or `agentId`. */
  sessionId?: string | null | undefined;
  /** What the user says. `@F0001`, `@T0002` and ranges such as `@F0001-F0004` attach what they name; one that names nothing stays text. May be empty if something is attached. */
  text: string;
  /** Answers once the task has ended or waits for input, or after this long: 55 at most. */
  waitSeconds?: number | null | undefined;
  /** What to do if the session has an unfinished task. */
  whenBusy?: BusyPolicy | null | undefined;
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
  /** It waits for an approval, a client or a delegated task. It holds its session, but no worker and no slot. */
  | 'WAITING';

/** What a call waits for. */
export type ToolUseWait =
  /** `decideToolUse`. */
  | 'APPROVAL'
  /** `submitToolResult`. */
  | 'CLIENT_RESULT'
  /** The end of its `childTask`. */
  | 'DELEGATED_TASK';

export type ChatAgentsQueryVariables = Exact<{
  workspaceId?: string | null | undefined;
  after?: string | null | undefined;
}>;


export type ChatAgentsQuery = { agents: { nodes: Array<{ id: string, name: string }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } };

export type SendMessageMutationVariables = Exact<{
  input: SendMessageInput;
}>;


export type SendMessageMutation = { sendMessage: { task: { id: string, session: { id: string } } } };

export type CancelTaskMutationVariables = Exact<{
  id: string;
}>;


export type CancelTaskMutation = { cancelTask: { task: { id: string } } };

export type DecideToolUseMutationVariables = Exact<{
  input: DecideToolUseInput;
}>;


export type DecideToolUseMutation = { decideToolUse: { toolUse: { id: string } } };

export type TaskEventsSubscriptionVariables = Exact<{
  taskId: string;
  after?: number | null | undefined;
}>;


export type TaskEventsSubscription = { taskEvents:
    | { __typename: 'ContextCompacted', sequence: number }
    | { __typename: 'DraftDiscarded', reason: string, sequence: number }
    | { __typename: 'InputRequested', sequence: number, toolUses: Array<{ id: string, toolName: string, input: unknown, awaiting: ToolUseWait | null, childTask: { id: string } | null }> }
    | { __typename: 'MessageAdded', sequence: number }
    | { __typename: 'MessagesRemoved', sequence: number }
    | { __typename: 'RunStarted', sequence: number }
    | { __typename: 'TaskFinished', sequence: number, task: { status: TaskStatus, stopReason: StopReason | null, error: { code: ErrorCode, message: string } | null } }
    | { __typename: 'TaskQueued', sequence: number }
    | { __typename: 'TextDelta', text: string, sequence: number }
    | { __typename: 'ThinkingDelta', text: string, sequence: number }
    | { __typename: 'ToolCallFinished', isError: boolean, preview: string, sequence: number, toolUse: { toolName: string } }
    | { __typename: 'ToolCallStarted', sequence: number, toolUse: { toolName: string, input: unknown } }
    | { __typename: 'ToolUseDecided', sequence: number }
   };


export const ChatAgentsDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"ChatAgents"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"workspaceId"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"after"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"agents"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"workspaceId"},"value":{"kind":"Variable","name":{"kind":"Name","value":"workspaceId"}}},{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"IntValue","value":"200"}},{"kind":"Argument","name":{"kind":"Name","value":"after"},"value":{"kind":"Variable","name":{"kind":"Name","value":"after"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}}]}},{"kind":"Field","name":{"kind":"Name","value":"pageInfo"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"hasNextPage"}},{"kind":"Field","name":{"kind":"Name","value":"endCursor"}}]}}]}}]}}]} as unknown as DocumentNode<ChatAgentsQuery, ChatAgentsQueryVariables>;
export const SendMessageDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"SendMessage"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"input"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"SendMessageInput"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"sendMessage"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"input"},"value":{"kind":"Variable","name":{"kind":"Name","value":"input"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"task"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"session"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}}]}}]}}]}}]}}]} as unknown as DocumentNode<SendMessageMutation, SendMessageMutationVariables>;
export const CancelTaskDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"CancelTask"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"id"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"cancelTask"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"task"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}}]}}]}}]}}]} as unknown as DocumentNode<CancelTaskMutation, CancelTaskMutationVariables>;
export const DecideToolUseDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"DecideToolUse"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"input"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"DecideToolUseInput"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"decideToolUse"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"input"},"value":{"kind":"Variable","name":{"kind":"Name","value":"input"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"toolUse"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}}]}}]}}]}}]} as unknown as DocumentNode<DecideToolUseMutation, DecideToolUseMutationVariables>;
export const TaskEventsDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"subscription","name":{"kind":"Name","value":"TaskEvents"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"taskId"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"after"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"Int"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"taskEvents"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"taskId"},"value":{"kind":"Variable","name":{"kind":"Name","value":"taskId"}}},{"kind":"Argument","name":{"kind":"Name","value":"after"},"value":{"kind":"Variable","name":{"kind":"Name","value":"after"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"__typename"}},{"kind":"Field","name":{"kind":"Name","value":"sequence"}},{"kind":"InlineFragment","typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"TextDelta"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"text"}}]}},{"kind":"InlineFragment","typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"ThinkingDelta"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"text"}}]}},{"kind":"InlineFragment","typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"DraftDiscarded"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"reason"}}]}},{"kind":"InlineFragment","typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"ToolCallStarted"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"toolUse"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"toolName"}},{"kind":"Field","name":{"kind":"Name","value":"input"}}]}}]}},{"kind":"InlineFragment","typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"ToolCallFinished"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"isError"}},{"kind":"Field","name":{"kind":"Name","value":"preview"}},{"kind":"Field","name":{"kind":"Name","value":"toolUse"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"toolName"}}]}}]}},{"kind":"InlineFragment","typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"InputRequested"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"toolUses"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"toolName"}},{"kind":"Field","name":{"kind":"Name","value":"input"}},{"kind":"Field","name":{"kind":"Name","value":"awaiting"}},{"kind":"Field","name":{"kind":"Name","value":"childTask"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}}]}}]}}]}},{"kind":"InlineFragment","typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"TaskFinished"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"task"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"status"}},{"kind":"Field","name":{"kind":"Name","value":"stopReason"}},{"kind":"Field","name":{"kind":"Name","value":"error"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"code"}},{"kind":"Field","name":{"kind":"Name","value":"message"}}]}}]}}]}}]}}]}}]} as unknown as DocumentNode<TaskEventsSubscription, TaskEventsSubscriptionVariables>;