/** Internal type. DO NOT USE DIRECTLY. */
type Exact<T extends { [key: string]: unknown }> = { [K in keyof T]: T[K] };
/** Internal type. DO NOT USE DIRECTLY. */
export type Incremental<T> = T | { [P in keyof T]?: P extends ' $fragmentName' | '__typename' ? T[P] : never };
import type { TypedDocumentNode as DocumentNode } from '@graphql-typed-document-node/core';
/** What an agent is doing. */
export type AgentStatus =
  /** A task waits for input, and none runs. */
  | 'BLOCKED'
  /** It has no task under way. */
  | 'IDLE'
  /** Its daemon is away, and its tasks wait; or it is deleted. */
  | 'OFFLINE'
  /** It starts no tasks. */
  | 'PAUSED'
  /** A task of its is running. */
  | 'WORKING';

/** Who decides a call that waits for approval. Admins always may. */
export type Approver =
  /** Whoever sent the task. An end user needs `canApprove`. */
  | 'REQUESTER'
  /** Any member who sees the agent, other than the requester. Never an end user. */
  | 'STAFF';

/** A new agent. */
export type CreateAgentInput = {
  /** An http or https address of its picture. */
  avatarUrl?: string | null | undefined;
  /** What it is for. Other agents read this. */
  description?: string | null | undefined;
  /** Up to 5 models, tried in order when the one before is unreachable, overloaded or out of quota. A daemon does not use them. */
  fallbackModels?: Array<string> | null | undefined;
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
  name: string;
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
  /** Tool names, where `*` is a wildcard: `load_skill`, `list_*`. Default: search_knowledge, read_knowledge, load_skill, view_frames, search_transcript. */
  tools?: Array<string> | null | undefined;
  /** Who sees it. */
  visibility?: Visibility | null | undefined;
  /** Default: the token's workspace, else the one that the caller joined first. */
  workspaceId?: string | null | undefined;
  /** What happens to its tools that are not read-only. */
  writePolicy?: WritePolicy | null | undefined;
};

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

export type AgentsQueryVariables = Exact<{
  workspaceId: string;
  first?: number | null | undefined;
  after?: string | null | undefined;
  before?: string | null | undefined;
}>;


export type AgentsQuery = { agents: { nodes: Array<{ id: string, name: string, description: string, status: AgentStatus, paused: boolean | null, model: string | null, visibility: Visibility | null, runtime: { id: string, name: string, mode: RuntimeMode } | null, triggers: Array<{ name: string }> | null }>, pageInfo: { hasNextPage: boolean, startCursor: string | null, endCursor: string | null } } };

export type AgentRowFragment = { id: string, name: string, description: string, status: AgentStatus, paused: boolean | null, model: string | null, visibility: Visibility | null, runtime: { id: string, name: string, mode: RuntimeMode } | null, triggers: Array<{ name: string }> | null };

export type AgentChoicesQueryVariables = Exact<{
  workspaceId: string;
  after?: string | null | undefined;
}>;


export type AgentChoicesQuery = { agents: { nodes: Array<{ id: string, name: string, description: string, model: string | null, runtimeMode: RuntimeMode | null, tools: Array<string> | null }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } };

export type AgentSettingsQueryVariables = Exact<{
  id: string;
}>;


export type AgentSettingsQuery = { agent: { deletedAt: string | null, updatedAt: string | null, instructions: string | null, fallbackModels: Array<string> | null, knowledgePrefixes: Array<string> | null, runtimeConfig: unknown, tools: Array<string> | null, writePolicy: WritePolicy | null, maxConcurrentTasks: number | null, maxIterations: number | null, maxCostUsd: number | null, timeoutSeconds: number | null, inputTimeoutSeconds: number | null, id: string, name: string, description: string, status: AgentStatus, paused: boolean | null, model: string | null, visibility: Visibility | null, version: { id: string } | null, skills: Array<{ id: string, name: string }> | null, toolPolicies: Array<{ tools: string, policy: WritePolicy, approver: Approver }> | null, runtime: { id: string, name: string, mode: RuntimeMode } | null, triggers: Array<{ name: string }> | null } | null };

