/** Internal type. DO NOT USE DIRECTLY. */
type Exact<T extends { [key: string]: unknown }> = { [K in keyof T]: T[K] };
/** Internal type. DO NOT USE DIRECTLY. */
export type Incremental<T> = T | { [P in keyof T]?: P extends ' $fragmentName' | '__typename' ? T[P] : never };
import type { TypedDocumentNode as DocumentNode } from '@graphql-typed-document-node/core';
/** Who decides a call that waits for approval. Admins always may. */
export type Approver =
  /** Whoever sent the task. An end user needs `canApprove`. */
  | 'REQUESTER'
  /** Any member who sees the agent, other than the requester. Never an end user. */
  | 'STAFF';

/** The kinds of runtime. */
export type RuntimeMode =
  /** This server's workers, calling a model provider. */
  | 'CLOUD'
  /** A daemon on another machine, driving a coding agent. */
  | 'LOCAL';

/** The rule for the tools that match. */
export type ToolPolicyInput = {
  /** Who decides those that ask. */
  approver?: Approver | null | undefined;
  /** What happens to its calls. */
  policy: WritePolicy;
  /** A tool name, where `*` is a wildcard. */
  tools: string;
};

/** Changes to an agent. One that shapes a run publishes a version, which tasks that have started take up only where it is stricter. */
export type UpdateAgentInput = {
  /** An http or https address of its picture. */
  avatarUrl?: string | null | undefined;
  /** What it is for. Other agents read this. */
  description?: string | null | undefined;
  /** Up to 5 models, tried in order when the one before is unreachable, overloaded or out of quota. A daemon does not use them. */
  fallbackModels?: Array<string> | null | undefined;
  /** CONFLICT unless this is still the agent's `updatedAt`. */
  ifUpdatedAt?: string | null | undefined;
  /** A call left unanswered this long gets an error result, and the task goes on. 180 days at most. */
  inputTimeoutSeconds?: number | null | undefined;
  /** The start of its system prompt. */
  instructions?: string | null | undefined;
  /** The agent finds only documents whose key starts with one of these. Null means all, and an empty list none. */
  knowledgePrefixes?: Array<string> | null | undefined;
  /** How many background tasks run at once. Chat turns on a CLOUD runtime do not count. */
  maxConcurrentTasks?: number | null | undefined;
  /** A task that has cost this much makes no further model call, and fails with BUDGET_EXCEEDED. */
  maxCostUsd?: number | null | undefined;
  /** Model calls in one task. The last forbids tool use, so that the task ends with an answer. */
  maxIterations?: number | null | undefined;
  /** `provider/model`. Null means the server's default, or the daemon's. */
  model?: string | null | undefined;
  /** Unique among its workspace's agents, without regard to case. */
  name?: string | null | undefined;
  /** Why, in up to 2,000 characters. It is kept with the version, if one is published. */
  note?: string | null | undefined;
  /** While true, its tasks stay queued. */
  paused?: boolean | null | undefined;
  /** Settings for its runtime, checked when saved. CLOUD: maxTokens, temperature, thinking, effort, contextTokens, historyMessages, knowledgeHits, chatOnlyFallback, webSearch. LOCAL: permissionMode, allowedTools. */
  runtimeConfig?: unknown;
  /** Where its tasks run. Null means the workspace's CLOUD runtime. */
  runtimeId?: string | null | undefined;
  /** The skills that it has, 200 at most. */
  skillIds?: Array<string> | null | undefined;
  /** For each task, not counting time queued or waiting. A week at most. */
  timeoutSeconds?: number | null | undefined;
  /** Exceptions to the write policy, 200 at most. The first that matches a tool holds, for a read-only one too. */
  toolPolicies?: Array<ToolPolicyInput> | null | undefined;
  /** Tool names, where `*` is a wildcard: `load_skill`, `list_*`. */
  tools?: Array<string> | null | undefined;
  /** Who sees it. */
  visibility?: Visibility | null | undefined;
  /** What happens to its tools that are not read-only. */
  writePolicy?: WritePolicy | null | undefined;
};

/** Who sees an agent or a session. */
export type Visibility =
  /** Its owner, and the workspace's admins and owners. */
  | 'PRIVATE'
  /** Every member. */
  | 'WORKSPACE';

