import { fromUser } from '../sessions/messages/parts.js'
import type { Message } from '../sessions/messages/tables.js'

const leftOut = '[Left out, because the model refused this turn.]'

function emptied(message: Message): Message {
  if (message.kind === 'USER')
    return { ...message, body: { ...message.body, parts: fromUser([{ type: 'text', text: leftOut }]) } }
  if (message.kind === 'TOOL_RESULT') return { ...message, body: { ...message.body, text: leftOut, parts: [] } }
  if (message.kind === 'TOOL_USE') return message
  return { ...message, body: { ...message.body, blocks: message.body.blocks.filter(({ type }) => type === 'call') } }
}

/**
 * A provider refuses every request that holds what it once refused, which may be the user's words or a tool's. Of such
 * a turn only the calls stay, so that their effects are not repeated.
 */
export function withoutRefusedTurns(history: Message[]): Message[] {
  const isRefusal = (message: Message) => message.kind === 'ASSISTANT' && message.body.stopReason === 'REFUSAL'
  if (!history.some(isRefusal)) return history
  const turns: Message[][] = [[]]
  // A steering message may stand between a call and its result, which belongs to the call's turn.
  const turnOfResult = new Map<string | null, Message[] | undefined>()
  for (const message of history) {
    if (message.kind === 'USER') turns.push([])
    const turn = turnOfResult.get(message.id) ?? turns.at(-1)
    turn?.push(message)
    if (message.resultId) turnOfResult.set(message.resultId, turn)
  }
  return turns.flatMap((turn) => (turn !== turns.at(-1) && turn.some(isRefusal) ? turn.map(emptied) : turn))
}