export type AgentSettingsFragment = { deletedAt: string | null, updatedAt: string | null, instructions: string | null, fallbackModels: Array<string> | null, knowledgePrefixes: Array<string> | null, runtimeConfig: unknown, tools: Array<string> | null, writePolicy: WritePolicy | null, maxConcurrentTasks: number | null, maxIterations: number | null, maxCostUsd: number | null, timeoutSeconds: number | null, inputTimeoutSeconds: number | null, id: string, name: string, description: string, status: AgentStatus, paused: boolean | null, model: string | null, visibility: Visibility | null, version: { id: string } | null, skills: Array<{ id: string, name: string }> | null, toolPolicies: Array<{ tools: string, policy: WritePolicy, approver: Approver }> | null, runtime: { id: string, name: string, mode: RuntimeMode } | null, triggers: Array<{ name: string }> | null };

export type AgentOptionsQueryVariables = Exact<{
  workspaceId: string;
}>;


export type AgentOptionsQuery = { models: Array<{ id: string, isDefault: boolean, contextTokens: number | null, priced: boolean, supportsTools: boolean | null }>, runtimes: Array<{ id: string, name: string, mode: RuntimeMode, online: boolean }> };

export type ToolOptionsQueryVariables = Exact<{
  workspaceId: string;
}>;


export type ToolOptionsQuery = { tools: Array<{ name: string, description: string, readOnly: boolean }>, unusableTools: Array<{ name: string, reason: string }> };

export type FailingMcpServersQueryVariables = Exact<{
  workspaceId: string;
}>;


export type FailingMcpServersQuery = { failingMcpServers: Array<{ server: string, error: string | null }> };

export type SkillOptionsQueryVariables = Exact<{
  workspaceId: string;
  after?: string | null | undefined;
}>;


export type SkillOptionsQuery = { skills: { nodes: Array<{ id: string, name: string, description: string }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } };

export type CreateAgentMutationVariables = Exact<{
  input: CreateAgentInput;
}>;


export type CreateAgentMutation = { createAgent: { agent: { id: string } } };

export type UpdateAgentMutationVariables = Exact<{
  id: string;
  input: UpdateAgentInput;
}>;


export type UpdateAgentMutation = { updateAgent: { agent: { id: string } } };

export type DeleteAgentMutationVariables = Exact<{
  id: string;
}>;


export type DeleteAgentMutation = { deleteAgent: { deletedId: string } };

