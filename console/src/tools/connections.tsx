import { useEffect, useEffectEvent } from 'react'
import { useAction } from '../data/use-action.js'
import { useQuery } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { serverUrl } from '../shell/sign-in-state.js'
import { StatusBadge } from '../ui/badge.js'
import { Button } from '../ui/button.js'
import { DeleteButton } from '../ui/confirm.js'
import { SectionHeader } from '../ui/page.js'
import { Failure } from '../ui/states.js'
import { type Column, Named, Table } from '../ui/table.js'
import { toast } from '../ui/toast.js'
import {
  AuthorizeMcpServerDocument,
  CompleteMcpAuthorizationDocument,
  DisconnectMcpServerDocument,
  McpAuthorizationsDocument,
  type McpAuthorizationsQuery,
} from './tools.generated.js'

type Row = McpAuthorizationsQuery['mcpAuthorizations'][number]

const columns: Column<Row>[] = [
  {
    header: 'Server',
    cell: ({ id, forWorkspace }) => (
      <Named name={id}>
        {forWorkspace ? "One account serves everyone's tasks" : 'Your own account, for your tasks'}
      </Named>
    ),
  },
  { header: 'Status', cell: ({ authorized }) => <StatusBadge status={authorized ? 'CONNECTED' : 'NOT_CONNECTED'} /> },
]

/** The MCP servers that need OAuth consent. The browser leaves for that, and comes back here with a code. */
export function Connections() {
  const { client, workspace, mayWrite } = useConsole()
  const workspaceId = workspace.id
  const query = useQuery(McpAuthorizationsDocument, { workspaceId }, ['TIME'])
  const connect = useAction(
    async (server: string) => {
      const variables = { server, workspaceId, returnUrl: `${serverUrl}#/tools` }
      location.assign((await client.request(AuthorizeMcpServerDocument, variables)).authorizeMcpServer.url)
    },
    { inline: true },
  )
  const complete = useAction(
    async (code: string | null) => {
      if (!code) throw new Error('Consent was not given.')
      const { server } = (await client.request(CompleteMcpAuthorizationDocument, { code })).completeMcpAuthorization
      toast(`${server} is connected.`)
      await query.reload()
    },
    { inline: true },
  )
  const takeReturn = useEffectEvent(() => {
    const given = new URLSearchParams(location.search)
    if (!given.has('code') && !given.has('error')) return
    history.replaceState(null, '', location.pathname + location.hash)
    void complete.run(given.get('code'))
  })
  useEffect(() => takeReturn(), [])

  const disconnect = (server: string) =>
    client.request(DisconnectMcpServerDocument, { server, workspaceId }).finally(query.reload)
  const actions = ({ id, authorized, forWorkspace }: Row) =>
    authorized ? (
      <DeleteButton verb="Disconnect" id={id} what="server" name={id} onConfirm={() => disconnect(id)}>
        {forWorkspace ? "Everyone's" : 'Your'} tasks go without its tools until it is connected again.
      </DeleteButton>
    ) : (
      mayWrite && (
        <Button label={`Connect ${id}`} disabled={connect.pending} onClick={() => connect.run(id)}>
          Connect
        </Button>
      )
    )
  const error = connect.error ?? complete.error
  return (
    <>
      <SectionHeader title="Connections" description="MCP servers that act with your consent." />
      {error && <Failure error={error} />}
      <Table
        label="Connections"
        list={{ ...query, data: query.data?.mcpAuthorizations }}
        columns={columns}
        actions={actions}
        empty={<p className="muted">No MCP server of this workspace asks for consent.</p>}
      />
    </>
  )
}
