import { once } from 'node:events'
import { createServer } from 'node:http'

/** Takes the tool calls of every node. A call blocks until the test answers it. */
export async function startToolDesk() {
  const calls = []
  const server = createServer((request, response) => {
    calls.push({ name: request.url.slice(1), answer: (text) => response.end(text) })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    names: () => calls.map(({ name }) => name),
    /** The first, second or later call, once it has come. */
    async call(number) {
      while (calls.length < number) await once(server, 'request')
      return calls[number - 1]
    },
    close() {
      server.closeAllConnections()
      server.close()
    },
  }
}
