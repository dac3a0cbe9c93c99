import type { MessageBodies, StopReason, StoredBlock } from '../db/tables/messages.js'
import { newId } from '../lib/ids.js'
import type { LockedSession } from '../sessions/locked-session.js'
import { textOf } from '../sessions/messages/reads.js'
import { finishCall } from '../sessions/messages/tool-calls.js'
import type { TaskState } from '../sessions/session-state.js'
import { finishTask } from '../sessions/tasks/ending.js'
import { insertUsage } from '../sessions/usage/records.js'
import { callModel, type ModelAnswer, recordUnstoredUsage } from './call-model.js'
import type { Work } from './core.js'

const whyNotRun: Partial<Record<StopReason, string>> = {
  MAX_ITERATIONS: 'the task reached its limit of model calls',
  MAX_TOKENS: 'the response was cut off',
}

function stopReasonOf({ blocks, stop, offeredTools }: ModelAnswer, iteration: number, isLast: boolean): StopReason {
  if (stop === 'TOOL_USE' && blocks.some(({ type }) => type === 'call')) return isLast ? 'MAX_ITERATIONS' : 'TOOL_USE'
  if (stop === 'MAX_TOKENS' || stop === 'REFUSAL') return stop
  // The model was at work with its tools, and was made to answer.
  return isLast && offeredTools && iteration > 1 ? 'MAX_ITERATIONS' : 'END_TURN'
}

function store(work: Work, session: LockedSession, task: TaskState, answer: ModelAnswer, stopReason: StopReason): void {
  const { core, assignment } = work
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
  const body = {
    model: assignment.model,
    stopReason,
    blocks,
    prefix: answer.prefix,
    unsealsEarlier: answer.unsealed || undefined,
  }
  session.addMessage(task.id, 'ASSISTANT', body, { id: answer.messageId })
  session.change({ draftFrom: null })
  session.changeTask(task, { iterations: task.iterations + 1 })
  if (answer.usage) session.tx.write(insertUsage(answer.usage))

  const calls = [...callBodies].map(([id, body]) => {
    const state = { body, status: 'PENDING', awaiting: null, approved: null } as const
    const verdict = core.toolbox.judge(state, assignment, assignment.agent)
    const awaiting = stopReason === 'TOOL_USE' && verdict.do === 'wait' ? verdict.for : null
    return session.addMessage(task.id, 'TOOL_USE', body, { id, status: 'PENDING', awaiting })
  })
  if (stopReason === 'TOOL_USE') return
  const text = `Not run: ${whyNotRun[stopReason] ?? 'the response did not end in a request for tools'}.`
  for (const call of calls) finishCall(session, call, { text, isError: true })
  finishTask(session, task, { status: 'COMPLETED', stopReason, result: textOf(blocks) })
}

/** Calls the model and stores its response. Unless that asks for tools, the same transaction completes the task. */
export async function respond(work: Work): Promise<void> {
  const { run, assignment } = work
  const iteration = assignment.task.iterations + 1
  const isLast = iteration >= assignment.agent.maxIterations
  const answer = await callModel(work, isLast)
  const stopReason = stopReasonOf(answer, iteration, isLast)
  try {
    await run.write((session, task) => store(work, session, task, answer, stopReason))
  } catch (error) {
    await recordUnstoredUsage(work, answer.usage)
    throw error
  }
  assignment.task.iterations = iteration
}
