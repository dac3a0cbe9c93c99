import { createClient, type Client as Socket } from 'graphql-ws/client'

const pingEveryMs = 10_000
const answerWithinMs = 10_000

/** It connects when first needed, closes when unused, and never retries: it would resubscribe from the first cursor. */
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
    webSocketImpl: globalThis.WebSocket ?? (await import('ws')).default,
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
