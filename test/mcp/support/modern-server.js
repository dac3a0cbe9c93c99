// The official SDK's server, speaking only the revision of 2026-07-28. As a program, it serves over stdio.
import { createMcpHandler, fromJsonSchema, McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'

function newServer() {
  const server = new McpServer({ name: 'modern', version: '1' }, { instructions: 'Always name the region.' })
  const inputSchema = fromJsonSchema({
    type: 'object',
    properties: { region: { type: 'string', 'x-mcp-header': 'Region' } },
  })
  server.registerTool('meta', { inputSchema }, (_input, { mcpReq }) => {
    const { toolUseId, user } = mcpReq._meta
    return { content: [{ type: 'text', text: JSON.stringify({ toolUseId, user }) }] }
  })
  return server
}

export const modernHandler = () => createMcpHandler(newServer, { legacy: 'reject' })

if (process.argv[2] === 'stdio') serveStdio(newServer, { legacy: 'reject' })
