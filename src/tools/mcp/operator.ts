import type { Actor } from '../../access/actor.js'
import { audit } from '../../access/audit.js'
import { requireAdmin } from '../../access/rules.js'
import type { Database } from '../../db/database.js'
import { conflict, forbidden, messageOf } from '../../lib/errors.js'
import { readConfigFile } from './config-file.js'
import type { Mcp, McpFailure } from './mcp.js'
import { type ConnectionRecord, readConnections } from './records.js'

export interface McpStatus {
  configured: string[]
  connections: ConnectionRecord[]
}

interface Core {
  db: Database
  mcp: Mcp
}

function requireOperator(actor: Actor): void {
  if (!actor.isOperator) throw forbidden('Only the operator may manage MCP servers, with a token that is not confined.')
}

export async function readMcpStatus({ db, mcp }: Core, actor: Actor): Promise<McpStatus> {
  requireOperator(actor)
  await mcp.config.refresh()
  const configured = mcp.config.servers.map(({ name }) => name)
  return { configured, connections: await readConnections(db, configured) }
}

/** Why a server fails is for the operator: it may name paths and addresses. */
export async function findFailingServers({ db, mcp }: Core, actor: Actor, workspaceId?: string | null) {
  const standing = await actor.enter(db, workspaceId)
  requireAdmin(standing)
  const failures = await mcp.failingFor(standing.workspaceId)
  return failures.map(({ server, error }): McpFailure => ({ server, error: actor.isOperator ? error : null }))
}

/** Makes this node's file the config of all nodes, and names its servers. */
export async function reloadMcp({ db, mcp }: Core, actor: Actor): Promise<string[]> {
  requireOperator(actor)
  if (actor.token.readOnly) throw forbidden('This token may only read.')
  const { configPath, variables } = mcp.settings
  if (!configPath) throw conflict('RUNWIRE_MCP_CONFIG is not set on the node that got this request.')
  const definitions = await readConfigFile(configPath, variables).catch((error: unknown) => {
    throw conflict(messageOf(error))
  })
  const servers = Object.keys(definitions)
  const { defaultWorkspaceId: workspaceId, userId } = actor
  await db.transaction(async (tx) => {
    mcp.config.store(tx, definitions)
    if (workspaceId) audit(tx, { workspaceId, userId }, 'reloadMcp', null, { servers })
  })
  await mcp.config.tryRefresh()
  return servers
}
