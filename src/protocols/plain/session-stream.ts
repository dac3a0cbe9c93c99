import { once } from 'node:events'
import type { IncomingMessage, ServerResponse } from 'node:http'
import { type ApiCore, Context } from '../../graphql/context.js'
import { badInput, hasCode, RunwireError } from '../../lib/errors.js'
import { answer } from '../../server/answer.js'
import type { Origins } from '../../server/origins.js'
import { pathOf, type Route } from '../../server/routes.js'
import { followSession } from '../../sessions/follow.js'
import { formats, readFrames } from './frames.js'

const heartbeatMs = 15_000
const reconnectMs = 1000
const highestSequence = 2 ** 31 - 1

function cursorOf({ headers }: IncomingMessage, query: URLSearchParams): number {
  const resumed = headers['last-event-id']
  const text = String(resumed || query.get('after') || 0)
  if (/^\d+$/.test(text) && Number(text) <= highestSequence) return Number(text)
  throw badInput(resumed ? 'Last-Event-ID' : 'after', `must be a whole number from 0 to ${highestSequence}`)
}

function formatOf(query: URLSearchParams) {
  const create = formats.get(query.get('format') || 'native')
  if (!create) throw badInput('format', `must be ${[...formats.keys()].join(' or ')}`)
  return create()
}

function begin(response: ServerResponse): void {
  response.writeHead(200, {
    'content-type': 'text/event-stream; charset=utf-8',
    'cache-control': 'no-store, no-transform',
    'x-accel-buffering': 'no',
    // Or the connection would outlive its stream, and hold up a shutdown.
    connection: 'close',
  })
  response.write(`retry: ${reconnectMs}\n\n`)
}

/** Serves `/sessions/:id/stream`: a session's log as plain server-sent events. */
export class SessionStreams {
  private readonly open = new Set<AbortController>()
  private closed = false

  constructor(
    private readonly core: ApiCore,
    private readonly origins: Origins,
  ) {}

  readonly route: Route = async (request, response) => {
    const path = pathOf(request) ?? ''
    const sessionId = /^\/sessions\/(\w+)\/stream$/.exec(path)?.[1]
    if (!sessionId) return answer(response, 404, 'Not found.\n')
    response.setHeaders(this.origins.streamHeadersFor(request.headers.origin))
    if (request.method === 'OPTIONS') return response.writeHead(204).end()
    if (request.method !== 'GET') return answer(response, 405, 'Use GET.\n', { allow: 'GET, OPTIONS' })
    try {
      await this.serve(request, response, sessionId, new URLSearchParams(request.url?.slice(path.length)))
    } catch (error) {
      if (!hasCode(error, 'UNAVAILABLE') || !request.headers.accept?.includes('text/event-stream')) throw error
      // An EventSource comes back after a stream that ends, and never after a 503.
      begin(response)
      response.end(`: ${error.code}\n\n`)
    }
  }

  /** Ends every stream, so that its client reconnects. */
  close(): void {
    this.closed = true
    for (const stream of this.open) stream.abort()
  }

  /** A URL ends up in histories and in the logs of proxies, so only the narrowest kind of token may stand in one. */
  private async authenticate(
    { headers }: IncomingMessage,
    response: ServerResponse,
    query: URLSearchParams,
  ): Promise<Context> {
    const caller = await Context.open(this.core, headers.authorization ?? query.get('token'), response)
    if (headers.authorization !== undefined || caller.actor.isEndUser) return caller
    const message = 'Only an end user\'s token may go in the URL. Send this one as "Authorization: Bearer TOKEN".'
    throw new RunwireError('UNAUTHENTICATED', message)
  }

  private async serve(request: IncomingMessage, response: ServerResponse, sessionId: string, query: URLSearchParams) {
    const { core } = this
    const caller = await this.authenticate(request, response, query)
    const [format, after] = [formatOf(query), cursorOf(request, query)]
    const { events, scope } = await followSession(core, caller.actor, sessionId, after, format.rewind)

    const stream = new AbortController()
    const { signal } = stream
    const unwatch = core.accessWatch.add(
      { scope, context: caller, end: (why) => stream.abort(why) },
      caller.accessVersion,
    )
    const heartbeat = setInterval(() => response.writableNeedDrain || response.write(':\n\n'), heartbeatMs)
    signal.addEventListener('abort', () => {
      this.open.delete(stream)
      clearInterval(heartbeat)
      unwatch()
      void events.return()
      // A client that has stopped reading would never take the end.
      response.setTimeout(heartbeatMs, () => response.destroy())
      response.end(signal.reason instanceof RunwireError ? `: ${signal.reason.code}\n\n` : '')
    })
    this.open.add(stream)
    response.once('close', () => stream.abort())
    begin(response)
    if (this.closed || response.destroyed) stream.abort()

    try {
      for await (const text of readFrames(core.db, { events, format, after, caller, signal })) {
        if (signal.aborted) break
        if (!response.write(text)) await once(response, 'drain', { signal })
      }
    } catch (err) {
      if (!signal.aborted && !(err instanceof RunwireError)) core.log.error({ err }, 'A stream hit an internal error')
      stream.abort(err)
    }
  }
}
