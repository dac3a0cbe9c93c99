import { newId } from '../lib/ids.js'
import { isBlank } from '../lib/text.js'
import { afterUnopenedThinking } from '../models/think-tags.js'
import { textOf } from '../sessions/messages/content.js'
import type { StopReason, StoredBlock } from '../sessions/messages/tables.js'
import { heardThrough } from '../sessions/runs/open-run.js'
import type { TaskEnd } from '../sessions/tasks/task-end.js'
import type { TaskTools } from '../tools/task-tools.js'
import type { ModelAnswer } from './call-model.js'
import { checkOutput } from './check-output.js'
import { callModels } from './fall-back.js'
import type { Answer, Loop, NewCall } from './loop.js'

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
  { assignment }: Loop,
  answer: ModelAnswer,
  iteration: number,
  isLast: boolean,
): Promise<Sequel> {
  const { task, history } = assignment
  const stopReason = stopReasonOf(answer, iteration, isLast)
  if (stopReason === 'TOOL_USE') return { stopReason }
  const result = afterUnopenedThinking(textOf(answer.blocks))
  const responses = history.flatMap((message) =>
    message.taskId === task.id && message.kind === 'ASSISTANT' ? message.body : [],
  )
  if (!task.outputSchema) {
    // A model may give its answer beside a call, and then have nothing to add.
    const lastText = [...responses.map(({ blocks }) => textOf(blocks)), result].findLast((text) => !isBlank(text))
    return { stopReason, end: { status: 'COMPLETED', stopReason, result: lastText ?? result } }
  }

  const output = await checkOutput(result, task.outputSchema)
  if (output.fault === undefined)
    return { stopReason, end: { status: 'COMPLETED', stopReason, result, outputJson: output.json } }
  const fault =
    { MAX_TOKENS: 'it was cut off at maxTokens', REFUSAL: 'the model refused' }[stopReason as string] ?? output.fault
  const corrections = responses.filter(({ outputFault }) => outputFault)
  if (corrections.length < mostCorrections && !isLast && stopReason !== 'REFUSAL')
    return { stopReason, outputFault: fault }
  return {
    stopReason,
    end: { status: 'FAILED', code: 'INVALID_OUTPUT', message: `The answer does not fit outputSchema: ${fault}` },
  }
}

function answerOf({ assignment }: Loop, tools: TaskTools, response: ModelAnswer, sequel: Sequel): Answer {
  const { stopReason, end, outputFault } = sequel
  const refusal = `Not run: ${whyNotRun[stopReason] ?? 'the response did not end in a request for tools'}.`
  const calls: NewCall[] = []
  const blocks = response.blocks.map((block): StoredBlock => {
    if (block.type !== 'call') return block
    const id = newId('message')
    const { input, inputJson, inputFault } = block
    const body = { callId: block.id, toolName: block.name, input, inputJson, inputFault }
    const fresh = { body, status: 'PENDING', awaiting: null, approved: null, repeatable: null } as const
    const verdict = stopReason === 'TOOL_USE' ? tools.judge(fresh, assignment.agent) : undefined
    calls.push({ id, body, awaiting: verdict?.do === 'wait' ? verdict.for : null, ...(!verdict && { refusal }) })
    return { type: 'call', toolUseId: id }
  })
  const { prefix, countRatio, refusedImages, stopDetails, citations, record } = response
  const notes = {
    citations,
    prefix,
    countRatio,
    stopDetails,
    outputFault,
    unsealsEarlier: response.unsealed || undefined,
    refusedImages,
  }
  return {
    record,
    body: { model: record.model, stopReason, blocks, ...notes },
    calls,
    end,
    heardThrough: heardThrough(assignment),
  }
}

/** Calls the model and stores its response. If that is the task's answer, the same step ends the task, and it gives true. */
export async function respond(loop: Loop): Promise<boolean> {
  const { assignment, sink } = loop
  const iteration = assignment.task.iterations + 1
  const isLast = iteration >= assignment.agent.maxIterations
  const tools = await loop.tools.list()
  const response = await callModels(
    loop,
    { tools: tools.offeredUnder(assignment.agent), guidance: tools.guidance },
    isLast,
  )
  try {
    const sequel = await sequelOf(loop, response, iteration, isLast)
    const hasEnded = await sink.answer(answerOf(loop, tools, response, sequel))
    assignment.task.iterations = iteration
    return hasEnded
  } catch (error) {
    await sink.recordCall(response.record)
    throw error
  }
}
