import { disconnectMcpServer, listAuthorizations, type McpAuthorization } from '../../tools/mcp/oauth/authorizations.js'
import { authorizeMcpServer, completeMcpAuthorization } from '../../tools/mcp/oauth/flows.js'
import { builder } from '../builder.js'
import { workspaceArg } from './connection.js'
import { objectOf } from './types.js'

const AuthorizationRef = objectOf<McpAuthorization>(
  'McpAuthorization',
  'An MCP server that is used by OAuth.',
  (t) => ({
    server: t.exposeString('server', { description: 'Its name in the config.' }),
    authorized: t.exposeBoolean('authorized', {
      description: 'False until consent is given, and again once it has ended or the server asks for more.',
    }),
    forWorkspace: t.exposeBoolean('forWorkspace', { description: "One admin's consent serves everyone's tasks." }),
  }),
)

const AuthorizePayload = objectOf<string>('AuthorizeMcpServerPayload', 'Where consent is given.', (t) => ({
  url: t.string({ description: 'Send the browser there within 10 minutes.', resolve: (url) => url }),
}))

const serverArgs = builder.args((arg) => ({
  server: arg.string({ description: "The server's name in the config.", required: true }),
  ...workspaceArg,
}))

builder.queryField('mcpAuthorizations', (t) =>
  t.field({
    description: "The MCP servers that need the caller's consent. For admins, those that need the workspace's too.",
    type: [AuthorizationRef],
    args: workspaceArg,
    resolve: (_root, { workspaceId }, { core, actor }) => listAuthorizations(core, actor, workspaceId),
  }),
)

builder.mutationFields((t) => ({
  authorizeMcpServer: t.field({
    description:
      'Begins OAuth consent. The browser comes back to `returnUrl` with `code`, or with `error`, in its query.',
    type: AuthorizePayload,
    args: {
      ...serverArgs,
      returnUrl: t.arg.string({
        description: "On the server's own origin, or one that RUNWIRE_CORS_ORIGINS names.",
        required: true,
      }),
    },
    resolve: (_root, input, { core, actor }) => authorizeMcpServer(core, actor, input),
  }),
  completeMcpAuthorization: t.field({
    description: 'Stores the grant. Only the user who began may do so, once.',
    type: AuthorizationRef,
    args: { code: t.arg.string({ description: 'From the query of `returnUrl`.', required: true }) },
    resolve: (_root, { code }, { core, actor }) => completeMcpAuthorization(core, actor, code),
  }),
  disconnectMcpServer: t.field({
    description: "Deletes the caller's grant, or the workspace's. It holds from the next call on.",
    type: AuthorizationRef,
    args: serverArgs,
    resolve: (_root, { server, workspaceId }, { core, actor }) => disconnectMcpServer(core, actor, server, workspaceId),
  }),
}))
