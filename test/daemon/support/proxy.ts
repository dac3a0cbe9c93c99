import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'

/** Stands between a daemon and the server. `meddle` gets a report's input and `pass`, and gives the reply, or none. */
export async function startProxy(api, meddle, onClaim = (_claim) => {}) {
  const server = createServer(async (request, response) => {
    const gone = new AbortController()
    response.on('close', () => gone.abort())
    try {
      const body = await json(request)
      const headers = { 'content-type': 'application/json', authorization: request.headers.authorization }
      const sent = { method: 'POST', headers, signal: gone.signal }
      const pass = async () => (await fetch(`${api.url}/graphql`, { ...sent, body: JSON.stringify(body) })).json()
      const reply = await (body.variables.input ? meddle(body.variables.input, pass) : pass())
      if (reply?.data?.claimTask?.claim) onClaim(reply.data.claimTask.claim)
      if (reply) response.setHeader('content-type', 'application/json').end(JSON.stringify(reply))
    } catch {
      // The server is down, or the daemon has hung up.
    }
    if (!response.writableEnded) response.destroy()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  return `http://127.0.0.1:${server.address().port}`
}
