// Mastra's own server, with memory in PostgreSQL. The argument `durable` makes the agent durable.
import { once } from 'node:events'
import { createAnthropic } from '@ai-sdk/anthropic'
import { Agent } from '@mastra/core/agent'
import { createDurableAgent } from '@mastra/core/agent/durable'
import { Mastra } from '@mastra/core/mastra'
import { createNodeServer } from '@mastra/deployer/server'
import { Memory } from '@mastra/memory'
import { PostgresStore } from '@mastra/pg'

const { DATABASE_URL, MODEL, ANTHROPIC_BASE_URL, PORT } = process.env
const storage = new PostgresStore({ id: 'bench', connectionString: DATABASE_URL })
await storage.init()
const agent = new Agent({
  id: 'bench',
  name: 'Bench',
  instructions: 'Answer.',
  model: createAnthropic({ baseURL: `${ANTHROPIC_BASE_URL}/v1` })(MODEL),
  memory: new Memory({ storage }),
})
const mastra = new Mastra({
  agents: { bench: process.argv[2] === 'durable' ? createDurableAgent({ agent }) : agent },
  storage,
  logger: false,
  server: { host: '127.0.0.1', port: Number(PORT) },
})

const server = await createNodeServer(mastra, { tools: {} })
server.keepAliveTimeout = 600_000
if (!server.listening) await once(server, 'listening')
console.log(`http://127.0.0.1:${PORT}`)
