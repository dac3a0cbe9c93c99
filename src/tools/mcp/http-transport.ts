import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { atMost } from '../../lib/wait.js'
import type { Launch } from './launch.js'
import { mostMessageBytes, type TransportOwner, tooLarge } from './transport.js'

const terminateMs = 2000

/** The SDK reads a body of any size into memory. */
const boundedFetch = (owner: TransportOwner) => async (url: string | URL, init?: RequestInit) => {
  const response = await fetch(url, init)
  const isRedirect = response.status >= 300 && response.status < 400
  if (!response.body || isRedirect) return response
  let bytes = 0
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      bytes += chunk.length
      if (bytes <= mostMessageBytes) return controller.enqueue(chunk)
      // The stream of notifications may rightly grow this long, and the SDK opens it again.
      if (init?.method === 'POST') owner.lose(tooLarge)
      controller.error(new Error(tooLarge))
    },
  })
  return new Response(response.body.pipeThrough(counter), { status: response.status, headers: response.headers })
}

/** Streamable HTTP that ends its session when it closes. */
export class HttpTransport extends StreamableHTTPClientTransport {
  private closed: Promise<void> | undefined

  constructor({ url, headers }: Launch & { type: 'http' }, owner: TransportOwner) {
    super(new URL(url), { requestInit: { headers }, fetch: boundedFetch(owner) })
  }

  override close(): Promise<void> {
    this.closed ??= atMost(terminateMs, this.terminateSession())
      .catch(() => {})
      .then(() => super.close())
    return this.closed
  }
}
