import type { IncomingMessage } from 'node:http'
import type { Duplex } from 'node:stream'
import type { ExecutionResult } from 'graphql'
import { handleProtocols, makeServer } from 'graphql-ws'
import { WebSocket, WebSocketServer } from 'ws'
import { type ApiCore, Context } from '../graphql/context.js'
import type { Documents } from '../graphql/documents.js'
import { publicError } from '../graphql/errors.js'
import { type Operation, prepare, run, subscribe } from '../graphql/operation.js'
import { Subscription } from '../graphql/subscription.js'
import type { Limit } from '../lib/limit.js'
import { atMost } from '../lib/wait.js'

const pingEveryMs = 15_000
/** Past this much unsent data, a socket's subscriptions wait for it, holding only their cursors. */
const mostBufferedBytes = 64 * 1024
const messageTooBig = 1009
const serviceRestart = 1012

interface Peer {
  /** For clients that send the token with the upgrade request. */
  authorization: string | undefined
  stream: Duplex
}

/** Header names reach connectionParams in any case, and GraphiQL nests them. */
function authorizationIn(params: Record<string, unknown> | undefined): unknown {
  const entries = [...Object.entries(params ?? {}), ...Object.entries(params?.headers ?? {})]
  return entries.find(([name]) => name.toLowerCase() === 'authorization')?.[1]
}

/** graphql-ws sends a result as `next`, and only what an iterator throws as `error`. */
async function* failing({ errors }: ExecutionResult): AsyncGenerator<ExecutionResult> {
  if (errors) throw errors[0]
  yield* []
}

/** ws refuses a message from its header, before buffering it, and closes with no reason. This gives one. */
const explainingTooBig = (limit: Limit) =>
  class extends WebSocket {
    override close(code?: number, reason?: string | Buffer): void {
      super.close(code, code === messageTooBig ? `LIMIT_EXCEEDED: ${limit.refusal('The message').message}` : reason)
    }
  } as typeof WebSocket

/** Serves the graphql-transport-ws protocol. Every operation is authenticated on its own, with current rights. */
export class SocketServer {
  private readonly sockets: WebSocketServer
  private readonly silent = new WeakSet<WebSocket>()
  private readonly pinger = setInterval(() => this.ping(), pingEveryMs)
  private readonly protocol

  constructor(
    private readonly core: ApiCore,
    documents: Documents,
  ) {
    this.sockets = new WebSocketServer({
      noServer: true,
      WebSocket: explainingTooBig(core.limits.socketMessageBytes),
      handleProtocols,
      maxPayload: core.limits.socketMessageBytes.value,
    })
    this.protocol = makeServer<Record<string, unknown>, Peer>({
      // The default of 3 seconds drops healthy clients of a node that stalls, whose timers run before it reads.
      connectionInitWaitTimeout: pingEveryMs,
      onSubscribe: async ({ connectionParams, subscriptions, extra }, _id, request) => {
        try {
          core.limits.socketSubscriptions.check(
            Object.keys(subscriptions).length,
            'The number of operations on this socket',
          )
          return prepare(
            documents,
            request,
            await Context.open(
              core,
              authorizationIn(connectionParams) ?? extra.authorization,
              extra.stream,
              request.extensions ?? undefined,
            ),
          )
        } catch (error) {
          return [publicError(error, core.log)]
        }
      },
      execute: (operation) => run(operation as Operation),
      subscribe: async (operation) => {
        const result = await subscribe(operation as Operation)
        return result instanceof Subscription ? result : failing(result)
      },
    })
  }

  get size(): number {
    return this.sockets.clients.size
  }

  upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): void {
    this.sockets.handleUpgrade(request, stream, head, (socket) =>
      this.serve(socket, stream, request.headers.authorization),
    )
  }

  /** Closes every socket with a code that clients retry. */
  async close(): Promise<void> {
    clearInterval(this.pinger)
    for (const socket of this.sockets.clients) socket.close(serviceRestart, 'The server is shutting down.')
    await atMost(1000, new Promise((resolve) => this.sockets.close(resolve)))
    for (const socket of this.sockets.clients) socket.terminate()
  }

  private serve(socket: WebSocket, stream: Duplex, authorization: string | undefined): void {
    const closed = this.protocol.opened(
      {
        protocol: socket.protocol,
        send: (message) => send(socket, stream, message),
        close: (code, reason) => socket.close(code, reason),
        onMessage: (handle) =>
          socket.on('message', (data) =>
            handle(data.toString()).catch((err: unknown) => {
              this.core.log.error({ err }, 'A socket hit an internal error')
              socket.close(4500, 'Internal error')
            }),
          ),
      },
      { authorization, stream },
    )
    // ws closes the socket itself after an error, with a code that says which.
    socket.on('error', () => {})
    socket.on('pong', () => this.silent.delete(socket))
    socket.once('close', (code, reason) => void closed(code, reason.toString()))
  }

  private ping(): void {
    for (const socket of this.sockets.clients) {
      if (this.silent.has(socket)) socket.terminate()
      this.silent.add(socket)
      socket.ping()
    }
  }
}

/** Messages of one turn of the event loop leave in one packet. */
function send(socket: WebSocket, stream: Duplex, message: string): Promise<void> | undefined {
  if (socket.readyState !== socket.OPEN) return new Promise((resolve) => setImmediate(resolve))
  if (!stream.writableCorked) {
    stream.cork()
    process.nextTick(() => stream.uncork())
  }
  if (socket.bufferedAmount + message.length > mostBufferedBytes)
    return new Promise((resolve) => socket.send(message, () => resolve()))
  socket.send(message)
  return undefined
}
