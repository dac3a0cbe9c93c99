import { setTimeout as sleep } from 'node:timers/promises'
import type { Recipe } from '../context/recipe.js'
import { totalTokens } from '../context/sections.js'
import { estimateTokens } from '../context/tokens.js'
import { newId } from '../lib/ids.js'
import { withLegalParameters, withOwnParameters } from '../models/parameter-names.js'
import {
  type CallUsage,
  inputTokensOf,
  mayPass,
  type Prompt,
  ProviderError,
  type ResponseBlock,
  type ResponseStop,
} from '../models/provider.js'
import { ResponseBuilder } from '../models/response-builder.js'
import { textOf } from '../sessions/messages/content.js'
import type { Citation } from '../sessions/messages/tables.js'
import { citationsOf, sourcesIn } from './citations.js'
import type { Calling, CallRecord, Loop } from './loop.js'

export interface ModelCall extends Pick<CallRecord, 'sections' | 'budget' | 'compacted'> {
  request: Prompt
  /** Without one, the request itself is stored. */
  recipe?: Recipe
  /** Whether its deltas go to the session's log. */
  streamed: boolean
}

export interface Response {
  blocks: ResponseBlock[]
  stop: ResponseStop
  stopDetails: string | undefined
  citations: Citation[] | undefined
  /** The provider's count of the input, over our estimate. */
  countRatio: number | undefined
  /** For the caller to store. */
  record: CallRecord
}

const writtenIn = (block: ResponseBlock) =>
  block.type === 'call' ? JSON.stringify(block.input) : 'text' in block ? block.text : ''

/** Providers count the output at its end, and some never. Without an estimate, such a call would be free. */
function usageSoFar({ usage, blocks }: ResponseBuilder, inputTokens: number): CallUsage | undefined {
  const streamed = estimateTokens(blocks.map(writtenIn).join(''))
  if (streamed === 0) return usage
  const counted = usage ?? { inputTokens, outputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0 }
  return { ...counted, outputTokens: Math.max(counted.outputTokens, streamed) }
}

async function attempt({ model, sink }: Calling, { request, streamed, ...built }: ModelCall): Promise<Response> {
  const estimate = totalTokens(built.sections)
  const prepared = await model.prepare(withLegalParameters(request), estimate)
  const shape = { recipe: { parts: { prompt: request } }, ...built, model: model.id, facts: prepared.facts }
  const messageId = newId('message')
  const sources = sourcesIn(request)
  const response = new ResponseBuilder((kind, text) => streamed && sink.delta(kind, messageId, text), sources.size > 0)
  try {
    const stop = await model.respond(prepared, response)
    response.endBlock()
    const { usage, stopDetails, claims } = response
    const citations = claims.length > 0 ? citationsOf(textOf(response.blocks), claims, sources) : undefined
    const record = {
      ...shape,
      messageId,
      quirks: response.quirks,
      counted: usage,
      billed: usage ?? usageSoFar(response, estimate),
    }
    // With each web search, the provider counts the input again.
    const countRatio = usage && !usage.webSearches ? inputTokensOf(usage) / estimate : undefined
    return { blocks: withOwnParameters(request, response.blocks), stop, stopDetails, citations, countRatio, record }
  } catch (error) {
    await sink.recordCall({
      ...shape,
      messageId,
      quirks: response.quirks,
      counted: response.usage,
      billed: usageSoFar(response, estimate),
    })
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
  loop: Calling,
  call: ModelCall,
  handledAbove: (failure: ProviderError) => boolean = () => false,
): Promise<Response> {
  for (let retries = 0; ; retries++) {
    try {
      return await attempt(loop, call)
    } catch (error) {
      if (!(error instanceof ProviderError) || !mayPass(error) || handledAbove(error)) throw error
      const waitMs = loop.model.retryWaitMs(error, retries)
      if (waitMs === undefined) throw error
      await prepareToRepeat(loop, error, waitMs)
    }
  }
}
