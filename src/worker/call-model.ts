import { setTimeout as sleep } from 'node:timers/promises'
import { repairHistory } from '../context/repair.js'
import { systemPrompt } from '../context/system-prompt.js'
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
import { checkBudgets } from '../sessions/usage/budget.js'
import { insertUsage, type UsageRecord } from '../sessions/usage/records.js'
import type { Work } from './core.js'

/** A provider that asks for a longer wait is out of quota, and the task fails rather than hold its slot. */
const longestRetryWaitMs = 60_000

export interface ModelAnswer {
  messageId: string
  blocks: ResponseBlock[]
  stop: ResponseStop
  usage: UsageRecord | undefined
  prefix: string
  unsealed: boolean
  offeredTools: boolean
}

function buildRequest({ core, assignment }: Work, model: string, forbidTools: boolean, unseal: boolean) {
  const tools = core.toolbox
    .offeredIn(assignment)
    .map(({ name, description, inputSchema }) => ({ name, description, inputSchema }))
  const system = systemPrompt(
    assignment,
    tools.some(({ name }) => name === 'load_skill'),
  )
  const settings = assignment.agent.runtimeConfig
  const { turns, prefix } = repairHistory(assignment.history, {
    preamble: JSON.stringify([assignment.model, settings, system, tools]),
    hasTools: tools.length > 0,
    toolOutputChars: core.limits.toolOutputChars.value,
    unseal,
  })
  const request: ModelRequest = { model, system, tools, forbidTools, turns, settings }
  return { request, prefix }
}

async function usageRecord(
  { core, assignment }: Work,
  messageId: string,
  usage: Usage | undefined,
): Promise<UsageRecord | undefined> {
  if (!usage) return undefined
  const { task, agent, model } = assignment
  const { workspaceId, sessionId, requesterId: userId, id: taskId } = task
  const costUsd = await core.prices.costOf(model, usage)
  return { id: messageId, workspaceId, agentId: agent.id, userId, sessionId, taskId, model, ...usage, costUsd }
}

/** A call that gave no message is billed all the same. Its record is no part of the session, so it needs no fence. */
export async function recordUnstoredUsage({ core, log }: Work, record: UsageRecord | undefined): Promise<void> {
  if (!record) return
  await core.db
    .all(insertUsage(record))
    .catch((err: unknown) => log.warn({ err }, "A model call's usage was not recorded"))
}

async function attempt(work: Work, forbidTools: boolean, unsealed: boolean): Promise<ModelAnswer> {
  const { core, run, assignment } = work
  const { provider, model } = core.models.resolve(assignment.model)
  if (assignment.capped || work.hasCalledModel) await run.patiently(() => checkBudgets(core, assignment))
  work.hasCalledModel = true
  const { request, prefix } = buildRequest(work, model, forbidTools, unsealed)
  const messageId = newId('message')
  let calledAt: number | undefined = performance.now()
  const response = new ResponseBuilder((kind, text) => {
    run.stream.push(kind === 'text' ? 'TextDelta' : 'ThinkingDelta', messageId, text)
    if (calledAt !== undefined) core.meter.firstDelta((performance.now() - calledAt) / 1000)
    calledAt = undefined
  })
  try {
    const stop = await provider.respond(request, response, run.signal)
    core.meter.modelCalled('completed', response.usage)
    const usage = await usageRecord(work, messageId, response.usage)
    return { messageId, blocks: response.blocks, stop, usage, prefix, unsealed, offeredTools: request.tools.length > 0 }
  } catch (error) {
    core.meter.modelCalled(run.signal.aborted ? 'interrupted' : 'failed', response.usage)
    await recordUnstoredUsage(work, await usageRecord(work, messageId, response.usage))
    throw error
  }
}

/** Streams one response to the log. An attempt that breaks off is declared void before the next begins. */
export async function callModel(work: Work, forbidTools: boolean): Promise<ModelAnswer> {
  const { core, run, log } = work
  let unseal = false
  for (let retries = 0; ; ) {
    try {
      return await attempt(work, forbidTools, unseal)
    } catch (error) {
      if (!(error instanceof ProviderError) || run.signal.aborted) throw error
      if (error.remedy === 'unseal' && !unseal) {
        unseal = true
        continue
      }
      const waitMs = error.retryAfterMs ?? backoffMs(retries, 500, 8000)
      if (error.remedy !== 'retry' || retries++ >= core.modelRetries || waitMs > longestRetryWaitMs) throw error
      log.warn({ reason: error.message, waitMs: Math.round(waitMs) }, 'A model call failed, and is made again')
      await run.write((session, task) => discardDraft(session, task, 'The model call broke off.'))
      await sleep(waitMs, undefined, { signal: run.signal })
    }
  }
}
