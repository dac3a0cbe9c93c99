// Compiled and run against the installed package, with its declarations checked too.
import { type CustomTool, createServer } from 'runwire'
import { Chat, Client } from 'runwire/client'

const shout: CustomTool = {
  name: 'shout',
  description: 'Shouts.',
  inputSchema: { type: 'object' },
  readOnly: true,
  run: ({ text }) => String(text).toUpperCase(),
}
const server = await createServer({ env: { PORT: '0', RUNWIRE_LOG_LEVEL: 'error' }, tools: [shout] })
const client = new Client(server.url, server.adminToken ?? '')
const { createAgent } = await client.request<{ createAgent: { agent: { id: string } } }>(
  'mutation { createAgent(input: { name: "Loud", tools: ["shout"] }) { agent { id } } }',
)

const chat = new Chat(client, { agentId: createAgent.agent.id })
chat.subscribe(({ ended, messages }) => {
  if (!ended) return
  for (const message of messages) if (message.__typename === 'ToolUse') console.log(message.result?.output)
  chat.close()
  void server.stop()
})
// @ts-expect-error The types would be of no use if they took anything.
const _text: Parameters<Chat['send']>[0] = 1
await chat.send('shout {"text": "hello"}')
