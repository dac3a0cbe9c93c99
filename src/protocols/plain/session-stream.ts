import { Hono, type HonoRequest } from 'hono'
import { acceptCaller, type Caller } from '../../access/caller.js'
import { badInput, hasCode, RunwireError } from '../../lib/errors.js'
import { followSession } from '../../sessions/follow.js'
import type { ProtocolCore } from '../core.js'
import { cors } from '../cors.js'
import { eventStreamHeaders } from '../event-streams.js'
import { type NodeEnv, only } from '../http.js'
import { formats, readFrames } from './frames.js'

const highestSequence = 2 ** 31 - 1
/** Has an EventSource reconnect after a second. */
const opening = 'retry: 1000\n\n'
const cutShort = (error: RunwireError | undefined) => (error ? `: ${error.code}\n\n` : '')

function cursorOf(request: HonoRequest): number {
  const resumed = request.header('last-event-id')
  const text = resumed || request.query('after') || '0'
  if (/^\d+$/.test(text) && Number(text) <= highestSequence) return Number(text)
  throw badInput(resumed ? 'Last-Event-ID' : 'after', `must be a whole number from 0 to ${highestSequence}`)
}

function formatOf(request: HonoRequest) {
  const create = formats.get(request.query('format') || 'native')
  if (!create) throw badInput('format', `must be ${[...formats.keys()].join(' or ')}`)
  return create()
}

/** A URL ends up in histories and in the logs of proxies, so only the narrowest kind of token may stand in one. */
async function callerOf(core: ProtocolCore, request: HonoRequest): Promise<Caller> {
  const authorization = request.header('authorization')
  const caller = await acceptCaller(core, authorization ?? request.query('token'))
  if (authorization !== undefined || caller.actor.isEndUser) return caller
  const message = 'Only an end user\'s token may go in the URL. Send this one as "Authorization: Bearer TOKEN".'
  throw new RunwireError('UNAUTHENTICATED', message)
}

/** Serves a session's log as plain server-sent events. */
export const sessionStreamRoutes = (core: ProtocolCore) =>
  new Hono<NodeEnv>()
    .all(
      '/sessions/:id{\\w+}/stream',
      cors(core.origins, 'GET', 'authorization, cache-control, content-type, last-event-id'),
      only('GET', 'OPTIONS'),
      async ({ req, env }) => {
        const caller = await callerOf(core, req)
        const [format, after] = [formatOf(req), cursorOf(req)]
        const following = await followSession(core, caller.actor, req.param('id'), after, format.rewind)
        const texts = (signal: AbortSignal) => readFrames({ events: following.events, format, after, caller, signal })
        return core.streams.send(env.outgoing, caller, following, { opening, texts, cutShort })
      },
    )
    .onError((error, { req }) => {
      if (!hasCode(error, 'UNAVAILABLE') || !req.header('accept')?.includes('text/event-stream')) throw error
      // An EventSource comes back after a stream that ends, and never after a 503.
      return new Response(opening + cutShort(error), { headers: eventStreamHeaders })
    })
