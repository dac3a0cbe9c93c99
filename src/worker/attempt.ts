import { setTimeout as sleep } from 'node:timers/promises'
import { insertContextBuild } from '../context/builds.js'
import { totalTokens } from '../context/sections.js'
import type { ContextSection } from '../context/tables.js'
import { estimateTokens } from '../context/tokens.js'
import type { Statement } from '../db/executor.js'
import { newId } from '../lib/ids.js'
import { backoffMs } from '../lib/wait.js'
import {
  type ModelRequest,
  ProviderError,
  type ResponseBlock,
  type ResponseStop,
  type Usage,
} from '../models/provider.js'
import { ResponseBuilder } from '../models/response-builder.js'
import { discardDraft } from '../sessions/messages/drafts.js'
import { checkBudgets } from '../usage/budget.js'
import { insertUsage } from '../usage/records.js'
import type { Work } from './core.js'

/** A provider that asks for a longer wait is out of quota, and the task fails rather than hold its slot. */
const longestRetryWaitMs = 60_000

export interface ModelCall {
  request: Omit<ModelRequest, 'model'>
  sections: ContextSection[]
  budget: number
  compacted: boolean
  /** Whether its deltas go to the session's log. */
  streamed: boolean
}

export interface Response {
  messageId: string
  blocks: ResponseBlock[]
  stop: ResponseStop
  /** The provider's count of the input, over our estimate. */
  countRatio: number | undefined
  /** Its usage and its context build, for the caller to store. Storing them twice does no harm. */
  records: Statement<unknown>[]
}

const inputOf = (usage: Usage) => usage.inputTokens + usage.cacheReadTokens + usage.cacheWriteTokens

/** Providers count the output at its end. Without an estimate, a call that is cancelled just before would be free. */
function usageSoFar({ usage, blocks }: ResponseBuilder, inputTokens: number): Usage | undefined {
  const streamed = estimateTokens(blocks.map((block) => ('text' in block ? block.text : '')).join(''))
  if (streamed === 0) return usage
  const counted = usage ?? { inputTokens, outputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0 }
  return { ...counted, outputTokens: Math.max(counted.outputTokens, streamed) }
}

async function recordsOf(
  { core, assignment, log }: Work,
  call: ModelCall,
  messageId: string,
  counted?: Usage,
  billed = counted,
) {
  const { task, agent, model } = assignment
  const { workspaceId, sessionId, requesterId: userId, id: taskId } = task
  const build = insertContextBuild({
    id: newId('contextBuild'),
    sessionId,
    taskId,
    iteration: task.iterations + 1,
    model,
    budgetTokens: call.budget,
    estimatedTokens: totalTokens(call.sections),
    actualTokens: counted ? inputOf(counted) : null,
    compacted: call.compacted,
    layout: { sections: call.sections },
  })
  if (!billed) return [build]
  const costUsd = await core.prices.costOf(model, billed)
  if (costUsd === null && assignment.capped)
    log.warn({ model }, 'No budget counts this call: set its price in RUNWIRE_MODEL_PRICES')
  return [
    build,
    insertUsage({
      id: messageId,
      workspaceId,
      agentId: agent.id,
      userId,
      sessionId,
      taskId,
      chargedAbove: assignment.chargedAbove,
      model,
      ...billed,
      costUsd,
    }),
  ]
}

/** For a call that gave no message. Its records are no part of the conversation, so they need no fence. */
export async function storeRecords({ core, log }: Work, records: Statement<unknown>[]): Promise<void> {
  await Promise.all(records.map((record) => core.db.all(record))).catch((err: unknown) =>
    log.warn({ err }, "A model call's usage was not recorded"),
  )
}

/** One call to the provider, within the budgets. */
async function attempt(work: Work, call: ModelCall): Promise<Response> {
  const { core, run, assignment } = work
  const { provider, model } = core.models.resolve(assignment.model)
  if (assignment.capped || work.hasCalledModel) await run.patiently(() => checkBudgets(core, assignment))
  work.hasCalledModel = true

  const messageId = newId('message')
  const estimate = totalTokens(call.sections)
  let calledAt: number | undefined = performance.now()
  const response = new ResponseBuilder((kind, text) => {
    if (!call.streamed) return
    run.stream.push(kind === 'text' ? 'TextDelta' : 'ThinkingDelta', messageId, text)
    if (calledAt !== undefined) core.meter.firstDelta((performance.now() - calledAt) / 1000)
    calledAt = undefined
  })
  try {
    const stop = await provider.respond({ ...call.request, model }, response, run.signal)
    const { usage, blocks } = response
    core.meter.modelCalled('completed', usage)
    const countRatio = usage && inputOf(usage) / estimate
    return { messageId, blocks, stop, countRatio, records: await recordsOf(work, call, messageId, usage) }
  } catch (error) {
    core.meter.modelCalled(run.signal.aborted ? 'interrupted' : 'failed', response.usage)
    await storeRecords(work, await recordsOf(work, call, messageId, response.usage, usageSoFar(response, estimate)))
    throw error
  }
}

/** Declares void what a failed call streamed, then waits. A cancel cuts the wait short. */
export async function prepareToRepeat({ run, log }: Work, failure: ProviderError, waitMs: number): Promise<void> {
  log.warn({ reason: failure.message, waitMs: Math.round(waitMs) }, 'A model call failed, and is made again')
  await run.write((session, task) => discardDraft(session, task, 'The model call broke off.'))
  await sleep(waitMs, undefined, { signal: run.signal })
}

/** Repeats a call that failed for a passing reason, within bounds. `handledAbove` exempts a failure. */
export async function attemptWithRetries(
  work: Work,
  call: ModelCall,
  handledAbove: (failure: ProviderError) => boolean = () => false,
): Promise<Response> {
  for (let retries = 0; ; retries++) {
    try {
      return await attempt(work, call)
    } catch (error) {
      if (!(error instanceof ProviderError) || error.remedy !== 'retry' || handledAbove(error)) throw error
      const waitMs = error.retryAfterMs ?? backoffMs(retries, 500, 8000)
      if (retries >= work.core.modelRetries || waitMs > longestRetryWaitMs) throw error
      await prepareToRepeat(work, error, waitMs)
    }
  }
}
