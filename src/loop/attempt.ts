import { setTimeout as sleep } from 'node:timers/promises'
import { totalTokens } from '../context/sections.js'
import { estimateTokens } from '../context/tokens.js'
import { newId } from '../lib/ids.js'
import { backoffMs } from '../lib/wait.js'
import {
  inputTokensOf,
  type ModelRequest,
  ProviderError,
  type ResponseBlock,
  type ResponseStop,
  type Usage,
} from '../models/provider.js'
import { ResponseBuilder } from '../models/response-builder.js'
import type { CallRecord, Loop } from './loop.js'

/** A provider that asks for a longer wait is out of quota, and the task fails rather than hold its slot. */
const longestRetryWaitMs = 60_000

export interface ModelCall extends Pick<CallRecord, 'sections' | 'budget' | 'compacted'> {
  request: Omit<ModelRequest, 'model'>
  /** Whether its deltas go to the session's log. */
  streamed: boolean
}

export interface Response {
  blocks: ResponseBlock[]
  stop: ResponseStop
  /** The provider's count of the input, over our estimate. */
  countRatio: number | undefined
  /** For the caller to store. */
  record: CallRecord
}

/** Providers count the output at its end. Without an estimate, a call that is cancelled just before would be free. */
function usageSoFar({ usage, blocks }: ResponseBuilder, inputTokens: number): Usage | undefined {
  const streamed = estimateTokens(blocks.map((block) => ('text' in block ? block.text : '')).join(''))
  if (streamed === 0) return usage
  const counted = usage ?? { inputTokens, outputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0 }
  return { ...counted, outputTokens: Math.max(counted.outputTokens, streamed) }
}

async function attempt({ model, sink }: Loop, { request, streamed, ...shape }: ModelCall): Promise<Response> {
  const prepared = await model.prepare(request)
  const messageId = newId('message')
  const estimate = totalTokens(shape.sections)
  const response = new ResponseBuilder((kind, text) => streamed && sink.delta(kind, messageId, text))
  try {
    const stop = await model.respond(prepared, response)
    const { usage, blocks } = response
    const record = { ...shape, messageId, counted: usage, billed: usage }
    return { blocks, stop, countRatio: usage && inputTokensOf(usage) / estimate, record }
  } catch (error) {
    await sink.recordCall({ ...shape, messageId, counted: response.usage, billed: usageSoFar(response, estimate) })
    throw error
  }
}

/** Declares void what a failed call streamed, then waits. A cancel cuts the wait short. */
export async function prepareToRepeat(
  { sink, signal, log }: Loop,
  failure: ProviderError,
  waitMs: number,
): Promise<void> {
  log.warn({ reason: failure.message, waitMs: Math.round(waitMs) }, 'A model call failed, and is made again')
  await sink.discardDraft()
  await sleep(waitMs, undefined, { signal })
}

/** Repeats a call that failed for a passing reason, within bounds. `handledAbove` exempts a failure. */
export async function attemptWithRetries(
  loop: Loop,
  call: ModelCall,
  handledAbove: (failure: ProviderError) => boolean = () => false,
): Promise<Response> {
  for (let retries = 0; ; retries++) {
    try {
      return await attempt(loop, call)
    } catch (error) {
      if (!(error instanceof ProviderError) || error.remedy !== 'retry' || handledAbove(error)) throw error
      const waitMs = error.retryAfterMs ?? backoffMs(retries, 500, 8000)
      if (retries >= loop.model.retries || waitMs > longestRetryWaitMs) throw error
      await prepareToRepeat(loop, error, waitMs)
    }
  }
}
