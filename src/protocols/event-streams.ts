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
  headers?: Record<string, string>
  /** The stream ends when these do. The next is asked for only once the client has room for it. */
  texts(signal: AbortSignal): AsyncIterable<string>
  /**
   * The last text of a stream that is cut short. It gets no error for a shutdown or an internal fault. With no text
   * the connection is broken, for clients that take any clean end for success.
   */
  cutShort(error: RunwireError | undefined): string | undefined
}

/** Holds requests open on a log, each for as long as its caller may see it. */
export class EventStreams {
  private readonly open = new Set<AbortController>()
  private closed = false

  constructor(private readonly core: { accessWatch: AccessWatch; log: Log }) {}

  /** Writes to Node's response, which spares each reader a web stream. The route returns what this gives. */
  async send(response: ServerResponse, caller: Caller, following: Following, telling: Telling) {
    const heartbeat = setInterval(() => response.writableNeedDrain || response.write(':\n\n'), heartbeatMs)
    let whole = false
    response.writeHead(200, { ...eventStreamHeaders, ...telling.headers }).write(telling.opening)
    const stream = this.hold(response, caller, following, (reason) => {
      clearInterval(heartbeat)
      // A client that has stopped reading would never take the end.
      response.setTimeout(heartbeatMs, () => response.destroy())
      const last = whole ? '' : telling.cutShort(reason instanceof RunwireError ? reason : undefined)
      if (last === undefined) response.destroy()
      else response.end(last)
    })
    const { signal } = stream

    try {
      for await (const text of telling.texts(signal)) {
        if (signal.aborted) break
        if (!response.write(text)) await once(response, 'drain', { signal })
      }
      whole = true
      stream.abort()
    } catch (err) {
      if (!signal.aborted && !(err instanceof RunwireError))
        this.core.log.error({ err }, 'A stream hit an internal error')
      stream.abort(err)
    }
    return RESPONSE_ALREADY_SENT
  }

  /** For an answer that is sent in one piece. It throws if the events were ended before `work` was done. */
  async wait<Result>(
    response: ServerResponse,
    caller: Caller,
    following: Following,
    work: (signal: AbortSignal) => Promise<Result>,
  ) {
    const stream = this.hold(response, caller, following)
    const { signal } = stream
    try {
      const result = await work(signal)
      if (!signal.aborted) return result
      throw signal.reason instanceof RunwireError
        ? signal.reason
        : new RunwireError('UNAVAILABLE', 'The server is shutting down.')
    } finally {
      stream.abort()
    }
  }

  /** Ends every stream, so that its client reconnects. */
  close(): void {
    this.closed = true
    for (const stream of this.open) stream.abort()
  }

  private hold(
    response: ServerResponse,
    caller: Caller,
    { events, scope }: Following,
    onEnd?: (reason: unknown) => void,
  ) {
    const stream = new AbortController()
    const watched = { scope, context: caller, end: (why: unknown) => stream.abort(why) }
    const unwatch = this.core.accessWatch.add(watched, caller.accessVersion)
    stream.signal.addEventListener('abort', () => {
      this.open.delete(stream)
      unwatch()
      void events.return()
      onEnd?.(stream.signal.reason)
    })
    this.open.add(stream)
    response.once('close', () => stream.abort())
    if (this.closed || response.destroyed) stream.abort()
    return stream
  }
}
