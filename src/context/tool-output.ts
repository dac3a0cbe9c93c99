import { firstChars, isBlank } from '../lib/text.js'
import { readOnTool } from '../lib/tool-spec.js'
import type { Message, ToolUse } from '../sessions/messages/tables.js'
import { startWithin } from './tokens.js'

export interface ShownOutput {
  text: string
  isError: boolean
  shortened: boolean
  /** The text tells the model how to read the rest. */
  pointsOn: boolean
}

export interface OutputRoom {
  chars: number
  tokens: number
  hasTools: boolean
}

/** The arguments with which to read on from this place. A page that was read so is a part of the first call's result. */
function placeIn({ id, body: { toolName, input } }: ToolUse, offset: number) {
  return toolName === readOnTool ? { id: input.id, from: Number(input.from) + offset } : { id, from: offset }
}

/** As much of a call's result as there is room for. */
export function outputOf(call: ToolUse, result: Message | undefined, room: OutputRoom): ShownOutput {
  if (result?.kind !== 'TOOL_RESULT')
    return { text: 'Outcome unknown: this call has no result.', isError: true, shortened: false, pointsOn: false }
  const { text: whole, isError, thrown } = result.body
  const start = firstChars(whole, room.chars)
  const kept = startWithin(start, room.tokens)
  if (kept.length === whole.length)
    return { text: isBlank(whole) ? '(no output)' : whole, isError, shortened: false, pointsOn: false }

  const mark = kept === start ? `[Cut after ${room.chars} characters.]` : '[The rest is cut to fit the context.]'
  const pointsOn = room.hasTools && !thrown
  const { toolName, input } = call.body
  if (toolName === 'load_skill' && pointsOn) {
    const advice = `[To read on, call load_skill with offset ${Number(input.offset ?? 0) + kept.length}.]`
    return { text: [kept, advice, mark].join('\n'), isError, shortened: true, pointsOn: false }
  }
  const advice = `[To read on, call ${readOnTool} with ${JSON.stringify(placeIn(call, kept.length))}.]`
  return { text: [kept, ...(pointsOn ? [advice] : []), mark].join('\n'), isError, shortened: true, pointsOn }
}
