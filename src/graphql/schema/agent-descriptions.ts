import { mostFallbacks } from '../../catalog/agent-input.js'
import { enumOf } from '../builder.js'

/** Shared by the Agent type and its inputs. */
export const about = {
  name: "Unique among its workspace's agents, without regard to case.",
  description: 'What it is for. Other agents read this.',
  instructions: 'The start of its system prompt.',
  avatarUrl: 'An http or https address of its picture.',
  model: "`provider/model`. Null means the server's default, or the daemon's.",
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
}

export const WritePolicy = enumOf('WritePolicy', 'What happens to tools that are not read-only.', {
  DENY: 'Not offered to the model, and refused if called all the same.',
  ASK: 'The task waits for `decideToolUse`.',
  ALLOW: 'They run.',
})