export const AgentRowFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"AgentRow"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Agent"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"description"}},{"kind":"Field","name":{"kind":"Name","value":"status"}},{"kind":"Field","name":{"kind":"Name","value":"paused"}},{"kind":"Field","name":{"kind":"Name","value":"model"}},{"kind":"Field","name":{"kind":"Name","value":"visibility"}},{"kind":"Field","name":{"kind":"Name","value":"runtime"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"mode"}}]}},{"kind":"Field","name":{"kind":"Name","value":"triggers"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"name"}}]}}]}}]} as unknown as DocumentNode<AgentRowFragment, unknown>;
export const AgentSettingsFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"AgentSettings"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Agent"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"AgentRow"}},{"kind":"Field","name":{"kind":"Name","value":"deletedAt"}},{"kind":"Field","name":{"kind":"Name","value":"updatedAt"}},{"kind":"Field","name":{"kind":"Name","value":"version"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}}]}},{"kind":"Field","name":{"kind":"Name","value":"instructions"}},{"kind":"Field","name":{"kind":"Name","value":"fallbackModels"}},{"kind":"Field","name":{"kind":"Name","value":"knowledgePrefixes"}},{"kind":"Field","name":{"kind":"Name","value":"runtimeConfig"}},{"kind":"Field","name":{"kind":"Name","value":"tools"}},{"kind":"Field","name":{"kind":"Name","value":"skills"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}}]}},{"kind":"Field","name":{"kind":"Name","value":"writePolicy"}},{"kind":"Field","name":{"kind":"Name","value":"toolPolicies"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"tools"}},{"kind":"Field","name":{"kind":"Name","value":"policy"}},{"kind":"Field","name":{"kind":"Name","value":"approver"}}]}},{"kind":"Field","name":{"kind":"Name","value":"maxConcurrentTasks"}},{"kind":"Field","name":{"kind":"Name","value":"maxIterations"}},{"kind":"Field","name":{"kind":"Name","value":"maxCostUsd"}},{"kind":"Field","name":{"kind":"Name","value":"timeoutSeconds"}},{"kind":"Field","name":{"kind":"Name","value":"inputTimeoutSeconds"}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"AgentRow"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Agent"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"description"}},{"kind":"Field","name":{"kind":"Name","value":"status"}},{"kind":"Field","name":{"kind":"Name","value":"paused"}},{"kind":"Field","name":{"kind":"Name","value":"model"}},{"kind":"Field","name":{"kind":"Name","value":"visibility"}},{"kind":"Field","name":{"kind":"Name","value":"runtime"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"mode"}}]}},{"kind":"Field","name":{"kind":"Name","value":"triggers"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"name"}}]}}]}}]} as unknown as DocumentNode<AgentSettingsFragment, unknown>;
export const AgentsDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"Agents"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"workspaceId"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"first"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"Int"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"after"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"before"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"agents"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"workspaceId"},"value":{"kind":"Variable","name":{"kind":"Name","value":"workspaceId"}}},{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"Variable","name":{"kind":"Name","value":"first"}}},{"kind":"Argument","name":{"kind":"Name","value":"after"},"value":{"kind":"Variable","name":{"kind":"Name","value":"after"}}},{"kind":"Argument","name":{"kind":"Name","value":"before"},"value":{"kind":"Variable","name":{"kind":"Name","value":"before"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"AgentRow"}}]}},{"kind":"Field","name":{"kind":"Name","value":"pageInfo"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"hasNextPage"}},{"kind":"Field","name":{"kind":"Name","value":"startCursor"}},{"kind":"Field","name":{"kind":"Name","value":"endCursor"}}]}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"AgentRow"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Agent"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"description"}},{"kind":"Field","name":{"kind":"Name","value":"status"}},{"kind":"Field","name":{"kind":"Name","value":"paused"}},{"kind":"Field","name":{"kind":"Name","value":"model"}},{"kind":"Field","name":{"kind":"Name","value":"visibility"}},{"kind":"Field","name":{"kind":"Name","value":"runtime"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"mode"}}]}},{"kind":"Field","name":{"kind":"Name","value":"triggers"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"name"}}]}}]}}]} as unknown as DocumentNode<AgentsQuery, AgentsQueryVariables>;
export const AgentChoicesDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"AgentChoices"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"workspaceId"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"after"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"agents"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"workspaceId"},"value":{"kind":"Variable","name":{"kind":"Name","value":"workspaceId"}}},{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"IntValue","value":"200"}},{"kind":"Argument","name":{"kind":"Name","value":"after"},"value":{"kind":"Variable","name":{"kind":"Name","value":"after"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"description"}},{"kind":"Field","name":{"kind":"Name","value":"model"}},{"kind":"Field","name":{"kind":"Name","value":"runtimeMode"}},{"kind":"Field","name":{"kind":"Name","value":"tools"}}]}},{"kind":"Field","name":{"kind":"Name","value":"pageInfo"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"hasNextPage"}},{"kind":"Field","name":{"kind":"Name","value":"endCursor"}}]}}]}}]}}]} as unknown as DocumentNode<AgentChoicesQuery, AgentChoicesQueryVariables>;
export const AgentSettingsDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"AgentSettings"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"id"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"agent"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"AgentSettings"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"AgentRow"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Agent"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"description"}},{"kind":"Field","name":{"kind":"Name","value":"status"}},{"kind":"Field","name":{"kind":"Name","value":"paused"}},{"kind":"Field","name":{"kind":"Name","value":"model"}},{"kind":"Field","name":{"kind":"Name","value":"visibility"}},{"kind":"Field","name":{"kind":"Name","value":"runtime"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"mode"}}]}},{"kind":"Field","name":{"kind":"Name","value":"triggers"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"name"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"AgentSettings"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Agent"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"AgentRow"}},{"kind":"Field","name":{"kind":"Name","value":"deletedAt"}},{"kind":"Field","name":{"kind":"Name","value":"updatedAt"}},{"kind":"Field","name":{"kind":"Name","value":"version"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}}]}},{"kind":"Field","name":{"kind":"Name","value":"instructions"}},{"kind":"Field","name":{"kind":"Name","value":"fallbackModels"}},{"kind":"Field","name":{"kind":"Name","value":"knowledgePrefixes"}},{"kind":"Field","name":{"kind":"Name","value":"runtimeConfig"}},{"kind":"Field","name":{"kind":"Name","value":"tools"}},{"kind":"Field","name":{"kind":"Name","value":"skills"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}}]}},{"kind":"Field","name":{"kind":"Name","value":"writePolicy"}},{"kind":"Field","name":{"kind":"Name","value":"toolPolicies"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"tools"}},{"kind":"Field","name":{"kind":"Name","value":"policy"}},{"kind":"Field","name":{"kind":"Name","value":"approver"}}]}},{"kind":"Field","name":{"kind":"Name","value":"maxConcurrentTasks"}},{"kind":"Field","name":{"kind":"Name","value":"maxIterations"}},{"kind":"Field","name":{"kind":"Name","value":"maxCostUsd"}},{"kind":"Field","name":{"kind":"Name","value":"timeoutSeconds"}},{"kind":"Field","name":{"kind":"Name","value":"inputTimeoutSeconds"}}]}}]} as unknown as DocumentNode<AgentSettingsQuery, AgentSettingsQueryVariables>;
export const AgentOptionsDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"AgentOptions"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"workspaceId"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"models"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"isDefault"}},{"kind":"Field","name":{"kind":"Name","value":"contextTokens"}},{"kind":"Field","name":{"kind":"Name","value":"priced"}},{"kind":"Field","name":{"kind":"Name","value":"supportsTools"}}]}},{"kind":"Field","name":{"kind":"Name","value":"runtimes"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"workspaceId"},"value":{"kind":"Variable","name":{"kind":"Name","value":"workspaceId"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"mode"}},{"kind":"Field","name":{"kind":"Name","value":"online"}}]}}]}}]} as unknown as DocumentNode<AgentOptionsQuery, AgentOptionsQueryVariables>;
export const ToolOptionsDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"ToolOptions"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"workspaceId"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"tools"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"workspaceId"},"value":{"kind":"Variable","name":{"kind":"Name","value":"workspaceId"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"description"}},{"kind":"Field","name":{"kind":"Name","value":"readOnly"}}]}},{"kind":"Field","name":{"kind":"Name","value":"unusableTools"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"workspaceId"},"value":{"kind":"Variable","name":{"kind":"Name","value":"workspaceId"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"reason"}}]}}]}}]} as unknown as DocumentNode<ToolOptionsQuery, ToolOptionsQueryVariables>;
export const FailingMcpServersDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"FailingMcpServers"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"workspaceId"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"failingMcpServers"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"workspaceId"},"value":{"kind":"Variable","name":{"kind":"Name","value":"workspaceId"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"server"}},{"kind":"Field","name":{"kind":"Name","value":"error"}}]}}]}}]} as unknown as DocumentNode<FailingMcpServersQuery, FailingMcpServersQueryVariables>;
export const SkillOptionsDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"SkillOptions"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"workspaceId"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"after"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"skills"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"workspaceId"},"value":{"kind":"Variable","name":{"kind":"Name","value":"workspaceId"}}},{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"IntValue","value":"200"}},{"kind":"Argument","name":{"kind":"Name","value":"after"},"value":{"kind":"Variable","name":{"kind":"Name","value":"after"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"description"}}]}},{"kind":"Field","name":{"kind":"Name","value":"pageInfo"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"hasNextPage"}},{"kind":"Field","name":{"kind":"Name","value":"endCursor"}}]}}]}}]}}]} as unknown as DocumentNode<SkillOptionsQuery, SkillOptionsQueryVariables>;
export const CreateAgentDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"CreateAgent"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"input"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"CreateAgentInput"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"createAgent"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"input"},"value":{"kind":"Variable","name":{"kind":"Name","value":"input"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"agent"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}}]}}]}}]}}]} as unknown as DocumentNode<CreateAgentMutation, CreateAgentMutationVariables>;
export const UpdateAgentDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"UpdateAgent"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"id"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"input"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"UpdateAgentInput"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"updateAgent"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}},{"kind":"Argument","name":{"kind":"Name","value":"input"},"value":{"kind":"Variable","name":{"kind":"Name","value":"input"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"agent"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}}]}}]}}]}}]} as unknown as DocumentNode<UpdateAgentMutation, UpdateAgentMutationVariables>;
export const DeleteAgentDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"DeleteAgent"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"id"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"deleteAgent"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"deletedId"}}]}}]}}]} as unknown as DocumentNode<DeleteAgentMutation, DeleteAgentMutationVariables>;