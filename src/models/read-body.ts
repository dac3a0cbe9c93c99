import { createParser, type EventSourceMessage } from 'eventsource-parser'

/** Hands the text of a response to `read` as it comes. If `read` throws, the connection is closed. */
export async function readText(response: Response, read: (text: string) => void): Promise<void> {
  const decoder = new TextDecoder()
  for await (const bytes of (response.body ?? []) as unknown as AsyncIterable<Uint8Array>)
    read(decoder.decode(bytes, { stream: true }))
}

/** The same for server-sent events that have data. */
export async function readEvents(response: Response, read: (event: EventSourceMessage) => void): Promise<void> {
  const parser = createParser({ onEvent: (event) => event.data && read(event) })
  await readText(response, (text) => parser.feed(text))
  // Some servers close without the blank line that ends their last event.
  parser.feed('\n\n')
}
