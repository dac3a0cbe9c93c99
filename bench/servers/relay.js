// The floor: one write for each delta, and no storage.
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import Anthropic from '@anthropic-ai/sdk'

const anthropic = new Anthropic({ maxRetries: 0, openTelemetry: false })

const server = createServer({ keepAliveTimeout: 600_000 }, async (request, response) => {
  const { prompt } = await json(request)
  const events = await anthropic.messages.create({
    model: process.env.MODEL,
    max_tokens: 8192,
    stream: true,
    messages: [{ role: 'user', content: prompt }],
  })
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  for await (const { type, delta } of events) {
    if (type === 'content_block_delta') response.write(`data: ${JSON.stringify({ text: delta.text })}\n\n`)
  }
  response.end()
})
server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`))