/** What happens to tools that are not read-only. */
export type WritePolicy =
  /** They run. */
  | 'ALLOW'
  /** The task waits for `decideToolUse`. */
  | 'ASK'
  /** Not offered to the model, and refused if called all the same. */
  | 'DENY';

export type AgentVersionsQueryVariables = Exact<{
  id: string;
  first?: number | null | undefined;
  after?: string | null | undefined;
  before?: string | null | undefined;
}>;


export type AgentVersionsQuery = { agent: { versions: { nodes: Array<{ id: string, number: number, published: boolean, draft: boolean, note: string | null, createdAt: string, instructions: string, model: string | null, fallbackModels: Array<string>, knowledgePrefixes: Array<string> | null, runtimeConfig: unknown, tools: Array<string>, writePolicy: WritePolicy, maxIterations: number, maxCostUsd: number | null, timeoutSeconds: number, inputTimeoutSeconds: number, author: { name: string } | null, skills: Array<{ name: string }>, toolPolicies: Array<{ tools: string, policy: WritePolicy, approver: Approver }>, stats: { tasks: number, failed: number, up: number, down: number, meanCostUsd: number | null, medianSeconds: number | null, p95Seconds: number | null } | null, latestEval: { finished: boolean, passed: number, failed: number, errored: number } | null }>, pageInfo: { hasNextPage: boolean, startCursor: string | null, endCursor: string | null } } | null } | null };

export type VersionFragment = { id: string, number: number, published: boolean, draft: boolean, note: string | null, createdAt: string, instructions: string, model: string | null, fallbackModels: Array<string>, knowledgePrefixes: Array<string> | null, runtimeConfig: unknown, tools: Array<string>, writePolicy: WritePolicy, maxIterations: number, maxCostUsd: number | null, timeoutSeconds: number, inputTimeoutSeconds: number, author: { name: string } | null, skills: Array<{ name: string }>, toolPolicies: Array<{ tools: string, policy: WritePolicy, approver: Approver }> };

export type VersionPairQueryVariables = Exact<{
  id: string;
  from: string;
}>;


export type VersionPairQuery = { version:
    | { __typename: 'Agent' }
    | { __typename: 'AgentVersion', id: string, number: number, published: boolean, draft: boolean, note: string | null, createdAt: string, instructions: string, model: string | null, fallbackModels: Array<string>, knowledgePrefixes: Array<string> | null, runtimeConfig: unknown, tools: Array<string>, writePolicy: WritePolicy, maxIterations: number, maxCostUsd: number | null, timeoutSeconds: number, inputTimeoutSeconds: number, agent: { id: string, runtimeMode: RuntimeMode | null }, skills: Array<{ name: string, description: string, content: string, files: Array<{ path: string, content: string }> }>, stats: { tasks: number, failed: number, up: number, down: number, meanCostUsd: number | null, medianSeconds: number | null, p95Seconds: number | null } | null, latestEval: { finished: boolean, passed: number, failed: number, errored: number } | null, author: { name: string } | null, toolPolicies: Array<{ tools: string, policy: WritePolicy, approver: Approver }> }
    | { __typename: 'AssistantMessage' }
    | { __typename: 'AuditEntry' }
    | { __typename: 'ContextBuild' }
    | { __typename: 'Eval' }
    | { __typename: 'EvalCase' }
    | { __typename: 'Feedback' }
    | { __typename: 'File' }
    | { __typename: 'Frame' }
    | { __typename: 'HttpTool' }
    | { __typename: 'IdentityProvider' }
    | { __typename: 'KnowledgeDoc' }
    | { __typename: 'Member' }
    | { __typename: 'Memory' }
    | { __typename: 'Run' }
    | { __typename: 'Runtime' }
    | { __typename: 'Session' }
    | { __typename: 'Skill' }
    | { __typename: 'Task' }
    | { __typename: 'Token' }
    | { __typename: 'ToolResult' }
    | { __typename: 'ToolUse' }
    | { __typename: 'TranscriptSegment' }
    | { __typename: 'Trigger' }
    | { __typename: 'User' }
    | { __typename: 'UserMessage' }
    | { __typename: 'Webhook' }
    | { __typename: 'WebhookDelivery' }
    | { __typename: 'Workspace' }
   | null, earlier:
    | { __typename: 'Agent' }
    | { __typename: 'AgentVersion', id: string, number: number, published: boolean, draft: boolean, note: string | null, createdAt: string, instructions: string, model: string | null, fallbackModels: Array<string>, knowledgePrefixes: Array<string> | null, runtimeConfig: unknown, tools: Array<string>, writePolicy: WritePolicy, maxIterations: number, maxCostUsd: number | null, timeoutSeconds: number, inputTimeoutSeconds: number, agent: { id: string, runtimeMode: RuntimeMode | null }, skills: Array<{ name: string, description: string, content: string, files: Array<{ path: string, content: string }> }>, stats: { tasks: number, failed: number, up: number, down: number, meanCostUsd: number | null, medianSeconds: number | null, p95Seconds: number | null } | null, latestEval: { finished: boolean, passed: number, failed: number, errored: number } | null, author: { name: string } | null, toolPolicies: Array<{ tools: string, policy: WritePolicy, approver: Approver }> }
    | { __typename: 'AssistantMessage' }
    | { __typename: 'AuditEntry' }
    | { __typename: 'ContextBuild' }
    | { __typename: 'Eval' }
    | { __typename: 'EvalCase' }
    | { __typename: 'Feedback' }
    | { __typename: 'File' }
    | { __typename: 'Frame' }
    | { __typename: 'HttpTool' }
    | { __typename: 'IdentityProvider' }
    | { __typename: 'KnowledgeDoc' }
    | { __typename: 'Member' }
    | { __typename: 'Memory' }
    | { __typename: 'Run' }
    | { __typename: 'Runtime' }
    | { __typename: 'Session' }
    | { __typename: 'Skill' }
    | { __typename: 'Task' }
    | { __typename: 'Token' }
    | { __typename: 'ToolResult' }
    | { __typename: 'ToolUse' }
    | { __typename: 'TranscriptSegment' }
    | { __typename: 'Trigger' }
    | { __typename: 'User' }
    | { __typename: 'UserMessage' }
    | { __typename: 'Webhook' }
    | { __typename: 'WebhookDelivery' }
    | { __typename: 'Workspace' }
   | null };

