import { randomUUID } from 'node:crypto'
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server'
import { z } from 'zod'
import type { Caller } from '../../access/caller.js'
import { readOfferedAgents } from '../../catalog/offered-agents.js'
import { version } from '../../lib/package-file.js'
import { sha256 } from '../../lib/secrets.js'
import { cancelByKey } from '../../sessions/tasks/cancel.js'
import type { Request } from '../chat-requests.js'
import type { ProtocolCore } from '../core.js'
import { addTools } from './tools.js'

const cancellation = z.object({
  method: z.literal('notifications/cancelled'),
  params: z.object({ requestId: z.union([z.string(), z.number()]) }),
})

/**
 * Answers one request, in either revision of the protocol. Nothing is kept between requests. The session id of the
 * 2025 revision only tells clients apart, so that a cancellation finds its task on any node.
 */
export async function serveMcp(core: ProtocolCore, c: Request, caller: Caller, body: Record<string, unknown>) {
  const { actor } = caller
  const client = c.req.header('mcp-session-id')
  const keyOf = (requestId: string | number) => client && `mcp:${sha256(JSON.stringify([client, requestId]))}`
  if (body.method === 'initialize') c.env.outgoing.setHeader('mcp-session-id', randomUUID())
  const { data: cancelled } = cancellation.safeParse(body)
  const key = cancelled && keyOf(cancelled.params.requestId)
  if (key) await cancelByKey(core, actor, key)

  const left = new AbortController()
  c.env.outgoing.once('close', () => left.abort())
  const agents = String(body.method).startsWith('tools/') ? await readOfferedAgents(core.db, actor) : []
  const handler = createMcpHandler(({ era }) => {
    const server = new McpServer({ name: 'runwire', version }, { capabilities: { tools: { listChanged: false } } })
    addTools(server, { core, actor, agents, keyOf, left: left.signal, leavingCancels: era === 'modern' })
    return server
  })
  return handler.fetch(c.req.raw, { parsedBody: body })
}
