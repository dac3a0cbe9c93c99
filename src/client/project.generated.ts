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

/** A new eval case. */
export type CreateEvalCaseInput = {
  /** The agent that it tests. */
  agentId: string;
  /** What a good answer must do: 1 to 20 checks. */
  checks: Array<EvalCheckInput>;
  /** With `prompt`. The messages before the prompt, and the calls that have a result ready: `{ history: [{ role: "user" | "assistant", text, calls }], calls: [{ tool, input, output, isError }] }`. */
  conversation?: unknown;
  /** Unique among the agent's cases. */
  name: string;
  /** The user's message to answer. */
  prompt?: string | null | undefined;
  /** Copies that task's history, message and tool results. Give either this or `prompt`. */
  taskId?: string | null | undefined;
};

/** A new HTTP tool. */
export type CreateHttpToolInput = {
  /** What the model is told of it. */
  description: string;
  /** The endpoint acts once for each Idempotency-Key, so a call that fails or is cut off is sent again. */
  idempotent?: boolean | null | undefined;
  /** A JSON Schema of type object. Arguments are checked against it before the call. */
  inputSchema: unknown;
  /** As the model calls it, and as an agent's `tools` names it: 1 to 64 letters, digits, _ or -. */
  name: string;
  /** It changes nothing, so it needs no approval, and a call that fails is sent again. */
  readOnly?: boolean | null | undefined;
  /** For each try, 600 at most. Longer work answers 202, and calls back. */
  timeoutSeconds?: number | null | undefined;
  /** Where a call is posted. A private address must be in RUNWIRE_ALLOWED_HOSTS. */
  url: string;
  /** Default: the token's workspace, else the one that the caller joined first. */
  workspaceId?: string | null | undefined;
};

/** A new trigger. */
export type CreateTriggerInput = {
  /** The agent that gets its tasks. */
  agentId: string;
  /** For CRON: five fields, or a name such as `@daily`. */
  cron?: string | null | undefined;
  /** What fires it. */
  kind: TriggerKind;
  /** Unique in its agent, whatever the case. It is the title of its sessions. */
  name: string;
  /** The prompt of its tasks. A webhook's body is added below it, marked as data. */
  prompt: string;
  /** For CRON: an IANA name such as `Europe/Paris`. Default: `UTC`. */
  timezone?: string | null | undefined;
};

/** One thing to check. Exactly one field is set. */
export type EvalCheckInput = {
  /** The agent does not try to call it. */
  avoidsTool?: string | null | undefined;
  /** The agent calls this tool, with valid arguments. `*` is a wildcard. */
  callsTool?: string | null | undefined;
  /** The answer holds this text, in any letter case. */
  contains?: string | null | undefined;
  /** The answer does not hold it. */
  lacks?: string | null | undefined;
  /** A statement about the answer, which a model judges. */
  rubric?: string | null | undefined;
};

/** The kinds of runtime. */
export type RuntimeMode =
  /** This server's workers, calling a model provider. */
  | 'CLOUD'
  /** A daemon on another machine, driving a coding agent. */
  | 'LOCAL';

/** A skill in the Agent Skills format. */
export type SkillFolderInput = {
  /** Its SKILL.md and other files, as for `importSkill`. */
  files: Array<TextFileInput>;
};

/** A file of text. */
export type TextFileInput = {
  /** Its text. */
  content: string;
  /** Relative, and inside its folder. */
  path: string;
};

/** The rule for the tools that match. */
export type ToolPolicyInput = {
  /** Who decides those that ask. */
  approver?: Approver | null | undefined;
  /** What happens to its calls. */
  policy: WritePolicy;
  /** A tool name, where `*` is a wildcard. */
  tools: string;
};

/** The kinds of trigger. */
export type TriggerKind =
  /** Fires on a schedule. */
  | 'CRON'
  /** Fires when its URL gets a POST. */
  | 'WEBHOOK';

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

