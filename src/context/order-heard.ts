import type { Message } from '../sessions/messages/tables.js'

/** The history with each message that a response crossed moved behind that response and its calls. */
export function inOrderHeard(history: Message[]): Message[] {
  const crossedBy = (message: Message) => (message.kind === 'ASSISTANT' && message.body.crossed) || []
  const crossed = new Set(history.flatMap(crossedBy))
  if (crossed.size === 0) return history
  const ordered: Message[] = []
  const [held, due]: [Message[], Message[]] = [[], []]
  for (const message of history) {
    if (message.kind === 'USER' || message.kind === 'ASSISTANT') ordered.push(...due.splice(0))
    ;(crossed.has(message.id) ? held : ordered).push(message)
    if (crossedBy(message).length > 0) due.push(...held.splice(0))
  }
  return [...ordered, ...due]
}
