import { isBlank } from '../lib/text.js'
import { type Endpoint, quote } from './failures.js'
import { ProviderError, type ResponseStop } from './provider.js'
import type { ResponseBuilder } from './response-builder.js'

const finished = /^(stop|end_turn|eos|complete|tool.calls|tool_use|function_call)/i
const cutOff = /length|max_(output_)?tokens|window_exceeded/i
const filtered = /content.filter|safety|prohibited|recitation|blocklist|spii|sensitive|refusal|guardrail/i
const broken = /error|abort|interrupt|malformed|unexpected|insufficient|failed|timeout/i

/** The stop of a response that did not run to its end, after which no unfinished call may be kept. */
export const earlyStopOf = (reason: string): ResponseStop | undefined =>
  filtered.test(reason) ? 'REFUSAL' : cutOff.test(reason) ? 'MAX_TOKENS' : undefined

/**
 * Reads any server's finish reason, once the response holds its calls. Those decide the stop, since some servers finish
 * with `stop` in spite of them. A reason that is not known counts as an end only if something was said.
 */
export function stopOf(endpoint: Endpoint, reason: string, response: ResponseBuilder): ResponseStop {
  response.endBlock()
  const early = earlyStopOf(reason)
  if (early === 'REFUSAL') response.stopDetails ??= quote(endpoint, reason)
  if (early) return early
  const hasCalls = response.blocks.some(({ type }) => type === 'call')
  const hasText = response.blocks.some((block) => block.type === 'text' && !isBlank(block.text))
  if (broken.test(reason) || !(hasCalls || hasText || finished.test(reason))) {
    const why = reason ? `with "${quote(endpoint, reason)}"` : 'with no reason'
    throw new ProviderError(`${endpoint.name} ended the response ${why}, before it was complete.`, 'retry')
  }
  return hasCalls ? 'TOOL_USE' : 'END_TURN'
}