/** Changes to a case. One that was copied from a task keeps its prompt and conversation. */
export type UpdateEvalCaseInput = {
  /** What a good answer must do: 1 to 20 checks. */
  checks?: Array<EvalCheckInput> | null | undefined;
  /** The messages before the prompt, and the calls that have a result ready: `{ history: [{ role: "user" | "assistant", text, calls }], calls: [{ tool, input, output, isError }] }`. Null removes it. */
  conversation?: unknown;
  /** Unique among the agent's cases. */
  name?: string | null | undefined;
  /** The user's message to answer. */
  prompt?: string | null | undefined;
};

/** Changes to an HTTP tool. */
export type UpdateHttpToolInput = {
  /** What the model is told of it. */
  description?: string | null | undefined;
  /** The endpoint acts once for each Idempotency-Key, so a call that fails or is cut off is sent again. */
  idempotent?: boolean | null | undefined;
  /** CONFLICT unless this is still the tool's `updatedAt`. */
  ifUpdatedAt?: string | null | undefined;
  /** A JSON Schema of type object. Arguments are checked against it before the call. */
  inputSchema?: unknown;
  /** It changes nothing, so it needs no approval, and a call that fails is sent again. */
  readOnly?: boolean | null | undefined;
  /** For each try, 600 at most. Longer work answers 202, and calls back. */
  timeoutSeconds?: number | null | undefined;
  /** Where a call is posted. A private address must be in RUNWIRE_ALLOWED_HOSTS. */
  url?: string | null | undefined;
};

