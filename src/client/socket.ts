import { createClient, type Client as Socket } from 'graphql-ws/client'

const pingEveryMs = 10_000
const answerWithinMs = 10_000
const normalClosure = 1000

/** For Node 20. graphql-ws drops its listeners when it closes a handshake, whose error would then end the process. */
async function loadWs(): Promise<unknown> {
  const { default: Ws } = await import('ws')
  return class extends Ws {
    constructor(url: string, protocol: string) {
      super(url, protocol)
      this.on('error', () => {})
    }
  }
}

/** It connects when first needed and closes when unused. Retries are off, since they would keep the first cursor. */
export async function openSocket(
  url: string,
  token: string,
  onConnection: (connected: boolean) => void,
): Promise<Socket> {
  let silence: ReturnType<typeof setTimeout> | undefined
  // A connection that has gone silent tells nobody, so a missing answer has to end it.
  const expectWordWithin = (ms: number) => {
    clearTimeout(silence)
    silence = setTimeout(() => socket.terminate(), ms)
  }
  const socket = createClient({
    url,
    webSocketImpl: globalThis.WebSocket ?? (await loadWs()),
    connectionParams: { authorization: `Bearer ${token}` },
    retryAttempts: 0,
    keepAlive: pingEveryMs,
    on: {
      connecting: () => expectWordWithin(answerWithinMs),
      ping: (received) => received || expectWordWithin(answerWithinMs),
      // graphql-ws pings again only after a pong, which may never come.
      message: () => expectWordWithin(pingEveryMs + answerWithinMs),
      connected: () => onConnection(true),
      error: () => onConnection(false),
      closed(event) {
        clearTimeout(silence)
        if ((event as { code: number }).code !== normalClosure) onConnection(false)
      },
    },
  })
  return socket
}
