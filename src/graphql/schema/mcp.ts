import { answerSeconds, type McpFailure } from '../../tools/mcp/mcp.js'
import { findFailingServers, type McpStatus, readMcpStatus, reloadMcp } from '../../tools/mcp/operator.js'
import { type ConnectionRecord, mostRecords } from '../../tools/mcp/records.js'
import { builder } from '../builder.js'
import { workspaceArg } from './connection.js'
import { objectOf } from './types.js'

const McpConnectionRef = objectOf<ConnectionRecord>(
  'McpConnection',
  "One session's connection to one MCP server.",
  (t) => ({
    server: t.exposeString('server', { description: 'Its name in the config.' }),
    sessionId: t.exposeID('sessionId', { description: 'The session that it serves.' }),
    connected: t.exposeBoolean('connected', { description: 'Turns false within a minute if its node is lost.' }),
    toolCount: t.exposeInt('toolCount', { description: 'How many tools it offers. 0 unless it is connected.' }),
    error: t.exposeString('error', { description: 'Why it could not be opened, or was lost.', nullable: true }),
  }),
)

const McpStatusRef = objectOf<McpStatus>('McpStatus', 'The MCP servers of all nodes.', (t) => ({
  configured: t.exposeStringList('configured', { description: 'The servers that the config names.' }),
  connections: t.expose('connections', {
    description: `As last recorded by the workers: open ones first, then the newest, up to ${mostRecords}.`,
    type: [McpConnectionRef],
  }),
}))

const McpFailureRef = objectOf<McpFailure>('McpFailure', 'An MCP server that cannot be used.', (t) => ({
  server: t.exposeString('server', { description: 'Its name in the config.' }),
  error: t.exposeString('error', { description: 'Why. Null for all but the operator.', nullable: true }),
}))

const ReloadMcpPayload = objectOf<string[]>('ReloadMcpPayload', 'The result of reading the MCP config again.', (t) => ({
  servers: t.stringList({ description: 'The servers that it names.', resolve: (names) => names }),
}))

builder.queryField('mcpStatus', (t) =>
  t.field({
    description: 'Operator only. The MCP servers and their connections.',
    type: McpStatusRef,
    resolve: (_root, _args, { core, actor }) => readMcpStatus(core, actor),
  }),
)

builder.queryField('failingMcpServers', (t) =>
  t.field({
    description: `For admins. Tries the workspace's MCP servers for up to ${answerSeconds} seconds, less those that need a session's value or answered within the last minute.`,
    type: [McpFailureRef],
    args: workspaceArg,
    resolve: (_root, { workspaceId }, { core, actor }) => findFailingServers(core, actor, workspaceId),
  }),
)

builder.mutationField('reloadMcp', (t) =>
  t.field({
    description:
      'Operator only. Reads the MCP config again; every node uses it from its next connection on. A bad file is refused and the old one stays.',
    type: ReloadMcpPayload,
    resolve: (_root, _args, { core, actor }) => reloadMcp(core, actor),
  }),
)
