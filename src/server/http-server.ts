import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import type { ApiCore } from '../graphql/context.js'
import { Documents } from '../graphql/documents.js'
import { messageOf, SetupError } from '../lib/errors.js'
import { atMost } from '../lib/wait.js'
import { EventStreams } from '../protocols/event-streams.js'
import { createGraphqlHandler } from './graphql-http.js'
import { SocketServer } from './graphql-ws.js'
import type { Metrics } from './metrics.js'
import { createRouter, pathOf } from './routes.js'
import type { Settings } from './settings.js'

/** Longer than the 60 seconds of common load balancers, so that they close an idle connection first. */
const keepAliveMs = 75_000
const lastRequestsMs = 2000

export interface HttpServer {
  url: string
  close(): Promise<void>
}

function urlOf({ address, port }: AddressInfo): string {
  if (address === '0.0.0.0' || address === '::') return `http://127.0.0.1:${port}`
  return `http://${address.includes(':') ? `[${address}]` : address}:${port}`
}

export async function listen(core: ApiCore, metrics: Metrics, settings: Settings): Promise<HttpServer> {
  const { PORT, HOST, RUNWIRE_ROLE } = settings
  const { origins } = core
  const documents = RUNWIRE_ROLE === 'worker' ? undefined : new Documents(core.limits)
  const streams = new EventStreams(core)
  const graphql = documents && createGraphqlHandler(core, documents, origins)
  const router = createRouter({ ...core, streams }, metrics, graphql)
  const server = createServer({ keepAliveTimeout: keepAliveMs }, router)
  await once(server.listen({ port: PORT, host: HOST, backlog: 4096 }), 'listening').catch((error: unknown) => {
    throw new SetupError(`Cannot listen on HOST ${HOST} and PORT ${PORT}: ${messageOf(error)}`)
  })

  const sockets = documents && new SocketServer(core, documents)
  metrics.gauge('sockets', 'Open WebSockets.', () => sockets?.size ?? 0)
  server.on('upgrade', (request, stream, head) => {
    const known = sockets && pathOf(request) === '/graphql'
    if (known && origins.mayOpenSocket(request.headers)) return sockets.upgrade(request, stream, head)
    stream
      .on('error', () => {})
      .end(`HTTP/1.1 ${known ? '403 Forbidden' : '404 Not Found'}\r\nconnection: close\r\n\r\n`)
  })

  return {
    url: urlOf(server.address() as AddressInfo),
    async close() {
      const closed = new Promise((resolve) => server.close(resolve))
      streams.close()
      await sockets?.close()
      await atMost(lastRequestsMs, closed)
      server.closeAllConnections()
    },
  }
}
