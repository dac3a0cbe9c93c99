// The LangGraph library with checkpoints in PostgreSQL, behind the same wrapper as the relay.
import { randomUUID } from 'node:crypto'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { ChatAnthropic } from '@langchain/anthropic'
import { PostgresSaver } from '@langchain/langgraph-checkpoint-postgres'
import { createAgent } from 'langchain'

const { DATABASE_URL, MODEL, ANTHROPIC_BASE_URL } = process.env
const checkpointer = PostgresSaver.fromConnString(DATABASE_URL)
await checkpointer.setup()
const model = new ChatAnthropic({ model: MODEL, anthropicApiUrl: ANTHROPIC_BASE_URL })
const agent = createAgent({ model, tools: [], checkpointer })

const server = createServer({ keepAliveTimeout: 600_000 }, async (request, response) => {
  const { prompt } = await json(request)
  const chunks = await agent.stream(
    { messages: [{ role: 'user', content: prompt }] },
    { streamMode: 'messages', configurable: { thread_id: randomUUID() } },
  )
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  for await (const [{ text }] of chunks) {
    if (text) response.write(`data: ${JSON.stringify({ text })}\n\n`)
  }
  response.end()
})
server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`))
