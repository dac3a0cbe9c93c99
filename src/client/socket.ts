import { createClient, type Client as Socket } from 'graphql-ws/client'

const pingEveryMs = 10_000
const answerWithinMs = 10_000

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
  const awaitAnswer = () => {
    clearTimeout(silence)
    silence = setTimeout(() => socket.terminate(), answerWithinMs)
  }
  const socket = createClient({
    url,
    webSocketImpl: globalThis.WebSocket ?? (await loadWs()),
    connectionParams: { authorization: `Bearer ${token}` },
    retryAttempts: 0,
    keepAlive: pingEveryMs,
    on: {
      connecting: awaitAnswer,
      ping: (received) => received || awaitAnswer(),
      message: () => clearTimeout(silence),
      connected: () => onConnection(true),
      closed: () => clearTimeout(silence),
    },
  })
  return socket
}
