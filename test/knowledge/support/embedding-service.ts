import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'

/** Each is one dimension, so texts are near when they speak of the same thing in other words. */
const topics = [/cat|kitten|feline/gi, /car|automobile|vehicle/gi, /bread|loaf|sourdough/gi]

/** A strict stand-in for an OpenAI-compatible embeddings endpoint. The model `reversed` turns its dimensions round. */
export async function startEmbeddingService() {
  const service = { requests: [], status: 200, failures: 0, longestInput: 8192, url: '', close: () => {} }

  function answer({ model, input, encoding_format }) {
    if (service.failures-- > 0) return [500, {}]
    if (service.status !== 200) return [service.status, { error: { message: 'Not now, sk-embedding-key' } }]
    const fits = (text) => text && text.length <= service.longestInput && !text.includes('POISON')
    if (encoding_format !== 'float' || input.length > 2048 || !input.every(fits))
      return [400, { error: { message: 'Bad input' } }]
    const data = input.map((text, index) => {
      const counts = topics.map((topic) => text.match(topic)?.length ?? 0)
      return { index, embedding: [...(model === 'reversed' ? counts.reverse() : counts), 0.1] }
    })
    return [200, { data: data.reverse(), usage: { prompt_tokens: 1000 * input.length } }]
  }

  const server = createServer(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(404).end()
    const body = await json(request)
    service.requests.push(body)
    const [status, reply] = request.url === '/v1/embeddings' ? answer(body) : [404, {}]
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(reply))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  service.url = `http://127.0.0.1:${server.address().port}/v1`
  service.close = () => server.close().closeAllConnections()
  return service
}
