import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http'
import { sql } from 'kysely'
import { authenticate } from '../access/authenticate.js'
import type { ApiCore } from '../graphql/context.js'
import { RunwireError } from '../lib/errors.js'
import { unlessAborted } from '../lib/wait.js'
import { answer, httpFor } from './answer.js'
import { serveConsole } from './console.js'
import { serveFrame } from './frames.js'
import { serveHook } from './hooks.js'
import type { Metrics } from './metrics.js'

export type Route = (request: IncomingMessage, response: ServerResponse) => unknown

const readyWithinMs = 2000

export const pathOf = ({ url = '' }: IncomingMessage) => url.split('?', 1)[0]

/** A route such as `/frames/*` takes every path below it. */
const folderOf = (request: IncomingMessage) => pathOf(request)?.replace(/^(\/[^/]+\/).*/, '$1*')

const onlyGet =
  (route: Route): Route =>
  (request, response) =>
    request.method === 'GET' || request.method === 'HEAD'
      ? route(request, response)
      : answer(response, 405, 'Use GET.\n', { allow: 'GET, HEAD' })

/** `graphql` and `streams` are absent on a worker, which serves only its health and its metrics. */
export function createRouter(
  core: ApiCore,
  metrics: Metrics,
  graphql: Route | undefined,
  streams: Route | undefined,
): RequestListener {
  const { db, log, draining } = core
  const routes = new Map<string | undefined, Route>()
  routes.set('/healthz', (_request, response) => answer(response, 200, 'ok\n'))
  routes.set('/readyz', async (_request, response) => {
    if (draining.aborted) return answer(response, 503, 'shutting down\n')
    const reached = await unlessAborted(db.all(sql`select 1`), AbortSignal.timeout(readyWithinMs)).catch(
      () => undefined,
    )
    answer(response, reached ? 200 : 503, reached ? 'ok\n' : 'the database cannot be reached\n')
  })
  routes.set('/metrics', async (request, response) => {
    const actor = await authenticate(db, request.headers.authorization)
    if (!actor.isOperator) return answer(response, 403, "Metrics need the operator's token.\n")
    answer(response, 200, await metrics.render(), { 'content-type': metrics.contentType })
  })
  if (streams) routes.set('/sessions/*', streams)
  if (graphql) {
    routes.set('/graphql', graphql)
    routes.set(
      '/frames/*',
      onlyGet((request, response) => serveFrame(core, request, response)),
    )
    routes.set('/', onlyGet(serveConsole)).set('/assets/*', onlyGet(serveConsole))
    routes.set('/hooks/*', (request, response) => serveHook(core, request, response))
  }

  return async (request, response) => {
    // So that a client's next request finds another node.
    if (draining.aborted) response.setHeader('connection', 'close')
    try {
      const route = routes.get(pathOf(request)) ?? routes.get(folderOf(request))
      await (route ? route(request, response) : answer(response, 404, 'Not found.\n'))
    } catch (err) {
      if (response.headersSent) response.destroy()
      else if (err instanceof RunwireError) {
        const { status, headers } = httpFor(err.code, err.details)
        answer(response, status, `${err.message}\n`, headers)
      } else {
        log.error({ err }, 'A request hit an internal error')
        answer(response, 500, 'Internal error.\n')
      }
    }
  }
}
