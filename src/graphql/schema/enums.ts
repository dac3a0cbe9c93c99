import { errorCodes } from '../../lib/errors.js'
import { enumOf } from '../builder.js'

export const ErrorCode = enumOf(
  'ErrorCode',
  'The `extensions.code` of an error, and the `code` of a failed task.',
  errorCodes,
)

export const Role = enumOf('Role', 'What a member may do in a workspace.', {
  OWNER: 'An admin who also manages owners and the budget, and may delete the workspace.',
  ADMIN: 'Sees everything, and changes agents, skills and members.',
  MEMBER: 'Talks to agents, and sees their own sessions and shared ones.',
})

export const Visibility = enumOf('Visibility', 'Who sees an agent or a session.', {
  WORKSPACE: 'Every member.',
  PRIVATE: "Its owner, and the workspace's admins and owners.",
})

export const TaskStatus = enumOf('TaskStatus', 'Where a task is in its life.', {
  QUEUED: 'It waits for its session or its agent to have room.',
  DISPATCHED: 'Handed to its runtime, not yet started.',
  RUNNING: 'A worker is at it.',
  WAITING:
    'It waits for an approval, a client, a callback or a delegated task. It holds its session, but no worker and no slot.',
  COMPLETED: 'It ended with an answer.',
  FAILED: 'It ended with an error.',
  CANCELLED: 'It was stopped.',
})

export const StopReason = enumOf('StopReason', 'Why a response or a task ended.', {
  END_TURN: 'The model had finished.',
  TOOL_USE: 'The model asked for tools.',
  MAX_TOKENS: 'The response was cut off at `maxTokens`, or by the size of the context.',
  MAX_ITERATIONS: "The task reached its agent's `maxIterations`.",
  REFUSAL: 'The model refused.',
  CANCELLED: 'The task was cancelled.',
  ERROR: 'The task failed.',
})
