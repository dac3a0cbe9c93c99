import type { TaskStatus as Status } from '../../sessions/tables.js'
import { finishRun, reportRun } from '../../worker/daemons/report.js'
import { ErrorCode, StopReason, TaskStatus } from './enums.js'
import { inputField } from './payloads.js'
import { inputOf, objectOf } from './types.js'

const UsageInput = inputOf('UsageInput', 'What model calls used.', (t) => ({
  inputTokens: t.float({ description: 'Not counting the two cache figures.', defaultValue: 0 }),
  outputTokens: t.float({ description: 'Thinking included.', defaultValue: 0 }),
  cacheReadTokens: t.float({ description: "Read from the provider's cache.", defaultValue: 0 }),
  cacheWriteTokens: t.float({ description: "Written to the provider's cache.", defaultValue: 0 }),
  costUsd: t.float({ description: "Default: by the model's price, if that is known." }),
}))

const MessageEndInput = inputOf(
  'MessageEndInput',
  'The end of one model response. Report it before its calls.',
  (t) => ({
    model: t.string({
      description: 'The model that answered. `claude-…` is stored as `anthropic/claude-…`.',
      required: true,
    }),
    stopReason: t.field({ description: 'Default: END_TURN.', type: StopReason }),
    usage: t.field({ description: 'Of this response.', type: UsageInput }),
  }),
)

const ReportedToolUseInput = inputOf('ReportedToolUseInput', 'A call that the agent program makes.', (t) => ({
  callId: t.string({ description: "Unique among the run's open calls.", required: true }),
  toolName: t.string({ description: "The tool's name.", required: true }),
  input: t.field({ description: 'Its arguments.', type: 'JSON', required: true }),
}))

const ReportedToolResultInput = inputOf('ReportedToolResultInput', 'The outcome of an open call.', (t) => ({
  callId: t.string({ description: "The call's.", required: true }),
  output: t.string({ description: 'What the tool gave.' }),
  error: t.string({ description: 'Why it failed. It takes the place of `output`.' }),
}))

const RunOutputInput = inputOf(
  'RunOutputInput',
  'One step of a run. Give exactly one field. A call or a result first closes the open draft.',
  (t) => ({
    textDelta: t.string({ description: 'More text of the draft.' }),
    thinkingDelta: t.string({ description: 'More thinking of the draft.' }),
    messageEnd: t.field({ description: 'Turns the draft into an AssistantMessage.', type: MessageEndInput }),
    toolUse: t.field({ description: 'Opens a call.', type: ReportedToolUseInput }),
    toolResult: t.field({ description: 'Ends a call.', type: ReportedToolResultInput }),
  }),
)

const ReportRunInput = inputOf('ReportRunInput', 'What a run has given since its last report.', (t) => ({
  runId: t.id({ description: "The claim's.", required: true }),
  batch: t.int({
    description: 'Counts from 1 within the run, heartbeats included. A gap is a CONFLICT.',
    required: true,
  }),
  output: t.field({ description: 'In order. Empty for a heartbeat.', type: [RunOutputInput], required: true }),
  agentSessionId: t.string({ description: "Comes back as the session's next `priorSessionId`." }),
  workDir: t.string({ description: "Comes back as the session's next `priorWorkDir`." }),
}))

const ReportRunPayload = objectOf<boolean>('ReportRunPayload', 'The answer to a report.', (t) => ({
  stop: t.boolean({
    description: 'The task has ended or the run has lost its lease: stop working on it.',
    resolve: (stop) => stop,
  }),
}))

const FinishRunInput = inputOf('FinishRunInput', 'How a run ended.', (t) => ({
  runId: t.id({ description: "The claim's.", required: true }),
  result: t.string({ description: 'The final answer. Default: the text of the last response.' }),
  stopReason: t.field({ description: 'Without `error`: why it completed. Default: END_TURN.', type: StopReason }),
  error: t.string({ description: 'Fails the task, with this message.' }),
  errorCode: t.field({
    description: 'With `error`: RUNTIME_ERROR, the default, or BUDGET_EXCEEDED.',
    type: ErrorCode,
  }),
  usage: t.field({
    description: "This run's total, without earlier runs', which replaces the sum of its messages.",
    type: UsageInput,
  }),
}))

const FinishRunPayload = objectOf<Status>('FinishRunPayload', 'The answer to `finishRun`.', (t) => ({
  status: t.field({ description: "The task's, as it now is.", type: TaskStatus, resolve: (status) => status }),
}))

inputField(
  'reportRun',
  'For daemons. Appends output and renews the lease. A repeated `batch` is ignored.',
  { input: ReportRunInput, payload: ReportRunPayload },
  reportRun,
)
inputField(
  'finishRun',
  'For daemons. Closes what is open and ends the task. A repeat, or a call for a lost or cancelled run, changes nothing.',
  { input: FinishRunInput, payload: FinishRunPayload },
  finishRun,
)