export type RecordFragment = { stats: { tasks: number, failed: number, up: number, down: number, meanCostUsd: number | null, medianSeconds: number | null, p95Seconds: number | null } | null, latestEval: { finished: boolean, passed: number, failed: number, errored: number } | null };

export type DraftVersionMutationVariables = Exact<{
  id: string;
  input: UpdateAgentInput;
}>;


export type DraftVersionMutation = { draftAgentVersion: { version: { id: string, number: number } } };

export type PublishVersionMutationVariables = Exact<{
  versionId: string;
}>;


export type PublishVersionMutation = { publishAgentVersion: { agent: { id: string } } };

export type WholeVersionFragment = { id: string, number: number, published: boolean, draft: boolean, note: string | null, createdAt: string, instructions: string, model: string | null, fallbackModels: Array<string>, knowledgePrefixes: Array<string> | null, runtimeConfig: unknown, tools: Array<string>, writePolicy: WritePolicy, maxIterations: number, maxCostUsd: number | null, timeoutSeconds: number, inputTimeoutSeconds: number, agent: { id: string, runtimeMode: RuntimeMode | null }, skills: Array<{ name: string, description: string, content: string, files: Array<{ path: string, content: string }> }>, stats: { tasks: number, failed: number, up: number, down: number, meanCostUsd: number | null, medianSeconds: number | null, p95Seconds: number | null } | null, latestEval: { finished: boolean, passed: number, failed: number, errored: number } | null, author: { name: string } | null, toolPolicies: Array<{ tools: string, policy: WritePolicy, approver: Approver }> };

