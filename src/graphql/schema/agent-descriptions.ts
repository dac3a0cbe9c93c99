import { mostFallbacks } from '../../catalog/agent-input.js'
import type { ToolPolicy } from '../../catalog/tables.js'
import { enumOf } from '../builder.js'
import { inputOf, objectOf } from './types.js'

/** Shared by the Agent type and its inputs. */
export const about = {
  name: "Unique among its workspace's agents, without regard to case.",
  description: 'What it is for. Other agents read this.',
  instructions: 'The start of its system prompt.',
  avatarUrl: 'An http or https address of its picture.',
  model: "`provider/model`. Null means the server's default, or the daemon's.",
  knowledgePrefixes:
    'The agent finds only documents whose key starts with one of these. Null means all, and an empty list none.',
  fallbackModels: `Up to ${mostFallbacks} models, tried in order when the one before is unreachable, overloaded or out of quota. A daemon does not use them.`,
  runtimeConfig:
    'Settings for its runtime, checked when saved. CLOUD: maxTokens, temperature, thinking, effort, contextTokens, historyMessages, knowledgeHits, chatOnlyFallback, webSearch. LOCAL: permissionMode, allowedTools.',
  visibility: 'Who sees it.',
  paused: 'While true, its tasks stay queued.',
  maxConcurrentTasks: 'How many background tasks run at once. Chat turns on a CLOUD runtime do not count.',
  maxIterations: 'Model calls in one task. The last forbids tool use, so that the task ends with an answer.',
  maxCostUsd: 'A task that has cost this much makes no further model call, and fails with BUDGET_EXCEEDED.',
  timeoutSeconds: 'For each task, not counting time queued or waiting. A week at most.',
  inputTimeoutSeconds: 'A call left unanswered this long gets an error result, and the task goes on. 180 days at most.',
  skillIds: 'The skills that it has, 200 at most.',
  tools: 'Tool names, where `*` is a wildcard: `load_skill`, `list_*`.',
  writePolicy: 'What happens to its tools that are not read-only.',
  toolPolicies:
    'Exceptions to the write policy, 200 at most. The first that matches a tool holds, for a read-only one too.',
}

export const WritePolicy = enumOf('WritePolicy', 'What happens to tools that are not read-only.', {
  DENY: 'Not offered to the model, and refused if called all the same.',
  ASK: 'The task waits for `decideToolUse`.',
  ALLOW: 'They run.',
})

export const Approver = enumOf('Approver', 'Who decides a call that waits for approval. Admins always may.', {
  REQUESTER: 'Whoever sent the task. An end user needs `canApprove`.',
  STAFF: 'Any member who sees the agent, other than the requester. Never an end user.',
})

const ofPolicy = {
  tools: 'A tool name, where `*` is a wildcard.',
  policy: 'What happens to its calls.',
  approver: 'Who decides those that ask.',
}

export const ToolPolicyRef = objectOf<ToolPolicy>('ToolPolicy', 'The rule for the tools that match.', (t) => ({
  tools: t.exposeString('tools', { description: ofPolicy.tools }),
  policy: t.expose('policy', { description: ofPolicy.policy, type: WritePolicy }),
  approver: t.expose('approver', { description: ofPolicy.approver, type: Approver }),
}))

export const ToolPolicyInput = inputOf('ToolPolicyInput', 'The rule for the tools that match.', (t) => ({
  tools: t.string({ description: ofPolicy.tools, required: true }),
  policy: t.field({ description: ofPolicy.policy, type: WritePolicy, required: true }),
  approver: t.field({ description: ofPolicy.approver, type: Approver, defaultValue: 'REQUESTER' }),
}))
