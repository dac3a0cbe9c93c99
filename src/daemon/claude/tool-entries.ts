import type { RunOutputInput } from '../../client/daemon.generated.js'
import { isPlainObject, isTooDeep, maxJsonDepth } from '../../lib/json.js'
import { limitDefaults } from '../../lib/limit.js'
import { firstBytes } from '../../lib/text.js'
import type { Block } from './stream-json.js'

const { jsonBytes, toolOutputChars } = limitDefaults

export function cutText(text: string, bytes: number): string {
  const kept = firstBytes(text, bytes)
  return kept.length === text.length ? text : `${kept}\n[Cut: ${text.length - kept.length} more characters.]`
}

/** Long fields are cut first, so that a path beside a file's content stays readable. */
function cutInput(input: unknown): unknown {
  // The request wraps the input in a few levels of its own.
  if (isTooDeep(input, maxJsonDepth - 8)) return { cut: '[Cut: nested too deeply.]' }
  const fits = (value: unknown) => Buffer.byteLength(JSON.stringify(value)) <= jsonBytes
  if (fits(input)) return input
  const fields = Object.entries(isPlainObject(input) ? input : { input })
  const shorter = Object.fromEntries(
    fields.map(([name, value]) => [name, typeof value === 'string' ? cutText(value, jsonBytes / 4) : value]),
  )
  return fits(shorter) ? shorter : { cut: cutText(JSON.stringify(input), jsonBytes / 4) }
}

export const callEntry = ({ id, name, input }: Extract<Block, { type: 'tool_use' }>): RunOutputInput => ({
  toolUse: { callId: id, toolName: name, input: cutInput(input ?? {}) },
})

export function resultEntry({ tool_use_id, content, is_error }: Extract<Block, { type: 'tool_result' }>) {
  const whole = typeof content === 'string' ? content : content.map(({ type, text }) => text ?? `[${type}]`).join('\n')
  return { toolResult: { callId: tool_use_id, [is_error ? 'error' : 'output']: cutText(whole, toolOutputChars) } }
}
