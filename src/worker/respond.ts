import { newId } from '../lib/ids.js'
import type { LockedSession } from '../sessions/locked-session.js'
import { textOf } from '../sessions/messages/reads.js'
import type { MessageBodies, StopReason, StoredBlock } from '../sessions/messages/tables.js'
import { finishCall } from '../sessions/messages/tool-calls.js'
import type { TaskState } from '../sessions/session-state.js'
import { finishTask, type TaskEnd } from '../sessions/tasks/ending.js'
import type { TaskTools } from '../tools/task-tools.js'
import { storeRecords } from './attempt.js'
import { callModel, type ModelAnswer } from './call-model.js'
import { checkOutput } from './check-output.js'
import type { Work } from './core.js'

/** How often a model is told why its answer does not fit the schema. */
const mostCorrections = 2

const whyNotRun: Partial<Record<StopReason, string>> = {
  MAX_ITERATIONS: 'the task reached its limit of model calls',
  MAX_TOKENS: 'the response was cut off',
}

/** What follows a response: the task's end, a correction of its answer, or else its calls. */
interface Sequel {
  stopReason: StopReason
  end?: TaskEnd
  outputFault?: string
}

function stopReasonOf({ blocks, stop, offeredTools }: ModelAnswer, iteration: number, isLast: boolean): StopReason {
  if (stop === 'TOOL_USE' && blocks.some(({ type }) => type === 'call')) return isLast ? 'MAX_ITERATIONS' : 'TOOL_USE'
  if (stop === 'MAX_TOKENS' || stop === 'REFUSAL') return stop
  // The model was at work with its tools, and was made to answer.
  return isLast && offeredTools && iteration > 1 ? 'MAX_ITERATIONS' : 'END_TURN'
}

async function sequelOf(
  { assignment }: Work,
  answer: ModelAnswer,
  iteration: number,
  isLast: boolean,
): Promise<Sequel> {
  const { task, history } = assignment
  const stopReason = stopReasonOf(answer, iteration, isLast)
  if (stopReason === 'TOOL_USE') return { stopReason }
  const result = textOf(answer.blocks)
  if (!task.outputSchema) return { stopReason, end: { status: 'COMPLETED', stopReason, result } }

  const output = await checkOutput(result, task.outputSchema)
  if (output.fault === undefined)
    return { stopReason, end: { status: 'COMPLETED', stopReason, result, outputJson: output.json } }
  const fault =
    { MAX_TOKENS: 'it was cut off at maxTokens', REFUSAL: 'the model refused' }[stopReason as string] ?? output.fault
  const corrections = history.filter(
    (message) => message.taskId === task.id && message.kind === 'ASSISTANT' && message.body.outputFault,
  )
  if (corrections.length < mostCorrections && !isLast && stopReason !== 'REFUSAL')
    return { stopReason, outputFault: fault }
  return {
    stopReason,
    end: { status: 'FAILED', code: 'INVALID_OUTPUT', message: `The answer does not fit outputSchema: ${fault}` },
  }
}

function store(
  work: Work,
  tools: TaskTools,
  session: LockedSession,
  task: TaskState,
  answer: ModelAnswer,
  sequel: Sequel,
): void {
  const { assignment } = work
  const { stopReason, end, outputFault } = sequel
  const callBodies = new Map<string, MessageBodies['TOOL_USE']>()
  const blocks = answer.blocks.map((block): StoredBlock => {
    if (block.type !== 'call') return block
    const toolUseId = newId('message')
    callBodies.set(toolUseId, {
      callId: block.id,
      toolName: block.name,
      input: block.input,
      inputFault: block.inputFault,
    })
    return { type: 'call', toolUseId }
  })
  const { prefix, countRatio, unsealed } = answer
  const body = {
    model: assignment.model,
    stopReason,
    blocks,
    prefix,
    countRatio,
    outputFault,
    unsealsEarlier: unsealed || undefined,
    refusedImages: answer.refusedImages,
  }
  session.addMessage(task.id, 'ASSISTANT', body, { id: answer.messageId })
  session.change({ draftFrom: null })
  session.changeTask(task, { iterations: task.iterations + 1 })
  for (const record of answer.records) session.tx.write(record)

  const calls = [...callBodies].map(([id, body]) => {
    const verdict = tools.judge(
      { body, status: 'PENDING', awaiting: null, approved: null, repeatable: null },
      assignment.agent,
    )
    const awaiting = stopReason === 'TOOL_USE' && verdict.do === 'wait' ? verdict.for : null
    return session.addMessage(task.id, 'TOOL_USE', body, { id, status: 'PENDING', awaiting })
  })
  if (stopReason === 'TOOL_USE') return
  const text = `Not run: ${whyNotRun[stopReason] ?? 'the response did not end in a request for tools'}.`
  for (const call of calls) finishCall(session, call, { text, isError: true })
  if (end) finishTask(session, task, end)
}

/** Calls the model and stores its response. If that is the task's answer, the same transaction ends the task. */
export async function respond(work: Work, tools: TaskTools): Promise<void> {
  const { run, assignment } = work
  const iteration = assignment.task.iterations + 1
  const isLast = iteration >= assignment.agent.maxIterations
  const answer = await callModel(work, tools.offeredUnder(assignment.agent), isLast)
  try {
    const sequel = await sequelOf(work, answer, iteration, isLast)
    await run.write((session, task) => store(work, tools, session, task, answer, sequel))
  } catch (error) {
    await storeRecords(work, answer.records)
    throw error
  }
  assignment.task.iterations = iteration
}
