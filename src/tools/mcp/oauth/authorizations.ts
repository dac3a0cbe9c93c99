import type { Actor } from '../../../access/actor.js'
import { audit } from '../../../access/audit.js'
import { authorize, isAdmin, requireWritable } from '../../../access/rules.js'
import type { Database } from '../../../db/database.js'
import { query } from '../../../db/query.js'
import { found } from '../../../lib/errors.js'
import type { Mcp } from '../mcp.js'
import type { McpServer } from '../shared-config.js'
import { type Holder, heldBy } from './grants.js'

export interface McpAuthorization {
  server: string
  authorized: boolean
  forWorkspace: boolean
}

interface Core {
  db: Database
  mcp: Mcp
}

export const authorizationOf = ({ name, oauth }: McpServer, authorized: boolean): McpAuthorization => ({
  server: name,
  authorized,
  forWorkspace: oauth === 'workspace',
})

export async function listAuthorizations({ db, mcp }: Core, actor: Actor, workspaceId?: string | null) {
  const standing = await actor.enter(db, workspaceId)
  await mcp.config.refresh()
  const servers = mcp.config
    .offeredTo(standing.workspaceId)
    .filter(({ oauth }) => oauth === 'user' || (oauth && isAdmin(standing)))
  const grants = await mcp.grants.rowsFor(servers, standing.workspaceId, actor.userId)
  return servers.map((server, index) => authorizationOf(server, grants[index]?.wantedScope === null))
}

/** A server whose grant the actor may give or take back. */
export async function reachServer({ db, mcp }: Core, actor: Actor, name: string, named?: string | null) {
  const standing = await actor.enter(db, named)
  const { workspaceId, userId } = standing
  requireWritable(standing)
  await mcp.config.refresh()
  const server = found(
    mcp.config.offeredTo(workspaceId).find((one) => one.name === name && one.oauth),
    'An MCP server of this name with OAuth was',
  )
  if (server.oauth === 'workspace') authorize(standing, 'administer')
  const holder: Holder = { workspaceId, server: name, userId: server.oauth === 'user' ? userId : null }
  return { standing, server, holder }
}

export async function disconnectMcpServer(core: Core, actor: Actor, name: string, workspaceId?: string | null) {
  const { standing, server, holder } = await reachServer(core, actor, name, workspaceId)
  await core.db.transaction(async (tx) => {
    tx.write(query.deleteFrom('mcpGrants').where(heldBy(holder)))
    audit(tx, standing, 'disconnectMcpServer', null, { name })
  })
  return authorizationOf(server, false)
}