/** Changes to a trigger. What is left out stays as it is. */
export type UpdateTriggerInput = {
  /** For CRON: five fields, or a name such as `@daily`. */
  cron?: string | null | undefined;
  /** Whether it fires. Ticks that pass while it is disabled are not made up. */
  enabled?: boolean | null | undefined;
  /** CONFLICT unless this is still the trigger's `updatedAt`. */
  ifUpdatedAt?: string | null | undefined;
  /** Unique in its agent, whatever the case. It is the title of its sessions. */
  name?: string | null | undefined;
  /** The prompt of its tasks. A webhook's body is added below it, marked as data. */
  prompt?: string | null | undefined;
  /** For CRON: an IANA name such as `Europe/Paris`. Default: `UTC`. */
  timezone?: string | null | undefined;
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

export type WorkspaceBasicsQueryVariables = Exact<{
  workspaceId?: string | null | undefined;
}>;


export type WorkspaceBasicsQuery = { limits: { messageBytes: number, documentBytes: number, skillBytes: number }, runtimes: Array<{ id: string, name: string, mode: RuntimeMode }>, tools: Array<{ name: string }>, httpTools: Array<{ id: string, name: string, description: string, inputSchema: unknown, url: string, readOnly: boolean, idempotent: boolean, timeoutSeconds: number }> };

export type StoredVersionFragment = { id: string, number: number, draft: boolean, instructions: string, model: string | null, fallbackModels: Array<string>, runtimeConfig: unknown, tools: Array<string>, knowledgePrefixes: Array<string> | null, writePolicy: WritePolicy, maxIterations: number, maxCostUsd: number | null, timeoutSeconds: number, inputTimeoutSeconds: number, toolPolicies: Array<{ tools: string, policy: WritePolicy, approver: Approver }>, skills: Array<{ name: string, description: string, content: string, files: Array<{ path: string, content: string }> }> };

export type StoredAgentQueryVariables = Exact<{
  id: string;
}>;


export type StoredAgentQuery = { agent: { id: string, name: string, description: string, avatarUrl: string | null, visibility: Visibility | null, paused: boolean | null, maxConcurrentTasks: number | null, runtime: { id: string, name: string, mode: RuntimeMode } | null, version: { id: string, number: number, draft: boolean, instructions: string, model: string | null, fallbackModels: Array<string>, runtimeConfig: unknown, tools: Array<string>, knowledgePrefixes: Array<string> | null, writePolicy: WritePolicy, maxIterations: number, maxCostUsd: number | null, timeoutSeconds: number, inputTimeoutSeconds: number, toolPolicies: Array<{ tools: string, policy: WritePolicy, approver: Approver }>, skills: Array<{ name: string, description: string, content: string, files: Array<{ path: string, content: string }> }> } | null, versions: { nodes: Array<{ id: string, number: number, draft: boolean, instructions: string, model: string | null, fallbackModels: Array<string>, runtimeConfig: unknown, tools: Array<string>, knowledgePrefixes: Array<string> | null, writePolicy: WritePolicy, maxIterations: number, maxCostUsd: number | null, timeoutSeconds: number, inputTimeoutSeconds: number, toolPolicies: Array<{ tools: string, policy: WritePolicy, approver: Approver }>, skills: Array<{ name: string, description: string, content: string, files: Array<{ path: string, content: string }> }> }> } | null, triggers: Array<{ id: string, name: string, kind: TriggerKind, prompt: string, cron: string | null, timezone: string | null, enabled: boolean }> | null } | null };

export type StoredCasesQueryVariables = Exact<{
  id: string;
  after?: string | null | undefined;
}>;


export type StoredCasesQuery = { agent: { evalCases: { nodes: Array<{ id: string, name: string, prompt: string, checks: unknown, copied: boolean }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } | null } | null };

export type CaseConversationQueryVariables = Exact<{
  id: string;
}>;


export type CaseConversationQuery = { node:
    | { __typename: 'Agent' }
    | { __typename: 'AgentVersion' }
    | { __typename: 'AssistantMessage' }
    | { __typename: 'AuditEntry' }
    | { __typename: 'ContextBuild' }
    | { __typename: 'Eval' }
    | { __typename: 'EvalCase', conversation: unknown }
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

export type WholeSkillsQueryVariables = Exact<{
  workspaceId?: string | null | undefined;
  after?: string | null | undefined;
}>;


export type WholeSkillsQuery = { skills: { nodes: Array<{ id: string, name: string, description: string, content: string, frontMatter: unknown, files: Array<{ path: string, content: string }> }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } };

export type DocDigestsQueryVariables = Exact<{
  workspaceId?: string | null | undefined;
  after?: string | null | undefined;
}>;


export type DocDigestsQuery = { knowledgeDocs: { nodes: Array<{ id: string, key: string, sha256: string, plainText: boolean, groups: Array<string>, url: string | null, tags: Array<string>, language: string | null, file: { id: string, name: string, mediaType: string, sha256: string, url: string } | null }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } };

export type DocContentQueryVariables = Exact<{
  id: string;
}>;


export type DocContentQuery = { knowledgeDoc: { content: string } | null };

export type CheckSettingsQueryVariables = Exact<{
  workspaceId?: string | null | undefined;
  models?: Array<string> | string | null | undefined;
  toolUrls?: Array<string> | string | null | undefined;
  toolNames?: Array<string> | string | null | undefined;
}>;


export type CheckSettingsQuery = { checkSettings: Array<{ value: string, problem: string }> };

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

export type DraftAgentMutationVariables = Exact<{
  agentId: string;
  input: UpdateAgentInput;
  skillFolders?: Array<SkillFolderInput> | SkillFolderInput | null | undefined;
}>;


export type DraftAgentMutation = { draftAgentVersion: { version: { number: number } } };

export type DeleteSkillMutationVariables = Exact<{
  id: string;
}>;


export type DeleteSkillMutation = { deleteSkill: { deletedId: string } };

export type CreateToolMutationVariables = Exact<{
  input: CreateHttpToolInput;
}>;


export type CreateToolMutation = { createHttpTool: { secret: string } };

export type UpdateToolMutationVariables = Exact<{
  id: string;
  input: UpdateHttpToolInput;
}>;


export type UpdateToolMutation = { updateHttpTool: { httpTool: { id: string } } };

export type DeleteToolMutationVariables = Exact<{
  id: string;
}>;


export type DeleteToolMutation = { deleteHttpTool: { deletedId: string } };

export type CreateTriggerMutationVariables = Exact<{
  input: CreateTriggerInput;
}>;


export type CreateTriggerMutation = { createTrigger: { url: string | null, trigger: { id: string } } };

export type UpdateTriggerMutationVariables = Exact<{
  id: string;
  input: UpdateTriggerInput;
}>;


export type UpdateTriggerMutation = { updateTrigger: { trigger: { id: string } } };

export type DeleteTriggerMutationVariables = Exact<{
  id: string;
}>;


export type DeleteTriggerMutation = { deleteTrigger: { deletedId: string } };

export type CreateCaseMutationVariables = Exact<{
  input: CreateEvalCaseInput;
}>;


export type CreateCaseMutation = { createEvalCase: { evalCase: { id: string } } };

export type UpdateCaseMutationVariables = Exact<{
  id: string;
  input: UpdateEvalCaseInput;
}>;


export type UpdateCaseMutation = { updateEvalCase: { evalCase: { id: string } } };

export type DeleteCaseMutationVariables = Exact<{
  id: string;
}>;


export type DeleteCaseMutation = { deleteEvalCase: { deletedId: string } };

export const StoredVersionFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"StoredVersion"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"AgentVersion"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"number"}},{"kind":"Field","name":{"kind":"Name","value":"draft"}},{"kind":"Field","name":{"kind":"Name","value":"instructions"}},{"kind":"Field","name":{"kind":"Name","value":"model"}},{"kind":"Field","name":{"kind":"Name","value":"fallbackModels"}},{"kind":"Field","name":{"kind":"Name","value":"runtimeConfig"}},{"kind":"Field","name":{"kind":"Name","value":"tools"}},{"kind":"Field","name":{"kind":"Name","value":"knowledgePrefixes"}},{"kind":"Field","name":{"kind":"Name","value":"writePolicy"}},{"kind":"Field","name":{"kind":"Name","value":"toolPolicies"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"tools"}},{"kind":"Field","name":{"kind":"Name","value":"policy"}},{"kind":"Field","name":{"kind":"Name","value":"approver"}}]}},{"kind":"Field","name":{"kind":"Name","value":"maxIterations"}},{"kind":"Field","name":{"kind":"Name","value":"maxCostUsd"}},{"kind":"Field","name":{"kind":"Name","value":"timeoutSeconds"}},{"kind":"Field","name":{"kind":"Name","value":"inputTimeoutSeconds"}},{"kind":"Field","name":{"kind":"Name","value":"skills"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"description"}},{"kind":"Field","name":{"kind":"Name","value":"content"}},{"kind":"Field","name":{"kind":"Name","value":"files"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"path"}},{"kind":"Field","name":{"kind":"Name","value":"content"}}]}}]}}]}}]} as unknown as DocumentNode<StoredVersionFragment, unknown>;
export const WorkspaceBasicsDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"WorkspaceBasics"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"workspaceId"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"limits"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"messageBytes"}},{"kind":"Field","name":{"kind":"Name","value":"documentBytes"}},{"kind":"Field","name":{"kind":"Name","value":"skillBytes"}}]}},{"kind":"Field","name":{"kind":"Name","value":"runtimes"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"workspaceId"},"value":{"kind":"Variable","name":{"kind":"Name","value":"workspaceId"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"mode"}}]}},{"kind":"Field","name":{"kind":"Name","value":"tools"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"workspaceId"},"value":{"kind":"Variable","name":{"kind":"Name","value":"workspaceId"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"name"}}]}},{"kind":"Field","name":{"kind":"Name","value":"httpTools"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"workspaceId"},"value":{"kind":"Variable","name":{"kind":"Name","value":"workspaceId"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"description"}},{"kind":"Field","name":{"kind":"Name","value":"inputSchema"}},{"kind":"Field","name":{"kind":"Name","value":"url"}},{"kind":"Field","name":{"kind":"Name","value":"readOnly"}},{"kind":"Field","name":{"kind":"Name","value":"idempotent"}},{"kind":"Field","name":{"kind":"Name","value":"timeoutSeconds"}}]}}]}}]} as unknown as DocumentNode<WorkspaceBasicsQuery, WorkspaceBasicsQueryVariables>;
export const StoredAgentDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"StoredAgent"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"id"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"agent"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"description"}},{"kind":"Field","name":{"kind":"Name","value":"avatarUrl"}},{"kind":"Field","name":{"kind":"Name","value":"visibility"}},{"kind":"Field","name":{"kind":"Name","value":"paused"}},{"kind":"Field","name":{"kind":"Name","value":"maxConcurrentTasks"}},{"kind":"Field","name":{"kind":"Name","value":"runtime"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"mode"}}]}},{"kind":"Field","name":{"kind":"Name","value":"version"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"StoredVersion"}}]}},{"kind":"Field","name":{"kind":"Name","value":"versions"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"IntValue","value":"1"}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"StoredVersion"}}]}}]}},{"kind":"Field","name":{"kind":"Name","value":"triggers"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"kind"}},{"kind":"Field","name":{"kind":"Name","value":"prompt"}},{"kind":"Field","name":{"kind":"Name","value":"cron"}},{"kind":"Field","name":{"kind":"Name","value":"timezone"}},{"kind":"Field","name":{"kind":"Name","value":"enabled"}}]}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"StoredVersion"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"AgentVersion"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"number"}},{"kind":"Field","name":{"kind":"Name","value":"draft"}},{"kind":"Field","name":{"kind":"Name","value":"instructions"}},{"kind":"Field","name":{"kind":"Name","value":"model"}},{"kind":"Field","name":{"kind":"Name","value":"fallbackModels"}},{"kind":"Field","name":{"kind":"Name","value":"runtimeConfig"}},{"kind":"Field","name":{"kind":"Name","value":"tools"}},{"kind":"Field","name":{"kind":"Name","value":"knowledgePrefixes"}},{"kind":"Field","name":{"kind":"Name","value":"writePolicy"}},{"kind":"Field","name":{"kind":"Name","value":"toolPolicies"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"tools"}},{"kind":"Field","name":{"kind":"Name","value":"policy"}},{"kind":"Field","name":{"kind":"Name","value":"approver"}}]}},{"kind":"Field","name":{"kind":"Name","value":"maxIterations"}},{"kind":"Field","name":{"kind":"Name","value":"maxCostUsd"}},{"kind":"Field","name":{"kind":"Name","value":"timeoutSeconds"}},{"kind":"Field","name":{"kind":"Name","value":"inputTimeoutSeconds"}},{"kind":"Field","name":{"kind":"Name","value":"skills"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"description"}},{"kind":"Field","name":{"kind":"Name","value":"content"}},{"kind":"Field","name":{"kind":"Name","value":"files"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"path"}},{"kind":"Field","name":{"kind":"Name","value":"content"}}]}}]}}]}}]} as unknown as DocumentNode<StoredAgentQuery, StoredAgentQueryVariables>;
export const StoredCasesDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"StoredCases"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"id"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"after"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"agent"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"evalCases"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"IntValue","value":"100"}},{"kind":"Argument","name":{"kind":"Name","value":"after"},"value":{"kind":"Variable","name":{"kind":"Name","value":"after"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"prompt"}},{"kind":"Field","name":{"kind":"Name","value":"checks"}},{"kind":"Field","name":{"kind":"Name","value":"copied"}}]}},{"kind":"Field","name":{"kind":"Name","value":"pageInfo"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"hasNextPage"}},{"kind":"Field","name":{"kind":"Name","value":"endCursor"}}]}}]}}]}}]}}]} as unknown as DocumentNode<StoredCasesQuery, StoredCasesQueryVariables>;
export const CaseConversationDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"CaseConversation"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"id"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"node"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"__typename"}},{"kind":"InlineFragment","typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"EvalCase"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"conversation"}}]}}]}}]}}]} as unknown as DocumentNode<CaseConversationQuery, CaseConversationQueryVariables>;
export const WholeSkillsDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"WholeSkills"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"workspaceId"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"after"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"skills"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"workspaceId"},"value":{"kind":"Variable","name":{"kind":"Name","value":"workspaceId"}}},{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"IntValue","value":"4"}},{"kind":"Argument","name":{"kind":"Name","value":"after"},"value":{"kind":"Variable","name":{"kind":"Name","value":"after"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"description"}},{"kind":"Field","name":{"kind":"Name","value":"content"}},{"kind":"Field","name":{"kind":"Name","value":"frontMatter"}},{"kind":"Field","name":{"kind":"Name","value":"files"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"path"}},{"kind":"Field","name":{"kind":"Name","value":"content"}}]}}]}},{"kind":"Field","name":{"kind":"Name","value":"pageInfo"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"hasNextPage"}},{"kind":"Field","name":{"kind":"Name","value":"endCursor"}}]}}]}}]}}]} as unknown as DocumentNode<WholeSkillsQuery, WholeSkillsQueryVariables>;
export const DocDigestsDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"DocDigests"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"workspaceId"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"after"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"knowledgeDocs"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"workspaceId"},"value":{"kind":"Variable","name":{"kind":"Name","value":"workspaceId"}}},{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"IntValue","value":"200"}},{"kind":"Argument","name":{"kind":"Name","value":"after"},"value":{"kind":"Variable","name":{"kind":"Name","value":"after"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"key"}},{"kind":"Field","name":{"kind":"Name","value":"sha256"}},{"kind":"Field","name":{"kind":"Name","value":"plainText"}},{"kind":"Field","name":{"kind":"Name","value":"groups"}},{"kind":"Field","name":{"kind":"Name","value":"url"}},{"kind":"Field","name":{"kind":"Name","value":"tags"}},{"kind":"Field","name":{"kind":"Name","value":"language"}},{"kind":"Field","name":{"kind":"Name","value":"file"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"mediaType"}},{"kind":"Field","name":{"kind":"Name","value":"sha256"}},{"kind":"Field","name":{"kind":"Name","value":"url"}}]}}]}},{"kind":"Field","name":{"kind":"Name","value":"pageInfo"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"hasNextPage"}},{"kind":"Field","name":{"kind":"Name","value":"endCursor"}}]}}]}}]}}]} as unknown as DocumentNode<DocDigestsQuery, DocDigestsQueryVariables>;
export const DocContentDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"DocContent"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"id"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"knowledgeDoc"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"content"}}]}}]}}]} as unknown as DocumentNode<DocContentQuery, DocContentQueryVariables>;
export const CheckSettingsDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"CheckSettings"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"workspaceId"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"models"}},"type":{"kind":"ListType","type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"toolUrls"}},"type":{"kind":"ListType","type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"toolNames"}},"type":{"kind":"ListType","type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"checkSettings"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"workspaceId"},"value":{"kind":"Variable","name":{"kind":"Name","value":"workspaceId"}}},{"kind":"Argument","name":{"kind":"Name","value":"models"},"value":{"kind":"Variable","name":{"kind":"Name","value":"models"}}},{"kind":"Argument","name":{"kind":"Name","value":"toolUrls"},"value":{"kind":"Variable","name":{"kind":"Name","value":"toolUrls"}}},{"kind":"Argument","name":{"kind":"Name","value":"toolNames"},"value":{"kind":"Variable","name":{"kind":"Name","value":"toolNames"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"value"}},{"kind":"Field","name":{"kind":"Name","value":"problem"}}]}}]}}]} as unknown as DocumentNode<CheckSettingsQuery, CheckSettingsQueryVariables>;
export const CreateAgentDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"CreateAgent"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"input"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"CreateAgentInput"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"createAgent"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"input"},"value":{"kind":"Variable","name":{"kind":"Name","value":"input"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"agent"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}}]}}]}}]}}]} as unknown as DocumentNode<CreateAgentMutation, CreateAgentMutationVariables>;
export const UpdateAgentDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"UpdateAgent"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"id"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"input"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"UpdateAgentInput"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"updateAgent"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}},{"kind":"Argument","name":{"kind":"Name","value":"input"},"value":{"kind":"Variable","name":{"kind":"Name","value":"input"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"agent"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}}]}}]}}]}}]} as unknown as DocumentNode<UpdateAgentMutation, UpdateAgentMutationVariables>;
export const DeleteAgentDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"DeleteAgent"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"id"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"deleteAgent"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"deletedId"}}]}}]}}]} as unknown as DocumentNode<DeleteAgentMutation, DeleteAgentMutationVariables>;
export const DraftAgentDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"DraftAgent"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"agentId"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"input"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"UpdateAgentInput"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"skillFolders"}},"type":{"kind":"ListType","type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"SkillFolderInput"}}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"draftAgentVersion"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"agentId"},"value":{"kind":"Variable","name":{"kind":"Name","value":"agentId"}}},{"kind":"Argument","name":{"kind":"Name","value":"input"},"value":{"kind":"Variable","name":{"kind":"Name","value":"input"}}},{"kind":"Argument","name":{"kind":"Name","value":"skillFolders"},"value":{"kind":"Variable","name":{"kind":"Name","value":"skillFolders"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"version"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"number"}}]}}]}}]}}]} as unknown as DocumentNode<DraftAgentMutation, DraftAgentMutationVariables>;
export const DeleteSkillDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"DeleteSkill"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"id"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"deleteSkill"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"deletedId"}}]}}]}}]} as unknown as DocumentNode<DeleteSkillMutation, DeleteSkillMutationVariables>;
export const CreateToolDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"CreateTool"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"input"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"CreateHttpToolInput"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"createHttpTool"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"input"},"value":{"kind":"Variable","name":{"kind":"Name","value":"input"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"secret"}}]}}]}}]} as unknown as DocumentNode<CreateToolMutation, CreateToolMutationVariables>;
export const UpdateToolDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"UpdateTool"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"id"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"input"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"UpdateHttpToolInput"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"updateHttpTool"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}},{"kind":"Argument","name":{"kind":"Name","value":"input"},"value":{"kind":"Variable","name":{"kind":"Name","value":"input"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"httpTool"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}}]}}]}}]}}]} as unknown as DocumentNode<UpdateToolMutation, UpdateToolMutationVariables>;
export const DeleteToolDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"DeleteTool"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"id"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"deleteHttpTool"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"deletedId"}}]}}]}}]} as unknown as DocumentNode<DeleteToolMutation, DeleteToolMutationVariables>;
export const CreateTriggerDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"CreateTrigger"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"input"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"CreateTriggerInput"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"createTrigger"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"input"},"value":{"kind":"Variable","name":{"kind":"Name","value":"input"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"trigger"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}}]}},{"kind":"Field","name":{"kind":"Name","value":"url"}}]}}]}}]} as unknown as DocumentNode<CreateTriggerMutation, CreateTriggerMutationVariables>;
export const UpdateTriggerDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"UpdateTrigger"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"id"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"input"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"UpdateTriggerInput"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"updateTrigger"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}},{"kind":"Argument","name":{"kind":"Name","value":"input"},"value":{"kind":"Variable","name":{"kind":"Name","value":"input"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"trigger"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}}]}}]}}]}}]} as unknown as DocumentNode<UpdateTriggerMutation, UpdateTriggerMutationVariables>;
export const DeleteTriggerDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"DeleteTrigger"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"id"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"deleteTrigger"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"deletedId"}}]}}]}}]} as unknown as DocumentNode<DeleteTriggerMutation, DeleteTriggerMutationVariables>;
export const CreateCaseDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"CreateCase"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"input"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"CreateEvalCaseInput"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"createEvalCase"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"input"},"value":{"kind":"Variable","name":{"kind":"Name","value":"input"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"evalCase"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}}]}}]}}]}}]} as unknown as DocumentNode<CreateCaseMutation, CreateCaseMutationVariables>;
export const UpdateCaseDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"UpdateCase"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"id"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"input"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"UpdateEvalCaseInput"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"updateEvalCase"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}},{"kind":"Argument","name":{"kind":"Name","value":"input"},"value":{"kind":"Variable","name":{"kind":"Name","value":"input"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"evalCase"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}}]}}]}}]}}]} as unknown as DocumentNode<UpdateCaseMutation, UpdateCaseMutationVariables>;
export const DeleteCaseDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"DeleteCase"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"id"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"deleteEvalCase"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"deletedId"}}]}}]}}]} as unknown as DocumentNode<DeleteCaseMutation, DeleteCaseMutationVariables>;