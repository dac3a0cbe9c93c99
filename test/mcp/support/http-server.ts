import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js'
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js'
import { createServer as createEverything } from '@modelcontextprotocol/server-everything/dist/server/index.js'

/** The MCP project's server-everything on loopback: over streamable HTTP, and at `/sse` over the older transport. */
export async function startHttpServer() {
  const sessions = new Map()
  const cleanups = []
  const remote = {
    url: '',
    /** Each request's `verb`, MCP `method` and `authorization`. */
    requests: [],
    /** Answers the next call of a tool in the server's place. */
    onCall: undefined,
    /** The latest stream of the older transport. */
    stream: undefined,
    forgetSessions: () => sessions.clear(),
    close() {
      for (const cleanup of cleanups) cleanup()
      server.closeAllConnections()
      server.close()
    },
  }

  async function newSession() {
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => void sessions.set(id, transport),
    })
    return serve(transport)
  }

  async function serve(transport) {
    const everything = createEverything()
    cleanups.push(() => everything.cleanup(transport.sessionId))
    await everything.server.connect(transport)
    return transport
  }

  const server = createServer(async (request, response) => {
    const { authorization, 'mcp-session-id': id } = request.headers
    const body = request.method === 'POST' ? await json(request).catch(() => undefined) : undefined
    remote.requests.push({ verb: request.method, method: body?.method, authorization, meta: body?.params?._meta })
    if (authorization?.includes('revoked')) return response.writeHead(401).end(`Refused: ${authorization}`)
    if (request.url === '/sse') {
      const stream = new SSEServerTransport('/messages', response)
      sessions.set(stream.sessionId, stream)
      remote.stream = response
      return serve(stream)
    }
    const [, streamId] = request.url.split('?sessionId=')
    const transport = (id ?? streamId) ? sessions.get(id ?? streamId) : await newSession()
    if (!transport) return response.writeHead(404).end()
    const { onCall } = remote
    const handle = streamId ? 'handlePostMessage' : 'handleRequest'
    if (!onCall || body?.method !== 'tools/call') return transport[handle](request, response, body)
    remote.onCall = undefined
    onCall(response)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  remote.url = `http://127.0.0.1:${server.address().port}/mcp`
  return remote
}
