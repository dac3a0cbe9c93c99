import { EventEmitter, once } from 'node:events'
import { createServer } from 'node:http'
import { createServer as createSecureServer } from 'node:https'
import { text } from 'node:stream/consumers'
import { Webhook } from 'standardwebhooks'

export const allowPrivate = { RUNWIRE_ALLOW_PRIVATE_WEBHOOKS: 'true' }
const allTopics = ['TASK_COMPLETED', 'TASK_FAILED', 'TASK_CANCELLED', 'TASK_WAITING']

/** A partner's server on loopback. `answer` is given each response and its request, and may leave it hanging. */
export async function startReceiver(answer = (response) => response.end(), tls = undefined) {
  const arrivals = new EventEmitter()
  const server = tls ? createSecureServer(tls) : createServer()
  server.on('request', async (incoming, response) => {
    const body = await text(incoming).catch(() => undefined)
    if (body === undefined) return
    const request = { path: incoming.url, headers: incoming.headers, body, response }
    receiver.requests.push(request)
    receiver.answer(response, request)
    arrivals.emit('request')
  })
  server.on('connection', () => receiver.connections++)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address()

  const receiver = {
    answer,
    port,
    url: `${tls ? 'https' : 'http'}://127.0.0.1:${port}/hook`,
    requests: [],
    connections: 0,
    id: undefined,
    secret: undefined,

    async register(api, input = {}) {
      const fields = { url: receiver.url, topics: allTopics, ...input }
      const { webhook, secret } = await api.mutate('createWebhook', fields, 'webhook { id } secret')
      return Object.assign(receiver, { id: webhook.id, secret })
    },

    /** Throws unless the request's signature holds. */
    verify: ({ body, headers }) => new Webhook(receiver.secret).verify(body, headers),

    /** The verified payload of the request with this index, once it has come. */
    async payload(index = 0) {
      while (receiver.requests.length <= index) await once(arrivals, 'request')
      return receiver.verify(receiver.requests[index])
    },

    close() {
      server.closeAllConnections()
      server.close()
    },
  }
  return receiver
}

const deliveryFields = 'id topic task { id } attempts lastStatusCode lastError nextAttemptAt deliveredAt'

export async function deliveriesOf(api, { id }) {
  return (await api.read('node', id, `... on Webhook { deliveries(first: 200) { nodes { ${deliveryFields} } } }`))
    .deliveries.nodes
}