export const RecordFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"Record"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"AgentVersion"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"stats"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"tasks"}},{"kind":"Field","name":{"kind":"Name","value":"failed"}},{"kind":"Field","name":{"kind":"Name","value":"up"}},{"kind":"Field","name":{"kind":"Name","value":"down"}},{"kind":"Field","name":{"kind":"Name","value":"meanCostUsd"}},{"kind":"Field","name":{"kind":"Name","value":"medianSeconds"}},{"kind":"Field","name":{"kind":"Name","value":"p95Seconds"}}]}},{"kind":"Field","name":{"kind":"Name","value":"latestEval"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"finished"}},{"kind":"Field","name":{"kind":"Name","value":"passed"}},{"kind":"Field","name":{"kind":"Name","value":"failed"}},{"kind":"Field","name":{"kind":"Name","value":"errored"}}]}}]}}]} as unknown as DocumentNode<RecordFragment, unknown>;
export const VersionFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"Version"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"AgentVersion"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"number"}},{"kind":"Field","name":{"kind":"Name","value":"published"}},{"kind":"Field","name":{"kind":"Name","value":"draft"}},{"kind":"Field","name":{"kind":"Name","value":"note"}},{"kind":"Field","name":{"kind":"Name","value":"createdAt"}},{"kind":"Field","name":{"kind":"Name","value":"author"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"name"}}]}},{"kind":"Field","name":{"kind":"Name","value":"instructions"}},{"kind":"Field","name":{"kind":"Name","value":"model"}},{"kind":"Field","name":{"kind":"Name","value":"fallbackModels"}},{"kind":"Field","name":{"kind":"Name","value":"knowledgePrefixes"}},{"kind":"Field","name":{"kind":"Name","value":"runtimeConfig"}},{"kind":"Field","name":{"kind":"Name","value":"tools"}},{"kind":"Field","name":{"kind":"Name","value":"skills"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"name"}}]}},{"kind":"Field","name":{"kind":"Name","value":"writePolicy"}},{"kind":"Field","name":{"kind":"Name","value":"toolPolicies"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"tools"}},{"kind":"Field","name":{"kind":"Name","value":"policy"}},{"kind":"Field","name":{"kind":"Name","value":"approver"}}]}},{"kind":"Field","name":{"kind":"Name","value":"maxIterations"}},{"kind":"Field","name":{"kind":"Name","value":"maxCostUsd"}},{"kind":"Field","name":{"kind":"Name","value":"timeoutSeconds"}},{"kind":"Field","name":{"kind":"Name","value":"inputTimeoutSeconds"}}]}}]} as unknown as DocumentNode<VersionFragment, unknown>;
export const WholeVersionFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"WholeVersion"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"AgentVersion"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"Record"}},{"kind":"Field","name":{"kind":"Name","value":"agent"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"runtimeMode"}}]}},{"kind":"FragmentSpread","name":{"kind":"Name","value":"Version"}},{"kind":"Field","name":{"kind":"Name","value":"skills"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"description"}},{"kind":"Field","name":{"kind":"Name","value":"content"}},{"kind":"Field","name":{"kind":"Name","value":"files"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"path"}},{"kind":"Field","name":{"kind":"Name","value":"content"}}]}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"Record"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"AgentVersion"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"stats"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"tasks"}},{"kind":"Field","name":{"kind":"Name","value":"failed"}},{"kind":"Field","name":{"kind":"Name","value":"up"}},{"kind":"Field","name":{"kind":"Name","value":"down"}},{"kind":"Field","name":{"kind":"Name","value":"meanCostUsd"}},{"kind":"Field","name":{"kind":"Name","value":"medianSeconds"}},{"kind":"Field","name":{"kind":"Name","value":"p95Seconds"}}]}},{"kind":"Field","name":{"kind":"Name","value":"latestEval"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"finished"}},{"kind":"Field","name":{"kind":"Name","value":"passed"}},{"kind":"Field","name":{"kind":"Name","value":"failed"}},{"kind":"Field","name":{"kind":"Name","value":"errored"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"Version"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"AgentVersion"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"number"}},{"kind":"Field","name":{"kind":"Name","value":"published"}},{"kind":"Field","name":{"kind":"Name","value":"draft"}},{"kind":"Field","name":{"kind":"Name","value":"note"}},{"kind":"Field","name":{"kind":"Name","value":"createdAt"}},{"kind":"Field","name":{"kind":"Name","value":"author"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"name"}}]}},{"kind":"Field","name":{"kind":"Name","value":"instructions"}},{"kind":"Field","name":{"kind":"Name","value":"model"}},{"kind":"Field","name":{"kind":"Name","value":"fallbackModels"}},{"kind":"Field","name":{"kind":"Name","value":"knowledgePrefixes"}},{"kind":"Field","name":{"kind":"Name","value":"runtimeConfig"}},{"kind":"Field","name":{"kind":"Name","value":"tools"}},{"kind":"Field","name":{"kind":"Name","value":"skills"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"name"}}]}},{"kind":"Field","name":{"kind":"Name","value":"writePolicy"}},{"kind":"Field","name":{"kind":"Name","value":"toolPolicies"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"tools"}},{"kind":"Field","name":{"kind":"Name","value":"policy"}},{"kind":"Field","name":{"kind":"Name","value":"approver"}}]}},{"kind":"Field","name":{"kind":"Name","value":"maxIterations"}},{"kind":"Field","name":{"kind":"Name","value":"maxCostUsd"}},{"kind":"Field","name":{"kind":"Name","value":"timeoutSeconds"}},{"kind":"Field","name":{"kind":"Name","value":"inputTimeoutSeconds"}}]}}]} as unknown as DocumentNode<WholeVersionFragment, unknown>;
export const AgentVersionsDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"AgentVersions"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"id"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"first"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"Int"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"after"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"before"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"agent"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"versions"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"Variable","name":{"kind":"Name","value":"first"}}},{"kind":"Argument","name":{"kind":"Name","value":"after"},"value":{"kind":"Variable","name":{"kind":"Name","value":"after"}}},{"kind":"Argument","name":{"kind":"Name","value":"before"},"value":{"kind":"Variable","name":{"kind":"Name","value":"before"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"Version"}},{"kind":"FragmentSpread","name":{"kind":"Name","value":"Record"}}]}},{"kind":"Field","name":{"kind":"Name","value":"pageInfo"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"hasNextPage"}},{"kind":"Field","name":{"kind":"Name","value":"startCursor"}},{"kind":"Field","name":{"kind":"Name","value":"endCursor"}}]}}]}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"Version"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"AgentVersion"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"number"}},{"kind":"Field","name":{"kind":"Name","value":"published"}},{"kind":"Field","name":{"kind":"Name","value":"draft"}},{"kind":"Field","name":{"kind":"Name","value":"note"}},{"kind":"Field","name":{"kind":"Name","value":"createdAt"}},{"kind":"Field","name":{"kind":"Name","value":"author"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"name"}}]}},{"kind":"Field","name":{"kind":"Name","value":"instructions"}},{"kind":"Field","name":{"kind":"Name","value":"model"}},{"kind":"Field","name":{"kind":"Name","value":"fallbackModels"}},{"kind":"Field","name":{"kind":"Name","value":"knowledgePrefixes"}},{"kind":"Field","name":{"kind":"Name","value":"runtimeConfig"}},{"kind":"Field","name":{"kind":"Name","value":"tools"}},{"kind":"Field","name":{"kind":"Name","value":"skills"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"name"}}]}},{"kind":"Field","name":{"kind":"Name","value":"writePolicy"}},{"kind":"Field","name":{"kind":"Name","value":"toolPolicies"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"tools"}},{"kind":"Field","name":{"kind":"Name","value":"policy"}},{"kind":"Field","name":{"kind":"Name","value":"approver"}}]}},{"kind":"Field","name":{"kind":"Name","value":"maxIterations"}},{"kind":"Field","name":{"kind":"Name","value":"maxCostUsd"}},{"kind":"Field","name":{"kind":"Name","value":"timeoutSeconds"}},{"kind":"Field","name":{"kind":"Name","value":"inputTimeoutSeconds"}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"Record"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"AgentVersion"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"stats"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"tasks"}},{"kind":"Field","name":{"kind":"Name","value":"failed"}},{"kind":"Field","name":{"kind":"Name","value":"up"}},{"kind":"Field","name":{"kind":"Name","value":"down"}},{"kind":"Field","name":{"kind":"Name","value":"meanCostUsd"}},{"kind":"Field","name":{"kind":"Name","value":"medianSeconds"}},{"kind":"Field","name":{"kind":"Name","value":"p95Seconds"}}]}},{"kind":"Field","name":{"kind":"Name","value":"latestEval"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"finished"}},{"kind":"Field","name":{"kind":"Name","value":"passed"}},{"kind":"Field","name":{"kind":"Name","value":"failed"}},{"kind":"Field","name":{"kind":"Name","value":"errored"}}]}}]}}]} as unknown as DocumentNode<AgentVersionsQuery, AgentVersionsQueryVariables>;
export const VersionPairDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"VersionPair"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"id"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"from"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","alias":{"kind":"Name","value":"version"},"name":{"kind":"Name","value":"node"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"__typename"}},{"kind":"FragmentSpread","name":{"kind":"Name","value":"WholeVersion"}}]}},{"kind":"Field","alias":{"kind":"Name","value":"earlier"},"name":{"kind":"Name","value":"node"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"from"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"__typename"}},{"kind":"FragmentSpread","name":{"kind":"Name","value":"WholeVersion"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"Record"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"AgentVersion"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"stats"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"tasks"}},{"kind":"Field","name":{"kind":"Name","value":"failed"}},{"kind":"Field","name":{"kind":"Name","value":"up"}},{"kind":"Field","name":{"kind":"Name","value":"down"}},{"kind":"Field","name":{"kind":"Name","value":"meanCostUsd"}},{"kind":"Field","name":{"kind":"Name","value":"medianSeconds"}},{"kind":"Field","name":{"kind":"Name","value":"p95Seconds"}}]}},{"kind":"Field","name":{"kind":"Name","value":"latestEval"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"finished"}},{"kind":"Field","name":{"kind":"Name","value":"passed"}},{"kind":"Field","name":{"kind":"Name","value":"failed"}},{"kind":"Field","name":{"kind":"Name","value":"errored"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"Version"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"AgentVersion"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"number"}},{"kind":"Field","name":{"kind":"Name","value":"published"}},{"kind":"Field","name":{"kind":"Name","value":"draft"}},{"kind":"Field","name":{"kind":"Name","value":"note"}},{"kind":"Field","name":{"kind":"Name","value":"createdAt"}},{"kind":"Field","name":{"kind":"Name","value":"author"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"name"}}]}},{"kind":"Field","name":{"kind":"Name","value":"instructions"}},{"kind":"Field","name":{"kind":"Name","value":"model"}},{"kind":"Field","name":{"kind":"Name","value":"fallbackModels"}},{"kind":"Field","name":{"kind":"Name","value":"knowledgePrefixes"}},{"kind":"Field","name":{"kind":"Name","value":"runtimeConfig"}},{"kind":"Field","name":{"kind":"Name","value":"tools"}},{"kind":"Field","name":{"kind":"Name","value":"skills"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"name"}}]}},{"kind":"Field","name":{"kind":"Name","value":"writePolicy"}},{"kind":"Field","name":{"kind":"Name","value":"toolPolicies"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"tools"}},{"kind":"Field","name":{"kind":"Name","value":"policy"}},{"kind":"Field","name":{"kind":"Name","value":"approver"}}]}},{"kind":"Field","name":{"kind":"Name","value":"maxIterations"}},{"kind":"Field","name":{"kind":"Name","value":"maxCostUsd"}},{"kind":"Field","name":{"kind":"Name","value":"timeoutSeconds"}},{"kind":"Field","name":{"kind":"Name","value":"inputTimeoutSeconds"}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"WholeVersion"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"AgentVersion"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"Record"}},{"kind":"Field","name":{"kind":"Name","value":"agent"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"runtimeMode"}}]}},{"kind":"FragmentSpread","name":{"kind":"Name","value":"Version"}},{"kind":"Field","name":{"kind":"Name","value":"skills"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"description"}},{"kind":"Field","name":{"kind":"Name","value":"content"}},{"kind":"Field","name":{"kind":"Name","value":"files"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"path"}},{"kind":"Field","name":{"kind":"Name","value":"content"}}]}}]}}]}}]} as unknown as DocumentNode<VersionPairQuery, VersionPairQueryVariables>;
export const DraftVersionDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"DraftVersion"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"id"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"input"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"UpdateAgentInput"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"draftAgentVersion"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"agentId"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}},{"kind":"Argument","name":{"kind":"Name","value":"input"},"value":{"kind":"Variable","name":{"kind":"Name","value":"input"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"version"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"number"}}]}}]}}]}}]} as unknown as DocumentNode<DraftVersionMutation, DraftVersionMutationVariables>;
export const PublishVersionDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"PublishVersion"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"versionId"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"publishAgentVersion"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"versionId"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"agent"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}}]}}]}}]}}]} as unknown as DocumentNode<PublishVersionMutation, PublishVersionMutationVariables>;