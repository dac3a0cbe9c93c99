import type { IncomingMessage, RequestListener } from 'node:http'
import { getRequestListener, RequestError } from '@hono/node-server'
import { Hono } from 'hono'
import { compress } from 'hono/compress'
import { sql } from 'kysely'
import { authenticate } from '../access/authenticate.js'
import type { ApiCore } from '../graphql/context.js'
import { RunwireError } from '../lib/errors.js'
import { unlessAborted } from '../lib/wait.js'
import { a2aRoutes } from '../protocols/a2a/routes.js'
import { agUiRoutes } from '../protocols/ag-ui/routes.js'
import { aiSdkRoutes } from '../protocols/ai-sdk/routes.js'
import type { ProtocolCore } from '../protocols/core.js'
import { exportRoutes } from '../protocols/exports.js'
import { fileRoutes } from '../protocols/files.js'
import { frameRoutes } from '../protocols/frames.js'
import { hookRoutes } from '../protocols/hooks.js'
import { answer, httpFor, type NodeEnv, only } from '../protocols/http.js'
import { mcpRoutes } from '../protocols/mcp/routes.js'
import { mcpOAuthRoutes } from '../protocols/mcp-oauth.js'
import { openAiRoutes } from '../protocols/openai/routes.js'
import { sessionStreamRoutes } from '../protocols/plain/session-stream.js'
import { toolCallbackRoutes } from '../protocols/tool-callbacks.js'
import { serveClient, serveConsole } from './console.js'
import type { Metrics } from './metrics.js'

const protocols: ((core: ProtocolCore) => Hono<NodeEnv>)[] = [
  sessionStreamRoutes,
  hookRoutes,
  frameRoutes,
  fileRoutes,
  exportRoutes,
  mcpOAuthRoutes,
  aiSdkRoutes,
  agUiRoutes,
  a2aRoutes,
  openAiRoutes,
  mcpRoutes,
]
const readyWithinMs = 2000

/** As it was sent: neither escapes nor dot segments lead to a route that a proxy's rules meant to bar. */
export const pathOf = ({ url = '' }: IncomingMessage) => url.split('?', 1)[0] ?? ''

/** `graphql` is absent on a worker, which serves only its health, its metrics and tools' callbacks. */
export function createRouter(
  core: ApiCore & ProtocolCore,
  metrics: Metrics,
  graphql?: RequestListener,
): RequestListener {
  const { db, log, draining } = core
  const app = new Hono<NodeEnv>({ getPath: (_request, options) => pathOf(options?.env?.incoming as IncomingMessage) })
  app.all('/healthz', () => answer(200, 'ok\n'))
  app.all('/readyz', async () => {
    if (draining.aborted) return answer(503, 'shutting down\n')
    if (db.isDiskFull) return answer(503, "the database's disk is full\n")
    return unlessAborted(db.all(sql`select 1`), AbortSignal.timeout(readyWithinMs)).then(
      () => answer(200, 'ok\n'),
      () => answer(503, 'the database cannot be reached\n'),
    )
  })
  app.all('/metrics', async ({ req }) => {
    const actor = await authenticate(core, req.header('authorization'))
    if (!actor.isOperator) return answer(403, "Metrics need the operator's token.\n")
    return answer(200, await metrics.render(), { 'content-type': metrics.contentType })
  })
  // On workers too: with no RUNWIRE_PUBLIC_URL, a callback URL names the node that made the call.
  app.route('/', toolCallbackRoutes(core))
  if (graphql) {
    app.on('ALL', ['/', '/assets/:name{.*}'], only('GET', 'HEAD'), compress(), serveConsole)
    app.all('/client.js', only('GET', 'HEAD'), compress(), serveClient)
    for (const routes of protocols) app.route('/', routes(core))
  }
  const notFound = () => answer(404, 'Not found.\n')
  function refuse(err: unknown): Response {
    if (err instanceof RequestError) return notFound()
    if (err instanceof RunwireError) {
      const { status, headers } = httpFor(err.code, err.details)
      return answer(status, `${err.message}\n`, headers)
    }
    log.error({ err }, 'A request hit an internal error')
    return answer(500, 'Internal error.\n')
  }
  app.notFound(notFound).onError(refuse)

  const route = getRequestListener(app.fetch, {
    errorHandler: refuse,
    // The globals belong to the application that embeds the server.
    overrideGlobalObjects: false,
    // It would close the connection of a client that is still sending, before that has read its refusal.
    autoCleanupIncoming: false,
    // For health checks in HTTP/1.0, which name no host.
    hostname: 'localhost',
  })
  return (request, response) => {
    // So that a client's next request finds another node.
    if (draining.aborted) response.setHeader('connection', 'close')
    // Yoga has a fetch layer of its own, and the busiest path need not pass through two.
    return (graphql && pathOf(request) === '/graphql' ? graphql : route)(request, response)
  }
}
