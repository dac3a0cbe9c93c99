import { isMember } from '../../access/rules.js'
import { httpToolsOf } from '../../tools/http/http-tools.js'
import type { ListedTool } from '../../tools/mcp/tables.js'
import { builder } from '../builder.js'
import type { Context } from '../context.js'
import { workspaceArg } from './connection.js'
import { objectOf } from './types.js'

export const ToolRef = objectOf<ListedTool>('Tool', 'Something that a model can call.', (t) => ({
  name: t.exposeString('name', { description: "As the model calls it, and as an agent's `tools` names it." }),
  description: t.exposeString('description', { description: 'What the model is told of it.' }),
  inputSchema: t.expose('inputSchema', { description: 'The JSON Schema of its arguments.', type: 'JSON' }),
  readOnly: t.exposeBoolean('readOnly', { description: "If false, the agent's write policy applies." }),
}))

const UnusableToolRef = objectOf<ListedTool>('UnusableTool', "An MCP server's tool that no model is offered.", (t) => ({
  name: t.exposeString('name', { description: 'The name that it would have.' }),
  reason: t.string({ description: 'What is wrong with it.', resolve: ({ fault }) => `${fault}.` }),
}))

async function toolsOf({ core, actor }: Context, workspaceId: string | null | undefined): Promise<ListedTool[]> {
  const standing = await actor.enter(core.db, workspaceId)
  if (!isMember(standing)) return []
  const { workspaceId: id } = standing
  const [http, remote] = await Promise.all([core.db.all(httpToolsOf(id)), core.mcp.offeredTo(id)])
  const own = core.toolbox.tools.filter(({ name, yields }) => !yields || !http.some((tool) => tool.name === name))
  return [...own, ...http.filter(({ name }) => !core.ownToolNames.has(name)), ...remote].sort((a, b) =>
    a.name < b.name ? -1 : 1,
  )
}

builder.queryFields((t) => ({
  tools: t.field({
    description: 'The tools that an agent can be given, by name. Those of MCP servers are as last recorded.',
    type: [ToolRef],
    args: workspaceArg,
    resolve: async (_root, args, context) => (await toolsOf(context, args.workspaceId)).filter(({ fault }) => !fault),
  }),
  unusableTools: t.field({
    description: 'The tools of MCP servers that `tools` leaves out, and why.',
    type: [UnusableToolRef],
    args: workspaceArg,
    resolve: async (_root, args, context) => (await toolsOf(context, args.workspaceId)).filter(({ fault }) => fault),
  }),
}))
