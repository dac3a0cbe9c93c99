import { MessageStream } from '@anthropic-ai/sdk/lib/MessageStream'

/** The messages that Anthropic's SDK makes of the lines. It takes one at a time, and refuses two that overlap. */
export async function accumulate(lines) {
  const messages = []
  let events = []
  for (const { event } of lines.filter(({ type }) => type === 'stream_event')) {
    events.push(`${JSON.stringify(event)}\n`)
    if (event.type !== 'message_stop') continue
    messages.push(await MessageStream.fromReadableStream(new Blob(events).stream()).finalMessage())
    events = []
  }
  if (events.length > 0) throw new Error(`A message never stopped: ${events}`)
  return messages
}

export const snapshotsOf = (lines, id) =>
  lines.flatMap(({ type, message }) => (type === 'assistant' && message.id === id ? message.content : []))
