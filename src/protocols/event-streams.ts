import { once } from 'node:events'
import type { ServerResponse } from 'node:http'
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response'
import type { Caller } from '../access/caller.js'
import type { AccessWatch } from '../access/watch.js'
import { RunwireError } from '../lib/errors.js'
import type { Log } from '../lib/log.js'
import type { Following } from '../sessions/follow.js'

const heartbeatMs = 15_000

export const eventStreamHeaders = {
  'content-type': 'text/event-stream; charset=utf-8',
  'cache-control': 'no-store, no-transform',
  'x-accel-buffering': 'no',
  // Or the connection would outlive its stream, and hold up a shutdown.
  connection: 'close',
}

/** One protocol's telling of a log. Every text is whole server-sent events. */
export interface Telling {
  opening: string
  /** The stream ends when these do. The next is asked for only once the client has room for it. */
  texts(signal: AbortSignal): AsyncIterable<string>
  /** The last text of a stream that is cut short. It gets no error for a shutdown or an internal fault. */
  cutShort(error: RunwireError | undefined): string
}

/** Sends logs as server-sent events, each for as long as its caller may see it. */
export class EventStreams {
  private readonly open = new Set<AbortController>()
  private closed = false

  constructor(private readonly core: { accessWatch: AccessWatch; log: Log }) {}

  /** Writes to Node's response, which spares each reader a web stream. The route returns what this gives. */
  async send(response: ServerResponse, caller: Caller, { events, scope }: Following, telling: Telling) {
    const { accessWatch, log } = this.core
    const stream = new AbortController()
    const { signal } = stream
    const unwatch = accessWatch.add({ scope, context: caller, end: (why) => stream.abort(why) }, caller.accessVersion)
    const heartbeat = setInterval(() => response.writableNeedDrain || response.write(':\n\n'), heartbeatMs)
    let whole = false
    signal.addEventListener('abort', () => {
      this.open.delete(stream)
      clearInterval(heartbeat)
      unwatch()
      void events.return()
      // A client that has stopped reading would never take the end.
      response.setTimeout(heartbeatMs, () => response.destroy())
      response.end(whole ? '' : telling.cutShort(signal.reason instanceof RunwireError ? signal.reason : undefined))
    })
    this.open.add(stream)
    response.once('close', () => stream.abort())
    response.writeHead(200, eventStreamHeaders).write(telling.opening)
    if (this.closed || response.destroyed) stream.abort()

    try {
      for await (const text of telling.texts(signal)) {
        if (signal.aborted) break
        if (!response.write(text)) await once(response, 'drain', { signal })
      }
      whole = true
      stream.abort()
    } catch (err) {
      if (!signal.aborted && !(err instanceof RunwireError)) log.error({ err }, 'A stream hit an internal error')
      stream.abort(err)
    }
    return RESPONSE_ALREADY_SENT
  }

  /** Ends every stream, so that its client reconnects. */
  close(): void {
    this.closed = true
    for (const stream of this.open) stream.abort()
  }
}
